import type { Variable } from '../rule-base';
import { getKnownDomain, computeDomainFraction } from './domain';
import type { Box, BoxConstraint } from './box';
import {
  containsValue,
  getTotalLength,
  hasIntersection,
  findContainingInterval,
  subtractValueSets,
  type ValueSet,
} from './value-set';

/**
 * Grows `point`, which must lie in none of `boxes`, into a maximal box that is disjoint from all of them. The
 * variable with the largest available fraction is expanded first, so that as many variables as possible end
 * up unconstrained. `point` must have a value for each variable that `boxes` constrain.
 */
export function growMaximalBox(
  variables: readonly Variable[],
  boxes: readonly Box[],
  point: readonly number[],
): Box {
  // For each box, the number of its constraints that are disjoint from the growing box. When only one
  // remains, growth must not intersect that constraint.
  const disjointCounts = new Int32Array(boxes.length);
  const disjointBoxesByVariable = variables.map((): number[] => []);
  const availableValues = variables.map((variable): ValueSet => getKnownDomain(variable));
  const finalValues: (ValueSet | undefined)[] = [];

  /** Removes the values of the last disjoint constraint of box `boxIndex` from `availableValues`. */
  function restrictAvailableValues(boxIndex: number): void {
    for (const { variable, values } of boxes[boxIndex]) {
      if (
        finalValues[variable] ||
        containsValue(values, point[variable]) ||
        !hasIntersection(values, availableValues[variable])
      )
        continue;
      const remainingValues = subtractValueSets(availableValues[variable], values);
      availableValues[variable] =
        variables[variable].scale === 'nominal'
          ? remainingValues
          : findContainingInterval(remainingValues, point[variable]);
    }
  }

  boxes.forEach((constraints, boxIndex) => {
    for (const { variable, values } of constraints) {
      if (containsValue(values, point[variable])) continue;
      disjointCounts[boxIndex]++;
      disjointBoxesByVariable[variable].push(boxIndex);
    }
    if (disjointCounts[boxIndex] === 1) restrictAvailableValues(boxIndex);
  });

  const constraints: BoxConstraint[] = [];
  const pendingVariables = new Set(variables.keys());
  const getAvailableFraction = (variable: number): number =>
    computeDomainFraction(variables[variable], availableValues[variable]);
  while (pendingVariables.size > 0) {
    const variable = [...pendingVariables].reduce((best, next) =>
      getAvailableFraction(next) > getAvailableFraction(best) ? next : best,
    );
    pendingVariables.delete(variable);
    const values = (finalValues[variable] = availableValues[variable]);
    const isUnconstrained =
      getTotalLength(subtractValueSets(getKnownDomain(variables[variable]), values)) === 0;
    if (!isUnconstrained) constraints.push({ variable, values });
    for (const boxIndex of disjointBoxesByVariable[variable]) {
      const nowIntersects = boxes[boxIndex].some(
        (constraint) => constraint.variable === variable && hasIntersection(constraint.values, values),
      );
      if (nowIntersects && --disjointCounts[boxIndex] === 1) restrictAvailableValues(boxIndex);
    }
  }
  return constraints.sort((a, b) => a.variable - b.variable);
}
