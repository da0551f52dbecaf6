import { intersectValueSets, hasIntersection, type ValueSet } from './value-set';

/** Restricts one variable to a set of values. */
export interface BoxConstraint {
  variable: number;
  values: ValueSet;
}

/**
 * An axis-aligned region: the observations that satisfy every constraint. Constraints are sorted by variable
 * index, and other variables are unconstrained.
 */
export type Box = readonly BoxConstraint[];

/** Returns the values that `box` allows for `variable`, or `undefined` if it is unconstrained. */
export function getConstraintValues(box: Box, variable: number): ValueSet | undefined {
  for (const constraint of box) if (constraint.variable === variable) return constraint.values;
  return undefined;
}

/** Returns the intersection of `a` and `b`, or `undefined` if they are disjoint. */
export function intersectBoxes(a: Box, b: Box): Box | undefined {
  const constraints: BoxConstraint[] = [];
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    if (j === b.length || (i < a.length && a[i].variable < b[j].variable)) constraints.push(a[i++]);
    else if (i === a.length || b[j].variable < a[i].variable) constraints.push(b[j++]);
    else if (!hasIntersection(a[i].values, b[j].values)) return undefined;
    else
      constraints.push({ variable: a[i].variable, values: intersectValueSets(a[i++].values, b[j++].values) });
  }
  return constraints;
}
