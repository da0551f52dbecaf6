// Splits a conclusion's rules into those behind its fired part and those behind its interpolated part.
import { formatNumber, formatPercent } from '../../../shared/text/numbers';
import type { ActiveRule } from '../../engine/active-rules';
import type { ConclusionDetails, TopRule } from '../../engine/evaluate-observation';

export interface RuleGroup {
  kind: 'fired' | 'interpolated';
  title: string;
  /** What the group's percentages are shares of, or how much the group counts. */
  note: string;
  rules: (TopRule & { share?: string; remark?: string })[];
  /** The number of the group's rules that are not in `rules`. */
  omittedCount: number;
}

function createFiredGroup({ conclusion, rules, topRules }: ConclusionDetails): RuleGroup {
  const mixture = conclusion.trace?.interpolation?.mixture;
  const isMember = ({ firingShare }: ActiveRule): boolean => firingShare > 0;
  const members = topRules
    .filter(isMember)
    .map((rule) =>
      rule.strength === undefined
        ? { ...rule, share: formatPercent(rule.firingShare) }
        : { ...rule, remark: `strength ${formatNumber(rule.strength, 2)}` },
    );
  return {
    kind: 'fired',
    title: mixture?.kind === 'border' ? 'The rules that fire at the nearest border' : 'The rules that fired',
    note: mixture ? `${formatPercent(mixture.firedShare)} of the conclusion` : '',
    rules: members,
    omittedCount: rules.filter(isMember).length - members.length,
  };
}

function createInterpolatedGroup({ conclusion, rules, topRules }: ConclusionDetails): RuleGroup {
  const { mixture, votes, cuts } = conclusion.trace?.interpolation ?? {};
  const isMember = ({ interpolationShare }: ActiveRule): boolean => interpolationShare !== undefined;
  const members = topRules
    .filter(isMember)
    .map((rule) => ({
      ...rule,
      share: rule.interpolationPercentage,
      remark: rule.interpolationShare === 0 ? 'the closest, but with no share' : undefined,
    }))
    .sort((a, b) => (b.interpolationShare ?? 0) - (a.interpolationShare ?? 0));
  let note = mixture ? `${formatPercent(1 - mixture.firedShare)} of the conclusion` : '';
  if (votes) note = 'Shares of the votes, not probabilities';
  return {
    kind: 'interpolated',
    title: cuts ? 'The closest rules along the declared directions' : 'The closest rules',
    note,
    rules: members,
    omittedCount: rules.filter(isMember).length - members.length,
  };
}

export function groupRules(details: ConclusionDetails): RuleGroup[] {
  return [createFiredGroup(details), createInterpolatedGroup(details)].filter(
    ({ rules, omittedCount }) => rules.length + omittedCount > 0,
  );
}
