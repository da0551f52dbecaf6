// Converts candidate rules to a rule base: edges become terms, and predicates become conditions on those
// terms.
import { computeSum } from '../../collections/arrays';
import { convertTrapezoidToShape } from '../../fuzzy/shapes';
import {
  createEmptyRuleBase,
  joinConditions,
  type Condition,
  type Rule,
  type RuleBase,
  type Variable,
} from '../../rule-base';
import type { DatasetColumn } from '../learner';
import { createConstantConsequent, createDefaultConsequent } from '../consequents';
import { generateTermNames } from '../variables';
import { collectEdgesByInput, type Predicate, type CandidateRule, type Edge } from './candidate-rule';

/**
 * Returns `variable` with one term between each pair of adjacent edges, so that the degrees always sum to 1.
 */
function addTermsFromEdges(variable: Variable, edges: Edge[]): Variable {
  if (edges.length === 0) return variable;
  const { min, max } = variable;
  const paddedEdges = [{ start: min, end: min }, ...edges, { start: max, end: max }];
  const terms = generateTermNames(edges.length + 1).map((name, index) => {
    const [left, right] = [paddedEdges[index], paddedEdges[index + 1]];
    return { name, shape: convertTrapezoidToShape([left.start, left.end, right.start, right.end]) };
  });
  return { ...variable, terms };
}

/** Converts the `predicates` of one input to the fewest equivalent conditions. */
function toConditions(
  variable: number,
  predicates: Predicate[],
  edges: Edge[],
  termCount: number,
): Condition[] {
  const conditions: Condition[] = [];
  let [firstTerm, lastTerm] = [0, termCount - 1];
  for (const predicate of predicates) {
    if (predicate.kind === 'unknown') return [{ kind: 'unknown', variable }];
    if ('edge' in predicate) {
      if (predicate.kind === 'above') firstTerm = edges.indexOf(predicate.edge) + 1;
      else lastTerm = edges.indexOf(predicate.edge);
    } else if (predicate.kind === 'is not') {
      conditions.push({ kind: 'not', operand: { kind: 'is', variable, term: predicate.label } });
    } else {
      if (predicate.kind !== 'up to') firstTerm = predicate.label;
      if (predicate.kind !== 'from') lastTerm = predicate.label;
    }
  }
  if (firstTerm === lastTerm) return [{ kind: 'is', variable, term: firstTerm }];
  if (lastTerm < termCount - 1) conditions.unshift({ kind: 'at most', variable, term: lastTerm });
  if (firstTerm > 0) conditions.unshift({ kind: 'at least', variable, term: firstTerm });
  return conditions;
}

/**
 * Interpolation needs two distinct conclusions, from rules whose predicates are all fuzzy: it never extends a
 * rule across labels.
 */
function canInterpolate(candidates: CandidateRule[]): boolean {
  const fuzzyRules = candidates.filter(({ predicates }) =>
    predicates.every((predicate) => 'edge' in predicate),
  );
  return new Set(fuzzyRules.map(({ conclusion }) => conclusion)).size >= 2;
}

/** Returns the target values of the rows that no rule covers, or of all rows if every row is covered. */
function selectUncoveredTargets(candidates: CandidateRule[], target: DatasetColumn): DatasetColumn {
  const covered = new Uint8Array(target.values.length);
  for (const { coverage } of candidates) for (const row of coverage.rows) covered[row] = 1;
  const values = target.values.filter((_, row) => !covered[row]);
  return values.length > 0 ? { ...target, values } : target;
}

const sumCoverageDegrees = ({ coverage }: CandidateRule): number => computeSum(coverage.degrees);

/**
 * Builds a rule base from `candidates`, sorted by conclusion and then by coverage. Unused inputs are omitted.
 */
export function buildCompactRuleBase(
  candidates: CandidateRule[],
  inputs: Variable[],
  outputVariable: Variable,
  target: DatasetColumn,
): RuleBase {
  const edges = collectEdgesByInput(candidates, inputs.length);
  const usedInputs = new Set(candidates.flatMap(({ predicates }) => predicates.map(({ input }) => input)));
  // If there are no rules, declare every input, so that the user can add rules.
  const declaredInputs = [...inputs.keys()].filter((input) => usedInputs.has(input) || usedInputs.size === 0);
  const variables = [
    ...declaredInputs.map((input) => addTermsFromEdges(inputs[input], edges[input])),
    outputVariable,
  ];
  const output = declaredInputs.length;

  const sortedCandidates = candidates.toSorted(
    (a, b) => a.conclusion - b.conclusion || sumCoverageDegrees(b) - sumCoverageDegrees(a),
  );
  const rules = sortedCandidates.map(({ predicates, conclusion, weight }, ruleIndex): Rule => {
    const operands = declaredInputs.flatMap((input, variable) => {
      const inputPredicates = predicates.filter((predicate) => predicate.input === input);
      return inputPredicates.length === 0
        ? []
        : toConditions(variable, inputPredicates, edges[input], variables[variable].terms.length);
    });
    const consequents = [createConstantConsequent(variables, output, conclusion)];
    return {
      name: `R${ruleIndex + 1}`,
      condition: joinConditions('and', operands),
      consequents,
      weight,
      priority: 0,
    };
  });

  const ruleBase = { ...createEmptyRuleBase(), variables, rules };
  // With the bounded sum for `or`, "at least Medium" is monotone, with no dip between adjacent terms.
  ruleBase.settings = { ...ruleBase.settings, and: 'product', or: 'bounded' };
  if (!canInterpolate(candidates))
    ruleBase.otherwise.push(
      createDefaultConsequent(variables, output, selectUncoveredTargets(candidates, target)),
    );
  return ruleBase;
}
