import { roundForSpan } from '../../text/numbers';
import { computeValueRange, hasDistinctValues } from '../dataset';
import type { DatasetColumn, Dataset } from '../learner';
import { addScaled, solveLeastSquares } from './linear-algebra';
import { standardiseValues } from './scaling';

const BACKFITTING_SWEEPS = 6;

/** A pseudo-count of zero-effect rows per label, which keeps a rare label from overfitting its rows. */
const PSEUDO_COUNT = 2;

/** Returns the shrunk mean of `residuals` for each label, or 0 for a label with fewer than 2 rows. */
function estimateColumnEffects(residuals: Float64Array, { labels, values }: DatasetColumn): number[] {
  const sums = labels.map(() => ({ total: 0, rowCount: 0 }));
  values.forEach((label, row) => {
    if (Number.isNaN(label)) return;
    sums[label].total += residuals[row];
    sums[label].rowCount++;
  });
  return sums.map(({ total, rowCount }) => (rowCount < 2 ? 0 : total / (rowCount + PSEUDO_COUNT)));
}

/**
 * Returns, for each nominal input with three or more labels, each label's effect on the target, adjusted for
 * the other inputs (an additive model, fitted by backfitting). Other label inputs are encoded by their label
 * indices.
 */
export function estimateLabelEffects({ inputs, target }: Dataset): Map<DatasetColumn, number[]> {
  const nominalColumns = inputs.filter((column) => column.scale === 'nominal' && column.labels.length > 2);
  const effects = new Map<DatasetColumn, number[]>();
  if (nominalColumns.length === 0) return effects;
  const otherColumns = inputs.filter(
    (column) => hasDistinctValues(column) && !nominalColumns.includes(column),
  );
  const designColumns = [
    target.values.map(() => 1),
    ...otherColumns.map(({ values }) => standardiseValues(values)),
  ];
  const residuals = target.values.slice();
  const getEffectByRow = (column: DatasetColumn): Float64Array =>
    column.values.map((label) => effects.get(column)?.[label] ?? 0);

  for (let sweep = 0; sweep < BACKFITTING_SWEEPS; sweep++) {
    solveLeastSquares(designColumns, residuals, 1e-3).forEach((factor, index) =>
      addScaled(residuals, -factor, designColumns[index]),
    );
    for (const column of nominalColumns) {
      addScaled(residuals, 1, getEffectByRow(column));
      effects.set(column, estimateColumnEffects(residuals, column));
      addScaled(residuals, -1, getEffectByRow(column));
    }
  }
  for (const [column, columnEffects] of effects) {
    const { min, max } = computeValueRange(Float64Array.from(columnEffects));
    effects.set(
      column,
      columnEffects.map((effect) => roundForSpan(effect, max - min)),
    );
  }
  return effects;
}
