// Suggests directions for which pairs of rules give evidence, and which no pair contradicts.
import { printDirection } from '../../language/print/rule-base';
import { hasIntersection } from '../../regions/value-set';
import type { Direction } from '../../rule-base';
import type { StepBudget } from '../../step-budget';
import { formatRuleReferences } from '../../text/rule-references';
import { formatCount } from '../../text/words';
import type { OutputAuditContext } from '../audit-context';
import type { Finding } from '../finding';
import { canAscend, getMonotoneSegments, type MonotoneSegment } from './input-order';
import { describeDirectionInput } from './messages';
import type { RulePair, RulePairIndex } from './rule-pairs';

/** Any two rules support some direction, and any three terms in a row support one or an `away from`. */
const MIN_SUPPORTING_PAIRS = 3;

interface Candidate {
  direction: Direction;
  segments: MonotoneSegment[];
  /** Keys of the distinct pairs of rules that support the direction, and the segments on which they do. */
  supportingPairs: Set<number>;
  supportedSegments: Set<MonotoneSegment>;
  /** The supporting pair whose consequents differ the most. */
  example?: RulePair;
}

/** Returns the inputs with an order that reach the output only through its own rules. */
function getEligibleInputs({ model, output, ruleBase }: OutputAuditContext): number[] {
  const { antecedentVariables } = model.output(output);
  const indirectInputs = antecedentVariables.flatMap((variable) =>
    ruleBase.variables[variable].role === 'output' ? model.inputsOf(variable) : [],
  );
  return antecedentVariables.filter((variable) => {
    const { role, scale } = ruleBase.variables[variable];
    return role === 'input' && scale !== 'nominal' && !indirectInputs.includes(variable);
  });
}

/** Returns both trends for `input`, first without and then with `away from` for each term. */
function createCandidates(context: OutputAuditContext, input: number): Candidate[] {
  return [undefined, ...context.ruleBase.variables[input].terms.keys()].flatMap((awayFrom) =>
    (['rises', 'falls'] as const).map((trend) => {
      const direction = { output: context.output, input, trend, ...(awayFrom !== undefined && { awayFrom }) };
      const segments = getMonotoneSegments(context, direction);
      return { direction, segments, supportingPairs: new Set(), supportedSegments: new Set() };
    }),
  );
}

/**
 * Returns the best supported direction for `input`, if any. A pair supports it if the two rules lie apart on
 * `input`, and neither another condition nor one of `declaredDirections` could explain their different consequents.
 */
function findBestCandidate(
  pairIndex: RulePairIndex,
  input: number,
  declaredDirections: readonly Direction[],
  budget: StepBudget,
): Candidate | undefined {
  const ruleCount = pairIndex.context.ruleBase.rules.length;
  const candidates = new Set(createCandidates(pairIndex.context, input));
  for (const pair of pairIndex.findPairs(declaredDirections, budget, input)) {
    const { higher, lower } = pair;
    const [higherValues, lowerValues] = [
      pairIndex.getValues(higher, input),
      pairIndex.getValues(lower, input),
    ];
    const areDisjoint = !hasIntersection(higherValues, lowerValues);
    budget.spend(candidates.size);
    for (const candidate of candidates) {
      const { segments, example } = candidate;
      if (segments.some((segment) => canAscend(segment, higherValues, lowerValues))) {
        candidates.delete(candidate);
        continue;
      }
      for (const segment of areDisjoint ? segments : []) {
        if (!canAscend(segment, lowerValues, higherValues)) continue;
        candidate.supportedSegments.add(segment);
        candidate.supportingPairs.add(higher.rule * ruleCount + lower.rule);
        if (!example || higher.value - lower.value > example.higher.value - example.lower.value)
          candidate.example = pair;
      }
    }
    if (candidates.size === 0) break;
  }
  if (budget.exhausted) return undefined;
  return [...candidates]
    .filter(
      ({ direction, supportingPairs, supportedSegments }) =>
        supportingPairs.size >= MIN_SUPPORTING_PAIRS &&
        supportedSegments.size === (direction.awayFrom === undefined ? 1 : 2),
    )
    .sort((a, b) => b.supportingPairs.size - a.supportingPairs.size)
    .at(0);
}

function createSuggestionFinding(
  { ruleBase, output }: OutputAuditContext,
  { direction, supportingPairs, example }: Candidate,
): Finding {
  const rules = example ? [example.lower.rule, example.higher.rule].sort((a, b) => a - b) : [];
  return {
    code: 'suggested-direction',
    severity: 'info',
    message:
      `${ruleBase.variables[output].name} ${direction.trend} ${describeDirectionInput(ruleBase, direction)} in ` +
      `${formatCount(supportingPairs.size, 'pair')} of rules, such as ${formatRuleReferences(ruleBase, rules)}, ` +
      'and no pair contradicts that.',
    source: ruleBase.variables[direction.input].source,
    rules,
    output,
    observations: [],
    remedies: [
      {
        kind: 'declare-direction',
        title: 'Declare it',
        direction,
        line: printDirection(ruleBase, direction),
      },
    ],
  };
}

/**
 * Returns a finding for each suggested direction, best supported first. No pair of rules contradicts the suggestions
 * and `declaredDirections` together, so any subset of them can be declared.
 */
export function suggestDirections(
  pairIndex: RulePairIndex,
  declaredDirections: readonly Direction[],
  budget: StepBudget,
): Finding[] {
  const { context } = pairIndex;
  if (context.hasOtherwise || !pairIndex.includesAllRules) return [];
  const candidates = getEligibleInputs(context)
    .filter((input) => !declaredDirections.some((direction) => direction.input === input))
    .flatMap((input) => findBestCandidate(pairIndex, input, declaredDirections, budget) ?? [])
    .sort((a, b) => b.supportingPairs.size - a.supportingPairs.size);
  const isConsistent = (selected: readonly Candidate[]): boolean => {
    const directions = [...declaredDirections, ...selected.map(({ direction }) => direction)];
    return pairIndex.findContradictions(directions, budget).next().done === true && !budget.exhausted;
  };
  const selected: Candidate[] = [];
  if (candidates.length > 0 && isConsistent(candidates)) selected.push(...candidates);
  else
    for (const candidate of candidates) if (isConsistent([...selected, candidate])) selected.push(candidate);
  return selected.map((candidate) => createSuggestionFinding(context, candidate));
}
