import type { Defuzzifier } from '../../../shared/fuzzy/operators';
import type { FiredRule } from '../../../shared/inference/fired-rule';
import { formatNumber } from '../../../shared/text/numbers';
import type { OutputEvaluation } from '../../engine/evaluate-observation';

/** True if the output value is a sum of per-rule contributions, as in a Sugeno model. */
export function isSumOfContributions({ conclusion: { trace }, defuzzifier }: OutputEvaluation): boolean {
  const isAdditive = ['centroid', 'bisector', 'average', 'sum'].includes(defuzzifier);
  return (
    isAdditive &&
    !!trace &&
    !trace.aggregate &&
    !trace.interpolation &&
    trace.firing.some(({ counts }) => counts)
  );
}

/**
 * Returns a fired rule's additive contribution to the output value, or 0 if the rule doesn't count towards
 * it.
 */
export function computeContribution(
  { counts, share, place, logStrength, logConfidence = 0 }: FiredRule,
  defuzzifier: Defuzzifier,
): number {
  if (!counts) return 0;
  return place * (defuzzifier === 'sum' ? Math.exp(logStrength + logConfidence) : share);
}

/** Formats exp(`logDegree`), which may underflow a double. */
export function formatLogDegree(logDegree: number): string {
  if (logDegree > Math.log(1e-3)) return formatNumber(Math.exp(logDegree), 3);
  if (logDegree < -1e6) return '0';
  const exponent = Math.floor(logDegree / Math.LN10 + 0.002);
  return `${Math.exp(logDegree - exponent * Math.LN10).toFixed(1)}e${exponent}`;
}
