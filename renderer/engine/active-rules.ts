import { formatPercentages } from '../../shared/explain/rounding';
import { getActiveFiredRules, sumSharesByRule } from '../../shared/explain/rule-shares';
import type { Conclusion } from '../../shared/inference/conclusion';
import { getRuleName, type RuleBase } from '../../shared/rule-base';
import { formatPercent } from '../../shared/text/numbers';
import type { RuleHeading } from './summary';

/** A rule that matches the observation, that the conclusion was interpolated from, or both. */
export interface ActiveRule extends RuleHeading {
  rule: number;
  /** Defined if the rule matches the observation. */
  strength?: number;
  /** Its normalized weight in the fired value, including that at a border. 0 if it doesn't contribute. */
  firingShare: number;
  /** Its normalized weight in the interpolated value. Defined if it was selected for interpolation. */
  interpolationShare?: number;
  /** `interpolationShare`, rounded as in the explanation's sentences. */
  interpolationPercentage?: string;
  /** Both shares, weighted by `Mixture.firedShare`. */
  totalShare: number;
}

/** Returns the rules in the conclusion's trace, sorted by descending `totalShare`. */
export function getActiveRules(ruleBase: RuleBase, { trace }: Conclusion): ActiveRule[] {
  if (!trace) return [];
  const { interpolation } = trace;
  const firedShare = interpolation ? (interpolation.mixture?.firedShare ?? 0) : 1;
  const activeRules = new Map<number, ActiveRule>();
  const getActiveRule = (rule: number): ActiveRule =>
    activeRules.getOrInsertComputed(rule, () => ({
      rule,
      name: getRuleName(ruleBase, rule),
      source: ruleBase.rules[rule].source,
      firingShare: 0,
      totalShare: 0,
    }));
  const shares = sumSharesByRule(interpolation?.chosen ?? []);
  const positiveShares = shares.flatMap(({ share }) => (share > 0 ? [share] : []));
  const percentages = interpolation?.method === 'continuous' ? formatPercentages(positiveShares) : [];
  shares.forEach(({ rule, share }, rank) => {
    const activeRule = getActiveRule(rule);
    activeRule.interpolationShare = share;
    activeRule.interpolationPercentage = percentages.at(rank) ?? formatPercent(share);
    activeRule.totalShare = (1 - firedShare) * share;
  });
  for (const { rule, strength } of trace.firing) getActiveRule(rule).strength = strength;
  for (const { rule, share } of getActiveFiredRules(trace)) {
    const activeRule = getActiveRule(rule);
    activeRule.firingShare += share;
    activeRule.totalShare += firedShare * share;
  }
  return [...activeRules.values()].sort((a, b) => b.totalShare - a.totalShare);
}
