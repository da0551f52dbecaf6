import type { TskRuleSet } from './rule-set';
import { UNCONSTRAINED_WIDTH } from './shared-terms';

/**
 * R, in standard deviations of the target. It is large enough that R · tanh(m / R) is effectively linear in
 * m.
 */
const CONCLUSION_MAGNITUDE = 1000;

/**
 * Returns two rules whose output is the networks' mean prediction m, because networks affect a conclusion
 * only through rules. With conclusions ±R and log-confidences that differ by 2m / R, the weighted mean is R ·
 * tanh(m / R).
 */
export function createPassThroughRules(inputCount: number, networkCount: number): TskRuleSet {
  const createRow = (inputValue: number, predictionValue: number): number[] => [
    ...Array<number>(inputCount).fill(inputValue),
    ...Array<number>(networkCount).fill(predictionValue),
  ];
  const widths = createRow(UNCONSTRAINED_WIDTH, Math.sqrt(CONCLUSION_MAGNITUDE * networkCount));
  return {
    ruleCount: 2,
    centres: Float64Array.from([...createRow(0, -1), ...createRow(0, 1)]),
    widths: Float64Array.from([...widths, ...widths]),
    normalised: true,
    slopeCount: 0,
    conclusions: Float64Array.of(-CONCLUSION_MAGNITUDE, CONCLUSION_MAGNITUDE),
  };
}
