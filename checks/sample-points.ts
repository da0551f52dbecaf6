import { createTermGeometries } from '../shared/fuzzy/term-geometry';
import { createSeededRandom } from '../shared/random';
import { collectPropositions, getVariableIndicesByRole, type RuleBase } from '../shared/rule-base';

/**
 * Returns `count` seeded input vectors, in input declaration order. Half are uniform over the ranges; half
 * lie in the support of a random rule, since uniform points rarely fire sparse rules.
 */
export function createSamplePoints(ruleBase: RuleBase, count: number): number[][] {
  const random = createSeededRandom(5);
  const geometries = ruleBase.variables.map((variable) => createTermGeometries(variable, 0.1));
  return Array.from({ length: count }, (_, pointIndex) => {
    const rule =
      pointIndex % 2 === 0 ? ruleBase.rules.at(Math.floor(random() * ruleBase.rules.length)) : undefined;
    const propositions = rule ? collectPropositions(rule.condition) : [];
    return getVariableIndicesByRole(ruleBase, 'input').map((input) => {
      const { scale, min, max, terms } = ruleBase.variables[input];
      const proposition = propositions.find(({ variable }) => variable === input);
      const term = proposition && 'term' in proposition ? proposition.term : undefined;
      if (scale !== 'numeric') return term ?? Math.floor(random() * terms.length);
      const [start, , , end] = term === undefined ? [min, min, max, max] : geometries[input][term].trapezoid;
      return Number((start + random() * (end - start)).toPrecision(12));
    });
  });
}

/** Converts `point`, indexed by input order, to an observation indexed by variable. */
export function convertPointToObservation(ruleBase: RuleBase, point: readonly number[]): number[] {
  const observation: number[] = [];
  getVariableIndicesByRole(ruleBase, 'input').forEach(
    (input, inputIndex) => (observation[input] = point[inputIndex]),
  );
  return observation;
}
