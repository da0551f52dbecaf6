// Rounds addends so that the displayed figures sum to the displayed total.
import { computeSum } from '../collections/arrays';
import { formatPercent } from '../text/numbers';

/** Rounds `addends` to integers that sum to the integer `total`, by the largest remainder method. */
export function roundToTotal(addends: readonly number[], total: number): number[] {
  const rounded = addends.map(Math.round);
  const error = total - computeSum(rounded);
  const step = Math.sign(error);
  const getRemainder = (index: number): number => step * (addends[index] - rounded[index]);
  const indices = [...addends.keys()].sort((a, b) => getRemainder(b) - getRemainder(a));
  for (const index of indices.slice(0, Math.abs(error))) rounded[index] += step;
  return rounded;
}

/** Formats positive `shares`, which sum to 1, as percentages that sum to 100. */
export function formatPercentages(shares: readonly number[]): string[] {
  const percentages = shares.map((share) => 100 * share);
  return roundToTotal(percentages, 100).map((percentage) => {
    if (percentage === 0) return '<1%';
    return percentage === 100 && shares.length > 1 ? '>99%' : formatPercent(percentage / 100);
  });
}
