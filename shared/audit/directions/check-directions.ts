import { StepBudget } from '../../step-budget';
import type { OutputAuditContext } from '../audit-context';
import type { CheckResult, Finding } from '../finding';
import { findContradiction } from './contradictions';
import { findReversal } from './reversals';
import { RulePairIndex } from './rule-pairs';
import { suggestDirections } from './suggestions';

/** The steps that one search among the pairs of an output's rules may take. */
const PAIR_STEP_BUDGET = 4e6;

/**
 * Returns at most one violation for each of the output's declared directions, and one for all of them together.
 * Also returns the suggested directions, which are `truncated` if there were too many pairs of rules to compare.
 */
export function checkDirections(context: OutputAuditContext): {
  violations: Finding[];
  suggestions: CheckResult;
} {
  const { ruleBase, output, inputs } = context;

  if (ruleBase.variables[output].scale === 'nominal')
    return { violations: [], suggestions: { findings: [], truncated: false } };
  const pairIndex = new RulePairIndex(context);
  const directions = ruleBase.directions.filter(
    (direction) => direction.output === output && inputs.includes(direction.input),
  );
  const guidingDirections = directions.filter(
    (direction) => direction === directions.find(({ input }) => input === direction.input),
  );
  const contradictions = directions.map((direction) =>
    findContradiction(pairIndex, [direction], new StepBudget(PAIR_STEP_BUDGET)),
  );
  const uncontradictedDirections = guidingDirections.filter(
    (direction) => !contradictions[directions.indexOf(direction)],
  );
  const jointContradiction =
    uncontradictedDirections.length > 1
      ? findContradiction(pairIndex, uncontradictedDirections, new StepBudget(PAIR_STEP_BUDGET))
      : undefined;
  const violations = [
    ...(jointContradiction ? [jointContradiction] : []),
    ...directions.flatMap(
      (direction, index) => contradictions[index] ?? findReversal(context, direction) ?? [],
    ),
  ];
  const budget = new StepBudget(PAIR_STEP_BUDGET);
  const findings = suggestDirections(pairIndex, guidingDirections, budget);
  return { violations, suggestions: { findings, truncated: budget.exhausted } };
}
