// The conclusions for a whole table, stored in typed arrays so that millions of rows fit in memory.
import { computeSum } from '../collections/arrays';
import type { DataTable } from '../data-files/data-table';
import type { Caution } from '../explain/cautions';
import type { Model } from '../inference/model';
import { STATUSES, getVariableIndicesByRole, type Status } from '../rule-base';
import { createCautionAnnotator } from './cautioned-conclusions';
import { CellParser } from './cell-parser';
import type { ColumnMatch } from './column-matching';
import { isFault, createRowParser, type RowFault, type RowParser } from './observations';
import { scoreOutcomes, type Score } from './scores';

export interface OutputResults {
  output: number;
  /** Indices into `STATUSES`. */
  statuses: Uint8Array;
  /** NaN where undecided. */
  values: Float64Array;
  outlierFlags: Uint8Array;
  cautionFlags: Record<Caution, Uint8Array>;
  /** The interval's width, or the number of alternative labels. NaN where the conclusion has neither. */
  intervalWidths: Float32Array;
  /** The actual outcomes, if the table has a column for them. NaN where the cell is empty or invalid. */
  actualValues?: Float64Array;
}

export interface OutputSummary {
  output: number;
  statusCounts: Record<Status, number>;
  outlierCount: number;
  cautionCounts: Record<Caution, number>;
  /** True if any row has an interval or an alternative label. */
  hasIntervals: boolean;
  score?: Score;
  /** Evenly spaced scored rows, at most `SAMPLE_SIZE`, for a chart. */
  sample: { truth: number[]; predicted: number[] };
  /** Actual outcomes that could not be parsed, and so are not scored. */
  invalidOutcomes: { count: number; first?: string };
}

const UNDECIDED_INDEX = STATUSES.indexOf('undecided');
const SAMPLE_SIZE = 2000;

function samplePredictions({
  actualValues = new Float64Array(),
  values,
}: OutputResults): OutputSummary['sample'] {
  const scoredRows = new Uint32Array(actualValues.length)
    .map((_, rowIndex) => rowIndex)
    .filter((rowIndex) => !Number.isNaN(actualValues[rowIndex] + values[rowIndex]));
  const stride = Math.ceil(scoredRows.length / SAMPLE_SIZE);
  const sampledRows = [...scoredRows.filter((_, index) => index % stride === 0)];
  return {
    truth: sampledRows.map((rowIndex) => actualValues[rowIndex]),
    predicted: sampledRows.map((rowIndex) => values[rowIndex]),
  };
}

/**
 * Runs inference on a table incrementally: call `processRows` until every row is processed, then `summarise`.
 */
export class BatchRun {
  readonly parseRow: RowParser;
  readonly results: OutputResults[];
  readonly invalidRowFlags: Uint8Array;
  readonly faults: { count: number; ambiguousCount: number; first?: RowFault } = {
    count: 0,
    ambiguousCount: 0,
  };
  /** The number of rows processed so far, including invalid ones. */
  processedRowCount = 0;

  private readonly addCautions: ReturnType<typeof createCautionAnnotator>;

  /** Throws an `InputError` if a required input has no column. */
  constructor(
    readonly model: Model,
    readonly table: DataTable,
    readonly matches: readonly ColumnMatch[],
  ) {
    const { length } = table.rows;
    this.parseRow = createRowParser(model, table, matches);
    this.addCautions = createCautionAnnotator(model);
    this.invalidRowFlags = new Uint8Array(length);
    this.results = getVariableIndicesByRole(model.base, 'output').map((output) => ({
      output,
      statuses: new Uint8Array(length).fill(UNDECIDED_INDEX),
      values: new Float64Array(length).fill(NaN),
      outlierFlags: new Uint8Array(length),
      cautionFlags: { weak: new Uint8Array(length), 'equal-weights': new Uint8Array(length) },
      intervalWidths: new Float32Array(length).fill(NaN),
    }));
  }

  /** Runs inference on up to `maxRowCount` more rows. */
  processRows(maxRowCount: number): void {
    const end = Math.min(this.table.rows.length, this.processedRowCount + maxRowCount);
    for (; this.processedRowCount < end; this.processedRowCount++) {
      const rowIndex = this.processedRowCount;
      const parsedRow = this.parseRow(this.table.rows[rowIndex]);
      if (isFault(parsedRow)) {
        this.invalidRowFlags[rowIndex] = 1;
        this.faults.count++;
        this.faults.ambiguousCount += parsedRow.unclear ? 1 : 0;
        this.faults.first ??= parsedRow;
        continue;
      }
      this.addCautions(parsedRow, this.model.conclude(parsedRow)).forEach((conclusion, outputIndex) => {
        const { status, value, novelty, interval, alternatives, cautions } = conclusion;
        const results = this.results[outputIndex];
        results.statuses[rowIndex] = STATUSES.indexOf(status);
        results.values[rowIndex] = value ?? NaN;
        results.outlierFlags[rowIndex] = novelty?.flagged ? 1 : 0;
        if (cautions) for (const caution of cautions) results.cautionFlags[caution][rowIndex] = 1;
        if (interval) results.intervalWidths[rowIndex] = interval[1] - interval[0];
        else if (alternatives?.length) results.intervalWidths[rowIndex] = alternatives.length;
      });
    }
  }

  /** Counts the statuses and scores each output. Call this after every row is processed. */
  summariseOutputs(): OutputSummary[] {
    return this.results.map((results) => {
      const { output, statuses, values, outlierFlags, cautionFlags, intervalWidths } = results;
      const counts = STATUSES.map(() => 0);
      for (const status of statuses) counts[status]++;
      const invalidOutcomes = this.parseActualValues(results);
      const { scale, terms } = this.model.base.variables[output];
      const labels = scale === 'numeric' ? [] : terms.map((term) => term.name);
      return {
        output,
        statusCounts: Object.fromEntries(
          STATUSES.map((status, statusIndex) => [status, counts[statusIndex]]),
        ) as Record<Status, number>,
        outlierCount: computeSum(outlierFlags),
        cautionCounts: {
          weak: computeSum(cautionFlags.weak),
          'equal-weights': computeSum(cautionFlags['equal-weights']),
        },
        hasIntervals: intervalWidths.some((width) => width >= 0),
        score: results.actualValues && scoreOutcomes(labels, results.actualValues, values),
        sample: samplePredictions(results),
        invalidOutcomes,
      };
    });
  }

  /**
   * Fills `results.actualValues` from the output's column, if it has one, and returns the count of invalid
   * cells.
   */
  private parseActualValues(results: OutputResults): OutputSummary['invalidOutcomes'] {
    const invalidOutcomes: OutputSummary['invalidOutcomes'] = { count: 0 };
    const { column } = this.matches[results.output];
    if (column === null || column === undefined) return invalidOutcomes;
    const parser = new CellParser(
      this.model.base.variables[results.output],
      this.table.columns[column].numbers,
    );
    results.actualValues = Float64Array.from(this.table.rows, ({ cells, line, fault }) => {
      const parsedCell = fault ? { value: null } : parser.parse(cells[column]);
      const value =
        typeof parsedCell === 'number' ? parsedCell : 'value' in parsedCell ? parsedCell.value : undefined;
      if (typeof value === 'number') return value;
      if (value !== null && invalidOutcomes.count++ === 0)
        invalidOutcomes.first = `"${cells[column]}" on line ${line}`;
      return NaN;
    });
    return invalidOutcomes;
  }
}
