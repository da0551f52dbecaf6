import { Option, type Command } from 'commander';
import { describeTableSize } from '../../shared/explain/table-size';
import { formatCsvLine } from '../../shared/data-files/write-csv';
import { compile, type Model } from '../../shared/inference/model';
import type { OutputModel } from '../../shared/inference/output-model';
import { TOLERANCE } from '../../shared/math';
import { getRuleName } from '../../shared/rule-base';
import { alignColumns } from '../align-columns';
import { loadRuleBase } from '../load-rule-base';
import { printLines } from '../messages';
import { resolveOutputOption } from '../option-values';
import { writeOutput } from '../output';

const CHUNK_LENGTH = 1 << 16;
const CUT_GAIN_NOTE =
  'Interpolation uses the gain by size, in which conclusions count by how far apart they lie.';

interface TableOptions {
  json?: boolean;
  rows?: boolean;
  for?: string;
}

/** Returns the gains over cuts, by column, or `undefined` if the output's method uses the table's own gains. */
function findCutGains(outputModel: OutputModel): number[] | undefined {
  const gains = outputModel.getGains();
  const { columns } = outputModel.table();
  return columns.some(({ gain }, index) => Math.abs(gain - gains[index]) > TOLERANCE) ? gains : undefined;
}

function toSummaryJson(model: Model, output: number): object {
  const outputModel = model.output(output);
  const { expanded, rows, exact, uncertainty, entropy, columns } = outputModel.table();
  const methodGains = outputModel.getGains();
  const mapByVariableName = <Item extends { variable: number }>(
    items: readonly Item[],
    getValue: (item: Item, index: number) => number,
  ): object =>
    Object.fromEntries(
      items.map((item, index) => [model.base.variables[item.variable].name, getValue(item, index)]),
    );
  return {
    expanded,
    rows,
    exact,
    weights: mapByVariableName(columns, ({ weight }) => weight),
    gains: mapByVariableName(columns, ({ gain }) => gain),
    entropy,
    uncertainty,
    workingWeights: mapByVariableName(outputModel.workingWeights(), ({ weight }) => weight),
    workingGains: mapByVariableName(columns, (_, index) => methodGains[index]),
  };
}

function formatSummary(model: Model, output: number): string[] {
  const { variables } = model.base;
  const outputModel = model.output(output);
  const table = outputModel.table();
  const cutGains =
    outputModel.outputRules.settings.weights === 'gain' ? findCutGains(outputModel) : undefined;
  const effectiveWeights = new Map(
    outputModel.workingWeights().map(({ variable, weight }) => [variable, weight]),
  );
  const header = [
    'Input',
    'Gain (bits)',
    'Weight',
    ...(cutGains ? ['Gain by size (bits)'] : []),
    'Weight in use',
  ];
  const rows = table.columns.map(({ variable, gain, weight }, index) => [
    variables[variable].name,
    gain.toFixed(4),
    weight.toFixed(4),
    ...(cutGains ? [cutGains[index].toFixed(4)] : []),
    effectiveWeights.get(variable)?.toFixed(4) ?? 'not tested',
  ]);
  return [
    `${variables[output].name}: ${describeTableSize(table)}`,
    ...alignColumns([header, ...rows]),
    ...(cutGains ? [CUT_GAIN_NOTE] : []),
  ];
}

/**
 * Yields the decision table rows of all `outputs` as one CSV. Each row has a value only in the column of its
 * own output.
 */
function* generateCsvChunks(model: Model, outputs: readonly number[]): Generator<string> {
  const { base } = model;
  const uniqueVariables = new Set([
    ...outputs.flatMap((output) => model.output(output).getTableRows().variables),
    ...outputs,
  ]);
  const variables = [...uniqueVariables];
  let chunk = formatCsvLine([
    ...variables.map((variable) => base.variables[variable].name),
    'rule',
    'conflicts with',
  ]);
  for (const output of outputs) {
    const rows = model.output(output).getTableRows();
    const columnIndices = variables.map((variable) => rows.variables.indexOf(variable));
    for (let rowIndex = 0n; rowIndex < rows.rowCount; rowIndex++) {
      const { terms, conclusion, rule, repeats, conflicts } = rows.getRow(rowIndex);
      if (repeats !== null) continue;
      const cells = variables.map((variable, columnIndex) =>
        variable === output ? conclusion : (terms[columnIndices[columnIndex]] ?? null),
      );
      chunk += formatCsvLine([
        ...cells,
        getRuleName(base, rule),
        conflicts.map((other) => getRuleName(base, other)).join('; '),
      ]);
      if (chunk.length < CHUNK_LENGTH) continue;
      yield chunk;
      chunk = '';
    }
  }
  yield chunk;
}

export default function registerTableCommand(program: Command): void {
  program
    .command('table')
    .description("show the decision table's size, and each input's gain and weight")
    .argument('<file>', 'the rule base')
    .option('--for <output>', 'only this output')
    .option('--json', 'print JSON')
    .addOption(new Option('--rows', 'stream the rows as CSV, without repeats').conflicts('json'))
    .action(async (file: string, options: TableOptions) => {
      const model = compile((await loadRuleBase(file)).base);
      const selectedOutput = resolveOutputOption(model.base, options.for);
      const outputs = selectedOutput === undefined ? model.outputs : [selectedOutput];
      if (options.rows) return writeOutput(undefined, generateCsvChunks(model, outputs));
      if (!options.json)
        return printLines(outputs.map((output) => formatSummary(model, output).join('\n')).join('\n\n'));
      const entries = outputs.map((output) => [
        model.base.variables[output].name,
        toSummaryJson(model, output),
      ]);
      return writeOutput(undefined, `${JSON.stringify(Object.fromEntries(entries))}\n`);
    });
}
