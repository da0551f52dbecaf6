// Leave-one-out validation: removes each rule in turn, and tests whether interpolation from the others
// reproduces its consequent.
import { computeSum } from '../collections/arrays';
import type { Conclusion } from '../inference/conclusion';
import type { FiredRule } from '../inference/fired-rule';
import { createSeededRandom, toShuffled } from '../random';
import type { Observation, RuleBase } from '../rule-base';
import { formatValue } from '../text/numbers';
import { formatRuleReference } from '../text/rule-references';
import { capitaliseFirstLetter } from '../text/words';
import { findWitness, getRepresentativeBoxes } from './witnesses';
import type { Finding } from './finding';
import type { Box } from '../regions/box';
import { findUncoveredSubBox } from '../regions/uncovered';
import type { RuleRegions, OutputAuditContext } from './audit-context';
import { StepBudget } from '../step-budget';
import { formatValueOrUndecided, formatConsequentValue } from './messages';

/**
 * `overlapped`: other rules decide the value by firing, so nothing was interpolated. `beyond`: missed, at an
 * observation outside the range of the other rules, which would require extrapolation.
 */
export type TrialOutcome = 'recovered' | 'missed' | 'beyond' | 'undecided' | 'overlapped';

interface Trial {
  rule: number;
  observation: Observation;
  outcome: TrialOutcome;
  /** The removed rule's consequent and the conclusion without that rule, formatted for display. */
  expected: string;
  concluded: string;
  /**
   * Error as a fraction of the output's range. For a `one of` output, the fraction of the vote for other
   * labels.
   */
  error: number | null;
}

export interface Recovery {
  output: number;
  /** Sorted worst first: by outcome, then by descending error. */
  trials: Trial[];
  /** Number of trials that were not `overlapped`, and number of those that were `recovered`. */
  interpolated: number;
  recovered: number;
  /**
   * Mean absolute error in the output's units; `null` unless the output is numeric and a trial has an error.
   */
  meanError: number | null;
  /** True if only a random sample of the rules was tested. */
  sampled: boolean;
}

const RULE_EVALUATION_BUDGET = 2.5e7;
const MIN_TRIAL_COUNT = 500;
const EXCLUSIVE_BOX_STEP_BUDGET = 300;
/**
 * A numeric consequent is recovered if the error is within this fraction of the range, or if the result has
 * degree 0.5 or more in the rule's term.
 */
const RECOVERY_TOLERANCE = 0.1;
const OUTCOME_ORDER: TrialOutcome[] = ['missed', 'undecided', 'beyond', 'recovered', 'overlapped'];
/**
 * A rule is reported as an outlier only if there are enough trials, enough of them are recovered, and its
 * error is large enough.
 */
const OUTLIER_THRESHOLDS = { minRuleCount: 5, minRecoveredFraction: 0.5, minError: 0.3 };

/**
 * Returns a sub-box of `ruleBox` in which no other rule fires, or `ruleBox` itself if none is found within
 * the step budget.
 */
function findExclusiveBox(context: OutputAuditContext, { rule }: RuleRegions, ruleBox: Box): Box {
  const budget = new StepBudget(EXCLUSIVE_BOX_STEP_BUDGET);
  const otherRuleBoxes = context.firingIndex
    .findIntersecting(ruleBox, { budget })
    .filter(({ ruleRegions }) => ruleRegions.rule !== rule);
  if (budget.exhausted) return ruleBox;
  return (
    findUncoveredSubBox(
      context.ruleBase.variables,
      otherRuleBoxes.map(({ box }) => box),
      ruleBox,
      budget,
    ) ?? ruleBox
  );
}

/**
 * Returns `Trial.error` for a conclusion compared with `expected`, or `null` if the conclusion is undecided.
 */
function computeTrialError(
  context: OutputAuditContext,
  expected: number,
  { value, trace }: Conclusion,
): number | null {
  const { scale, min, max } = context.ruleBase.variables[context.output];
  if (value === null) return null;
  if (scale !== 'nominal') return Math.abs(value - expected) / (max - min || 1);
  const votes = trace?.interpolation?.votes ?? [{ label: value, share: 1 }];
  return 1 - (votes.find(({ label }) => label === expected)?.share ?? 0);
}

/** Runs inference without the rule at one of its witnesses. Returns `undefined` if no witness is found. */
function runTrial(context: OutputAuditContext, ruleRegions: RuleRegions): Trial | undefined {
  const { model, ruleBase, output } = context;
  const { rule, consequent } = ruleRegions;
  const findFiredRule = (candidate: Observation): FiredRule | undefined =>
    context.getFiredRules(candidate).find((fired) => fired.rule === rule);
  const ruleBox = findExclusiveBox(context, ruleRegions, getRepresentativeBoxes(ruleRegions)[0]);
  const observation = findWitness(
    context,
    ruleBox,
    (candidate) => !context.chained || findFiredRule(candidate) !== undefined,
  );
  if (!observation) return undefined;
  const variable = ruleBase.variables[output];
  const terms = context.regionBuilder.termGeometries[output];
  const expected =
    consequent.kind === 'term'
      ? terms[consequent.term].representativeValue
      : findFiredRule(observation)?.place;
  if (expected === undefined) return undefined;
  const conclusion = model.concludeOutput(output, observation, {
    without: rule,
    trace: true,
    valuesOnly: true,
  });
  const { value, status, trace } = conclusion;
  const error = computeTrialError(context, expected, conclusion);
  const isWithinTolerance = (concludedValue: number): boolean =>
    (error ?? 1) <= RECOVERY_TOLERANCE ||
    (consequent.kind === 'term' && terms[consequent.term].computeDegree(concludedValue) >= 0.5);

  function classifyOutcome(): TrialOutcome {
    if (!trace?.interpolation && trace?.firing.some(({ counts }) => counts)) return 'overlapped';
    if (value === null) return 'undecided';
    if (variable.scale === 'numeric' ? isWithinTolerance(value) : value === expected) return 'recovered';
    return status === 'extrapolated' ? 'beyond' : 'missed';
  }
  const consequentText = formatConsequentValue(ruleBase, consequent, expected);
  const isNumericTerm = variable.scale === 'numeric' && consequent.kind === 'term';
  const concludedText = formatValueOrUndecided(variable, value);
  return {
    rule,
    observation,
    outcome: classifyOutcome(),
    expected: isNumericTerm ? `${consequentText} (${formatValue(variable, expected)})` : consequentText,
    concluded: concludedText,
    error,
  };
}

/**
 * Runs the trials for one output. Returns `undefined` if it has fewer than 3 eligible rules, or an
 * `otherwise`, which replaces interpolation.
 */
export function runLeaveOneOut(context: OutputAuditContext): Recovery | undefined {
  const { ruleBase, output } = context;
  const eligibleRules = context.rules.filter(
    ({ consequent, firing }) => firing.boxes.length > 0 && !('negated' in consequent && consequent.negated),
  );
  if (context.hasOtherwise || eligibleRules.length < 3) return undefined;
  const variable = ruleBase.variables[output];
  const maxTrialCount = context.computeInferenceLimit(RULE_EVALUATION_BUDGET, MIN_TRIAL_COUNT);
  const selectedRules =
    eligibleRules.length > maxTrialCount
      ? toShuffled(eligibleRules, createSeededRandom(1)).slice(0, maxTrialCount)
      : eligibleRules;
  const trials = selectedRules
    .flatMap((ruleRegions) => runTrial(context, ruleRegions) ?? [])
    .sort(
      (a, b) =>
        OUTCOME_ORDER.indexOf(a.outcome) - OUTCOME_ORDER.indexOf(b.outcome) ||
        (b.error ?? 0) - (a.error ?? 0) ||
        a.rule - b.rule,
    );
  const interpolatedTrials = trials.filter(({ outcome }) => outcome !== 'overlapped');
  const errors = variable.scale === 'numeric' ? interpolatedTrials.flatMap(({ error }) => error ?? []) : [];
  const totalError = computeSum(errors) * (variable.max - variable.min);
  return {
    output,
    trials,
    interpolated: interpolatedTrials.length,
    recovered: interpolatedTrials.filter(({ outcome }) => outcome === 'recovered').length,
    meanError: errors.length > 0 ? totalError / errors.length : null,
    sampled: selectedRules.length < eligibleRules.length,
  };
}

/**
 * Returns a finding for the missed rule with by far the largest error, provided that `OUTLIER_THRESHOLDS` are
 * met.
 */
export function findOutlierRule(
  ruleBase: RuleBase,
  { output, trials, recovered, interpolated }: Recovery,
): Finding | undefined {
  const [worstTrial, secondWorstTrial] = trials;
  const { minRuleCount, minRecoveredFraction, minError } = OUTLIER_THRESHOLDS;
  if (
    interpolated < minRuleCount ||
    recovered < minRecoveredFraction * interpolated ||
    worstTrial.outcome !== 'missed'
  )
    return undefined;
  const errorMargin =
    (worstTrial.error ?? 0) - (secondWorstTrial.outcome === 'missed' ? (secondWorstTrial.error ?? 0) : 0);
  if ((worstTrial.error ?? 0) < minError || errorMargin < RECOVERY_TOLERANCE) return undefined;
  return {
    code: 'odd-rule',
    severity: 'info',
    message:
      `${capitaliseFirstLetter(formatRuleReference(ruleBase, worstTrial.rule))} is the odd one out: it says that ${ruleBase.variables[output].name} is ` +
      `${worstTrial.expected}, where the other rules suggest ${worstTrial.concluded}. Check that it is meant.`,
    source: ruleBase.rules[worstTrial.rule].source,
    rules: [worstTrial.rule],
    output,
    observations: [worstTrial.observation],
    remedies: [],
  };
}
