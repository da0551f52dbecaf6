// Computes all the results in a report from its `ReportInput`.
import { findCautions, type Caution } from '../explain/cautions';
import { explain } from '../explain/explain';
import type { Conclusion } from '../inference/conclusion';
import { compile, type Model } from '../inference/model';
import { readObserved } from '../language/observed';
import { readRuleBase } from '../language/read';
import { InputError } from '../problem';
import { getVariableIndicesByRole, type InterpolationMethodName, type Observed } from '../rule-base';
import { computeSha256 } from './blocks';
import type { ReportInput, ReportInputRow } from './report-input';

export interface ReportRowResult extends ReportInputRow {
  /** One-based. */
  rowNumber: number;
  observation: Observed[];
  /**
   * One for each output, or empty if the row could not be parsed. They have traces only if `detailed` is
   * true.
   */
  conclusions: Conclusion[];
  sentences: string[][];
  cautions: Caution[][];
  detailed: boolean;
}

export interface ReportResults {
  model: Model;
  sha256: string;
  rows: ReportRowResult[];
}

function parseRowValues({ base }: Model, values: readonly string[], rowNumber: number): Observed[] {
  const observation = base.variables.map((): Observed => null);
  getVariableIndicesByRole(base, 'input').forEach((input, valueIndex) => {
    const parseResult = readObserved(base.variables[input], values[valueIndex] ?? '');
    if ('error' in parseResult) throw new InputError(`Row ${rowNumber}: ${parseResult.error}`);
    observation[input] = parseResult.value;
  });
  return observation;
}

/**
 * Compiles the rule text and runs inference on every row. Throws an `InputError` if the text or a row's
 * values are invalid. `defaultMethod` replaces `continuous`, which is this release's default.
 */
export function computeReportResults(
  reportInput: ReportInput,
  onProgress?: (fraction: number) => void,
  defaultMethod: InterpolationMethodName = 'continuous',
): ReportResults {
  const { base, problems } = readRuleBase(reportInput.text);
  const error = problems.find(({ severity }) => severity === 'error');
  if (!base) throw new InputError(`The rule text has an error on its line ${error?.line}: ${error?.message}`);
  if (base.settings.interpolation === 'continuous') base.settings.interpolation = defaultMethod;
  const model = compile(base);

  const rows = reportInput.rows.map((row, rowIndex): ReportRowResult => {
    onProgress?.(rowIndex / reportInput.rows.length);
    const observation = row.values ? parseRowValues(model, row.values, rowIndex + 1) : [];
    const tracedConclusions = row.values ? model.conclude(observation, { trace: true }) : [];
    const sentences = tracedConclusions.map((conclusion) => explain(model, conclusion));
    const conclusions = tracedConclusions.map((conclusion) => ({ ...conclusion, trace: undefined }));
    const cautions = conclusions.map((conclusion) => findCautions(model, observation, conclusion));
    return {
      ...row,
      rowNumber: rowIndex + 1,
      observation,
      conclusions,
      sentences,
      cautions,
      detailed: false,
    };
  });

  // Rows with a status other than `matched` or `otherwise` matter most to an auditor, so they are detailed
  // first.
  const getDetailRank = ({ conclusions }: ReportRowResult): number =>
    Number(conclusions.every(({ status }) => status === 'matched' || status === 'otherwise'));
  for (const row of rows
    .filter(({ values }) => values)
    .sort((a, b) => getDetailRank(a) - getDetailRank(b))
    .slice(0, reportInput.details)) {
    row.detailed = true;
    row.conclusions = model.conclude(row.observation, { trace: true });
  }
  return { model, sha256: computeSha256(reportInput.text), rows };
}
