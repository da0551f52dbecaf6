// Infers the meaning of 1.234 and 1,234 in a file from its unambiguous numbers.
import type { DataNote, DataRow, DecimalMark, NumberStyle } from './data-table';
import { isAmbiguousNumber, detectDecimalMark, DEFAULT_NUMBER_STYLE, createNumberStyle } from './numbers';

const LARGE_UNGROUPED_INTEGER = /^\d{5,}$/;

type MarkCounts = Record<DecimalMark, number>;

/**
 * Returns the mark that is over four times as frequent as the other, so that one outlier cell cannot override
 * a column.
 */
function findDominantMark({ point, comma }: MarkCounts): DecimalMark | undefined {
  return point > 4 * comma ? 'point' : comma > 4 * point ? 'comma' : undefined;
}

/**
 * How strongly the file format implies a decimal point. Workbooks, KEEL and ARFF always use one ('certain').
 * A comma delimiter makes it 'likely'. A semicolon delimiter is often chosen because of decimal commas
 * ('doubtful').
 */
export type DecimalPointPrior = 'certain' | 'likely' | 'default' | 'doubtful';

function chooseNumberStyle(
  detectedMark: DecimalMark | undefined,
  pointPrior: DecimalPointPrior,
): NumberStyle {
  if (detectedMark === 'comma' && pointPrior === 'likely') return { point: 'unclear', comma: 'decimal' };
  if (detectedMark) return createNumberStyle(detectedMark);
  return pointPrior === 'doubtful' ? { point: 'unclear', comma: 'unclear' } : DEFAULT_NUMBER_STYLE;
}

/** Detects each column's style from its unambiguous numbers, or from those of all columns if it has none. */
export function detectNumberStyles(
  sample: readonly DataRow[],
  columnCount: number,
  pointPrior: DecimalPointPrior,
  explicitMark?: DecimalMark,
): { styles: NumberStyle[]; notes: DataNote[] } {
  if (pointPrior === 'certain' || explicitMark) {
    const style =
      explicitMark && pointPrior !== 'certain' ? createNumberStyle(explicitMark) : DEFAULT_NUMBER_STYLE;
    return { styles: new Array<NumberStyle>(columnCount).fill(style), notes: [] };
  }
  const rows = sample.filter((row) => !row.fault);
  const totalCounts: MarkCounts = { point: 0, comma: 0 };
  const columnCounts = Array.from({ length: columnCount }, (_, columnIndex) => {
    const counts: MarkCounts = { point: 0, comma: 0 };
    for (const row of rows) {
      const mark = detectDecimalMark(row.cells[columnIndex] ?? '');
      if (mark) counts[mark]++;
    }
    totalCounts.point += counts.point;
    totalCounts.comma += counts.comma;
    return counts;
  });
  const hasNoEvidence = pointPrior === 'doubtful' && totalCounts.point + totalCounts.comma === 0;
  const hasUngroupedIntegers =
    hasNoEvidence && rows.some((row) => row.cells.some((cell) => LARGE_UNGROUPED_INTEGER.test(cell)));
  const styles = columnCounts.map((counts) =>
    chooseNumberStyle(
      findDominantMark(counts.point + counts.comma > 0 ? counts : totalCounts),
      hasUngroupedIntegers ? 'default' : pointPrior,
    ),
  );
  return { styles, notes: hasUngroupedIntegers ? createAssumedPointNotes(rows) : [] };
}

function createAssumedPointNotes(rows: readonly DataRow[]): DataNote[] {
  for (const { cells, line } of rows) {
    const example = cells.find((cell) => cell.includes('.') && isAmbiguousNumber(cell));
    if (!example) continue;
    const message =
      `The point in ${example} is read as a decimal point, since the file's large numbers have no separators. ` +
      'If it separates thousands, say that the decimal mark is a comma.';
    return [{ message, line }];
  }
  return [];
}
