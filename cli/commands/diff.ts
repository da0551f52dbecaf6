import type { Command } from 'commander';
import { Comparison, type Diff } from '../../shared/diff/diff';
import type { OutcomeChange } from '../../shared/diff/model-pair';
import {
  describeOutputChange,
  describeChangeRate,
  NO_CHANGES_MESSAGE,
  NO_EFFECT_MESSAGE,
  formatChangeTitle,
} from '../../shared/diff/messages';
import { describeRowChanges, RowChanges } from '../../shared/diff/row-changes';
import { formatCount } from '../../shared/text/words';
import { addObservationOptions, type ObservationFlags } from '../infer/data-options';
import { openObservationFile } from '../infer/observation-file';
import { loadRuleBase } from '../load-rule-base';
import { printLines } from '../messages';
import { writeOutput } from '../output';
import { startProgress } from '../progress';

const MAX_PRINTED_ROWS = 50;

interface DiffFlags extends ObservationFlags {
  json?: boolean;
  all?: boolean;
}

/**
 * Evaluates each row of the data file at `path` under both rule bases, and collects the changed conclusions.
 */
async function compareRows(comparison: Comparison, path: string, flags: DiffFlags): Promise<RowChanges> {
  using observationFile = await openObservationFile(comparison.after, path, flags);
  const parseOldRow = observationFile.createParser(comparison.before);
  const rowChanges = new RowChanges(flags.all || flags.json ? Infinity : MAX_PRINTED_ROWS);
  {
    using progress = startProgress('Comparing');
    for await (const batch of observationFile.file.batches) {
      for (const row of batch)
        rowChanges.add(row.line, comparison.changesFor(parseOldRow(row), observationFile.parseRow(row)));
      progress.update(formatCount(rowChanges.total, 'row'));
    }
  }
  observationFile.reportRowFaults();
  return rowChanges;
}

const formatOutcomeChange = ({ output, before, after }: OutcomeChange): string =>
  `${output} ${before.text} → ${after.text}`;

function prefixLines(prefix: string, text: string | undefined): string[] {
  return text?.split('\n').map((line) => `  ${prefix} ${line}`) ?? [];
}

function formatDiff(
  { changes, weights, cases, situations }: Diff,
  rowChanges: RowChanges | undefined,
): string {
  const formatSection = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? [[heading, ...lines.map((line) => `  ${line}`)].join('\n')] : [];
  const statements = changes.flatMap((change) =>
    change.change === 'renamed'
      ? [`${formatChangeTitle(change)}: renamed from ${change.before}`]
      : [
          `${formatChangeTitle(change)}: ${change.change}`,
          ...prefixLines('-', change.before),
          ...prefixLines('+', change.after),
        ],
  );
  const paragraphs = [
    ...(changes.length === 0 ? [NO_CHANGES_MESSAGE] : formatSection('Changes', statements)),
    ...formatSection(
      'Weights',
      weights.map(
        ({ output, input, before, after }) =>
          `${input} for ${output}: ${before.toFixed(3)} → ${after.toFixed(3)}`,
      ),
    ),
    ...formatSection(
      'Cases whose conclusion changes',
      cases.map((change) => `${change.case}: ${formatOutcomeChange(change)}`),
    ),
    ...situations.flatMap((outputChange) =>
      formatSection(
        describeOutputChange(outputChange),
        outputChange.regions.flatMap((region) => [
          `${region.region} (${describeChangeRate(region)})`,
          `  At ${region.example}: ${formatOutcomeChange(region)}`,
        ]),
      ),
    ),
  ];
  if (changes.length > 0 && situations.length + cases.length === 0) paragraphs.push(NO_EFFECT_MESSAGE);
  if (rowChanges) {
    const heading = describeRowChanges(rowChanges);
    paragraphs.push(
      [
        heading,
        ...rowChanges.listed.map(
          (change) => `  Row ${change.row} (line ${change.line}): ${formatOutcomeChange(change)}`,
        ),
      ].join('\n'),
    );
  }
  return paragraphs.join('\n\n');
}

export default function registerDiffCommand(program: Command): void {
  const command = program
    .command('diff')
    .description('show what changed between two rule bases, and which conclusions change with it')
    .argument('<old>', 'the earlier rule base')
    .argument('<new>', 'the later one')
    .argument('[data]', 'observations to compare them on')
    .option('--all', 'list every row that changes')
    .option('--json', 'print JSON');
  addObservationOptions(command).action(
    async (oldPath: string, newPath: string, dataPath: string | undefined, flags: DiffFlags) => {
      const comparison = new Comparison(
        (await loadRuleBase(oldPath)).base,
        (await loadRuleBase(newPath)).base,
      );
      const rowChanges = dataPath === undefined ? undefined : await compareRows(comparison, dataPath, flags);
      const diff = comparison.diff();
      if (flags.json) await writeOutput(undefined, `${JSON.stringify({ ...diff, rows: rowChanges })}\n`);
      else printLines(formatDiff(diff, rowChanges));
    },
  );
}
