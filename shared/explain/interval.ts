import type { Conclusion } from '../inference/conclusion';
import type { Variable } from '../rule-base';
import { formatValue, roundForSpan } from '../text/numbers';
import { formatList } from '../text/words';

/**
 * Formats what else is plausible, to stand beside the value: "likely 16 to 31 mm", "Low to Medium is plausible" or
 * "D1 is plausible too". Returns `undefined` if the conclusion has no interval, or its ends are formatted alike.
 */
export function describeConclusionInterval(
  output: Variable,
  { interval, alternatives = [] }: Pick<Conclusion, 'interval' | 'alternatives'>,
): string | undefined {
  if (alternatives.length > 0) {
    const names = alternatives.map((label) => formatValue(output, label));
    return `${formatList(names, 'and', 4)} ${names.length === 1 ? 'is' : 'are'} plausible too`;
  }
  if (!interval) return undefined;
  const [low, high] = interval;
  const [lowText, highText] = [formatValue(output, low), formatValue(output, high)];
  if (lowText === highText) return undefined;
  return output.scale === 'numeric'
    ? `likely ${roundForSpan(low, output.max - output.min)} to ${highText}`
    : `${lowText} to ${highText} is plausible`;
}
