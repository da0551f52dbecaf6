import type { NetworkWeights } from './network';
import { appendNetworkPredictions } from './augmentation';
import { computeOutlierScores, predictWithRules, type TskRuleSet } from './rule-set';
import type { Samples } from './samples';

export interface TskModel {
  networks: NetworkWeights[];
  /** The rules' columns are the inputs, followed by the networks' predictions. */
  rules: TskRuleSet;
  /** Added to the sum of the rules if they are not normalised. */
  offset: number;
}

/** One in this many training rows scores below the default threshold. */
const ROWS_PER_OUTLIER = 100;

/** Widens the threshold by this factor, because unseen rows score lower than training rows. */
const THRESHOLD_MARGIN = 1.15;

export function predictWithModel({ networks, rules, offset }: TskModel, samples: Samples): Float64Array {
  return predictWithRules(rules, appendNetworkPredictions(samples, networks)).map((sum) => sum + offset);
}

/** Returns the outlier score below which a row is flagged, rounded down to one decimal. */
export function computeOutlierThreshold({ networks, rules }: TskModel, training: Samples): number {
  const scores = computeOutlierScores(rules, appendNetworkPredictions(training, networks)).sort();
  const score = scores[Math.floor(scores.length / ROWS_PER_OUTLIER)];
  const maxScore = Math.log(rules.ruleCount);
  return Math.floor(10 * (maxScore - (maxScore - score) * (THRESHOLD_MARGIN + 10 / scores.length))) / 10;
}
