// The JSON record at the end of a report. It holds results only: a trace describes one release's algorithm, and
// would not be reproducible by the next.
import { parse } from 'parse5';
import type { CautionedConclusion } from '../batch/cautioned-conclusions';
import { nameConclusion } from '../batch/result-json';
import type { Novelty } from '../inference/conclusion';
import type { RuleBase } from '../rule-base';
import { computeDigest, listBlocks } from './blocks';
import { REPORT_FORMAT, type ReportInput } from './report-input';
import type { ReportResults } from './results';

export const RECORD_ELEMENT_ID = 'lacuna-record';

/** The properties of a conclusion that assess its value. A later release may correct them, but never the value. */
export interface Assessment {
  status: string;
  notes: string[];
  /** Numbers, or the names of `ordered` labels. */
  interval?: (number | string)[];
  alternatives?: string[];
  cautions?: string[];
}

export interface RecordedConclusion extends Assessment {
  value: number | string | null;
  rules: string[];
  outlier?: Novelty;
}

export interface RecordedFigures {
  sha256: string;
  interpolation: string;
  variables: string[];
  /** By output name, then by input name. */
  weights: Record<string, Record<string, number>>;
  /** Each row's conclusions, by output name. */
  rows: Record<string, RecordedConclusion>[];
}

function toRecordedConclusion(ruleBase: RuleBase, conclusion: CautionedConclusion): RecordedConclusion {
  const { status, value, interval, alternatives, cautions, rules, notes, outlier } = nameConclusion(
    ruleBase,
    conclusion,
  );
  return { status, value, interval, alternatives, cautions, rules, notes, outlier };
}

/** Returns the record's `figures`: the results, by name and at full precision. */
export function createRecordedFigures({ model, sha256, rows }: ReportResults): RecordedFigures {
  const { base } = model;
  const getName = (variable: number): string => base.variables[variable].name;
  const getWeightsByName = (output: number): Record<string, number> =>
    Object.fromEntries(
      model
        .output(output)
        .workingWeights()
        .map(({ variable, weight }) => [getName(variable), weight]),
    );
  return {
    sha256,
    interpolation: base.settings.interpolation,
    variables: base.variables.map(({ name }) => name),
    weights: Object.fromEntries(model.outputs.map((output) => [getName(output), getWeightsByName(output)])),
    rows: rows.map(({ conclusions, cautions }) =>
      Object.fromEntries(
        conclusions.map((conclusion, outputIndex) => [
          getName(conclusion.output),
          toRecordedConclusion(base, { ...conclusion, cautions: cautions[outputIndex] }),
        ]),
      ),
    ),
  };
}

/** Returns `page` with its record inserted before `</body>`. The record has the digest of each block of `page`. */
export function embedRecord(page: string, subject: ReportInput, figures: RecordedFigures): string {
  const digests = {
    figures: computeDigest(JSON.stringify(figures)),
    blocks: listBlocks(parse(page)).map(({ digest }) => digest),
  };
  const json = JSON.stringify({ format: REPORT_FORMAT, subject, figures, digests }).replaceAll(
    '<',
    '\\u003c',
  );
  const endIndex = page.lastIndexOf('</body>');
  return `${page.slice(0, endIndex)}<script type="application/json" id="${RECORD_ELEMENT_ID}">${json}</script>\n${page.slice(endIndex)}`;
}
