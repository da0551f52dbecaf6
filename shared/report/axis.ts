// Positions on a chart's horizontal axis, as percentages of its length. Verification checks marks against them.
import type { Conclusion } from '../inference/conclusion';
import type { Variable } from '../rule-base';

/** Each label occupies an interval of width 1 around its index. */
const getMargin = ({ scale }: Variable): number => (scale === 'numeric' ? 0 : 0.5);

export function toAxisPercent(variable: Variable, value: number): number {
  const margin = getMargin(variable);
  return (100 * (value - variable.min + margin)) / (variable.max - variable.min + 2 * margin);
}

/** Returns the bands that show the interval, or each other plausible label. */
export function getIntervalBands(
  output: Variable,
  { interval, alternatives = [] }: Pick<Conclusion, 'interval' | 'alternatives'>,
): [startPercent: number, widthPercent: number][] {
  const margin = getMargin(output);
  const ranges =
    interval && interval[0] < interval[1] ? [interval] : alternatives.map((label) => [label, label]);
  return ranges.map(([low, high]) => {
    const start = toAxisPercent(output, low - margin);
    return [start, toAxisPercent(output, high + margin) - start];
  });
}
