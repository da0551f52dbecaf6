import { expose } from 'comlink';
import { readSourceObservations, type BatchSource } from '../../shared/batch/batch-source';
import { decodeText } from '../../shared/text/decode-text';
import { openRuleBase } from '../../shared/formats/open';
import { readRuleBase } from '../../shared/language/read';
import { InputError } from '../../shared/problem';
import { Comparison, type Diff } from '../../shared/diff/diff';
import { RowChanges } from '../../shared/diff/row-changes';
import { writeReport } from '../../shared/report/render-report';
import {
  createReportRowConverter,
  newSubject,
  validateReportRowCount,
  subjectRow,
} from '../../shared/report/report-input';
import { verifyReport, type Verification } from '../../shared/report/verify';
import type { Observation } from '../../shared/rule-base';
import { getCachedModel } from '../engine/model-cache';
import { throttleProgress, type ProgressCallback } from '../engine/progress';

const MAX_LISTED_ROWS = 200;

/** The rule base that the open document is compared with. */
export interface BaselineRuleBase {
  name: string;
  /** File contents in any supported format, or rule text. */
  content: Uint8Array | string;
}

export interface ComparisonResult extends Diff {
  rows?: Pick<RowChanges, 'total' | 'changed' | 'listed'>;
  /** Message of the `InputError` that prevented comparing the batch rows. */
  rowsError?: string;
}

/** Compares the baseline with the rule base in `text`. Throws an `InputError` if the baseline has errors. */
async function createComparison({ name, content }: BaselineRuleBase, text: string): Promise<Comparison> {
  const { base, problems } = readRuleBase(
    typeof content === 'string' ? content : (await openRuleBase(content, name)).text,
  );
  const error = problems.find(({ severity }) => severity === 'error');
  if (!base) throw new InputError(`${name} has an error on line ${error?.line}: ${error?.message}`);
  return new Comparison(base, getCachedModel(text).base);
}

const api = {
  createObservationReport(file: string, text: string, observation: Observation): string {
    return writeReport(
      newSubject({ file, text, rows: [subjectRow(getCachedModel(text).base, observation)] }),
    );
  },

  async createBatchReport(
    file: string,
    text: string,
    source: BatchSource,
    reportProgress: ProgressCallback,
  ): Promise<string> {
    const model = getCachedModel(text);
    const { table, parsedRows } = await readSourceObservations(model, source);
    validateReportRowCount(parsedRows.length);
    const toReportRow = createReportRowConverter(model.base, table.columns);
    const rows = table.rows.map((row, rowIndex) => toReportRow(row, parsedRows[rowIndex]));
    return writeReport(newSubject({ file, text, data: source.name, rows }), throttleProgress(reportProgress));
  },

  verifyReportFile(bytes: Uint8Array, reportProgress: ProgressCallback): Verification {
    return verifyReport(decodeText(bytes), throttleProgress(reportProgress));
  },

  /** Returns the diff from `baseline` to `text`, plus the changed rows of `source` if one is provided. */
  async compareWithBaseline(
    baseline: BaselineRuleBase,
    text: string,
    source: BatchSource | undefined,
  ): Promise<ComparisonResult> {
    const comparison = await createComparison(baseline, text);
    const diff = comparison.diff();
    if (!source || diff.changes.length === 0) return diff;
    try {
      const [before, after] = [
        await readSourceObservations(comparison.before, source),
        await readSourceObservations(comparison.after, source),
      ];
      const rows = new RowChanges(MAX_LISTED_ROWS);
      after.table.rows.forEach(({ line }, rowIndex) =>
        rows.add(line, comparison.changesFor(before.parsedRows[rowIndex], after.parsedRows[rowIndex])),
      );
      return { ...diff, rows };
    } catch (error) {
      if (error instanceof InputError) return { ...diff, rowsError: error.message };
      throw error;
    }
  },
};

export type ReportsApi = typeof api;
expose(api);
