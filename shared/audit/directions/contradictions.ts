// Finds two rules that contradict declared directions, and confirms the contradiction by inference.
import { createSeededRandom, type Random } from '../../random';
import { describeInputValues } from '../../regions/describe-region';
import { pickValue } from '../../regions/domain';
import { containsValue, intersectValueSets } from '../../regions/value-set';
import type { Direction, Observed } from '../../rule-base';
import type { StepBudget } from '../../step-budget';
import { formatValue } from '../../text/numbers';
import { formatRuleReference, formatRuleReferences } from '../../text/rule-references';
import { capitaliseFirstLetter } from '../../text/words';
import type { OutputAuditContext } from '../audit-context';
import type { Finding } from '../finding';
import { pickObservation } from '../witnesses';
import { canAscend, getMonotoneSegments } from './input-order';
import { describeExpectation } from './messages';
import type { RulePair, RulePairIndex } from './rule-pairs';

/** Limits on the pairs that are collected, on the worst of those that are put to inference, and on tries for each. */
const MAX_COLLECTED_PAIRS = 2000;
const MAX_TESTED_PAIRS = 50;
const MAX_WITNESS_ATTEMPTS = 12;

/** An observation at which `rule` is active, and the output's value there. */
interface Witness {
  rule: number;
  observation: Observed[];
  value: number;
}

/**
 * Returns an observation in `higher` and one in `lower` that differ only as `directions` allow, or `undefined` if
 * the picked values are not in that order. Without `random`, the middles of the boxes are picked.
 */
function pickOrderedObservations(
  pairIndex: RulePairIndex,
  directions: readonly Direction[],
  { higher, lower }: RulePair,
  random: Random | undefined,
): Observed[][] | undefined {
  const { context } = pairIndex;
  const { variables } = context.ruleBase;
  const [from, to] = [pickObservation(context.ruleBase, []), pickObservation(context.ruleBase, [])];
  for (const input of context.inputs) {
    const [fromValues, toValues] = [pairIndex.getValues(higher, input), pairIndex.getValues(lower, input)];
    const direction = directions.find((candidate) => candidate.input === input);
    const commonValues = intersectValueSets(fromValues, toValues);
    const segment =
      direction &&
      getMonotoneSegments(context, direction).find((candidate) => canAscend(candidate, fromValues, toValues));
    if (segment) {
      const [start, end] = [fromValues, toValues].map(
        (values) =>
          pickValue(variables[input], intersectValueSets(values, segment.values), random?.()) ?? NaN,
      );
      const isNeeded = !containsValue(toValues, start) || !containsValue(fromValues, end);
      if (segment.sign * (end - start) > 0 && isNeeded) {
        [from[input], to[input]] = [start, end];
        continue;
      }
    }
    if (commonValues.length === 0) return undefined;
    from[input] = to[input] = pickValue(variables[input], commonValues, random?.());
  }
  return [from, to];
}

/** Returns a witness for each rule of `pair`, such that the output's values contradict `directions`. */
function findWitnesses(
  pairIndex: RulePairIndex,
  directions: readonly Direction[],
  pair: RulePair,
): Witness[] | undefined {
  const { context } = pairIndex;
  const random = createSeededRandom(1);
  for (let attempt = 0; attempt < MAX_WITNESS_ATTEMPTS; attempt++) {
    const observations = pickOrderedObservations(
      pairIndex,
      directions,
      pair,
      attempt > 0 ? random : undefined,
    );
    if (!observations) continue;
    const witnesses = [pair.higher, pair.lower].map(({ rule }, index) => {
      const observation = observations[index];
      const isActive = context
        .getFiredRules(observation)
        .some((fired) => fired.rule === rule && fired.counts);
      return {
        rule,
        observation,
        value: (isActive ? context.concludeOutput(observation).value : null) ?? NaN,
      };
    });
    const { min, max } = context.ruleBase.variables[context.output];
    if (witnesses[0].value - witnesses[1].value > 1e-9 * (max - min)) return witnesses;
  }
  return undefined;
}

function createContradictionFinding(
  { ruleBase, output, inputs }: OutputAuditContext,
  directions: readonly Direction[],
  witnesses: readonly Witness[],
): Finding {
  const { variables } = ruleBase;
  const isChanged = (input: number): boolean =>
    witnesses[0].observation[input] !== witnesses[1].observation[input];
  const [changedInputs, fixedInputs] = [
    inputs.filter(isChanged),
    inputs.filter((input) => !isChanged(input)),
  ];
  const violatedDirections = directions.filter(({ input }) => isChanged(input));
  const [firstInput] = changedInputs;
  const sortedWitnesses = witnesses.toSorted(
    (a, b) => Number(a.observation[firstInput]) - Number(b.observation[firstInput]),
  );
  const rules = sortedWitnesses.map(({ rule }) => rule);
  const [firstText, secondText] = sortedWitnesses.map(
    ({ rule, observation, value }) =>
      `${formatValue(variables[output], value)} at ${describeInputValues(variables, observation, changedInputs)}, ` +
      `where ${formatRuleReference(ruleBase, rule)} holds`,
  );
  const fixedInputsText =
    fixedInputs.length > 0
      ? ` (both with ${describeInputValues(variables, witnesses[0].observation, fixedInputs)})`
      : '';
  return {
    code: 'direction',
    severity: 'warning',
    message:
      `${describeExpectation(ruleBase, violatedDirections)}. ` +
      `${capitaliseFirstLetter(formatRuleReferences(ruleBase, rules))} contradict that: it is ${firstText}, ` +
      `but ${secondText}${fixedInputsText}. Correct one of them, or the “expect” line.`,
    source: violatedDirections[0].source,
    rules,
    output,
    observations: sortedWitnesses.map(({ observation }) => observation),
    remedies: [],
  };
}

/** Returns a finding for the pair of rules that contradicts `directions` the most, if inference confirms one. */
export function findContradiction(
  pairIndex: RulePairIndex,
  directions: readonly Direction[],
  budget: StepBudget,
): Finding | undefined {
  const getDifference = ({ higher, lower }: RulePair): number => higher.value - lower.value;
  const pairs = pairIndex.findContradictions(directions, budget).take(MAX_COLLECTED_PAIRS).toArray();
  pairs.sort((a, b) => getDifference(b) - getDifference(a));
  for (const pair of pairs.slice(0, MAX_TESTED_PAIRS)) {
    const witnesses = findWitnesses(pairIndex, directions, pair);
    if (witnesses) return createContradictionFinding(pairIndex.context, directions, witnesses);
  }
  return undefined;
}
