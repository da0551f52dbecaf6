import type { Trace } from '../inference/conclusion';
import type { FiredRule } from '../inference/fired-rule';

/** A rule's index in `RuleBase.rules` and its normalized weight in a conclusion, from 0 to 1. */
export interface RuleShare {
  rule: number;
  share: number;
}

/** Sums `shares` by rule, and sorts the totals in descending order. */
export function sumSharesByRule(shares: readonly RuleShare[]): RuleShare[] {
  const shareByRule = new Map<number, number>();
  for (const { rule, share } of shares) shareByRule.set(rule, (shareByRule.get(rule) ?? 0) + share);
  return [...shareByRule].map(([rule, share]) => ({ rule, share })).sort((a, b) => b.share - a.share);
}

/** Returns the active rules from which the fired value comes. At a border, they fire with widened terms. */
export function getActiveFiredRules({ firing, interpolation }: Trace): FiredRule[] {
  return (interpolation?.mixture?.firing ?? firing).filter(({ counts }) => counts);
}
