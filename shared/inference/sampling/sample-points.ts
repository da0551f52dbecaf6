// The points at which a conclusion is evaluated again, to see how it varies over values that aren't known exactly.
import { getKnotsInRange } from '../../fuzzy/curve';
import { SHAPES } from '../../fuzzy/shapes';
import { createSeededRandom, sampleIndex } from '../../random';
import { collectPropositions, type RuleBase } from '../../rule-base';

/** An input with more breakpoints than this is sampled at evenly spaced ones. */
const MAX_BREAKPOINTS = 24;

const breakpointCache = new WeakMap<RuleBase, number[][]>();

/** Returns, for each variable, the breakpoints of its terms and the constants that rules compare it with. */
export function collectVariableBreakpoints(ruleBase: RuleBase): number[][] {
  return breakpointCache.getOrInsertComputed(ruleBase, () => {
    const breakpoints = ruleBase.variables.map(
      ({ terms }) =>
        new Set(terms.flatMap(({ shape }) => SHAPES[shape.kind].getBreakpoints(shape.parameters))),
    );
    for (const { condition } of ruleBase.rules) {
      for (const proposition of collectPropositions(condition))
        if (proposition.kind === 'compare') breakpoints[proposition.variable].add(proposition.value);
    }
    return breakpoints.map((values) => [...values]);
  });
}

/** Returns the variable's labels from `from` to `to` or, for a number, those ends, its breakpoints and their midpoints. */
export function getProbeValues(
  ruleBase: RuleBase,
  variableIndex: number,
  from: number,
  to: number,
): number[] {
  const { scale, terms } = ruleBase.variables[variableIndex];
  if (scale !== 'numeric') return [...terms.keys()].filter((label) => label >= from && label <= to);
  const allKnots = getKnotsInRange(collectVariableBreakpoints(ruleBase)[variableIndex], from, to);
  const stride = Math.ceil(allKnots.length / MAX_BREAKPOINTS);
  const knots = allKnots.filter((_, index) => index % stride === 0 || index === allKnots.length - 1);
  return knots.flatMap((knot, index) => (index === 0 ? [knot] : [(knots[index - 1] + knot) / 2, knot]));
}

export function countCombinations(valueLists: readonly (readonly number[])[]): number {
  return valueLists.reduce((count, values) => count * values.length, 1);
}

/** Yields every combination of one value from each list or, past `maxCount`, that many seeded ones. */
export function* generateCombinations(
  valueLists: readonly (readonly number[])[],
  maxCount: number,
): Generator<number[]> {
  const count = countCombinations(valueLists);
  const random = createSeededRandom(1);
  for (let index = 0; index < Math.min(count, maxCount); index++) {
    let remainder = index;
    yield valueLists.map((values) => {
      const valueIndex = count > maxCount ? sampleIndex(random, values.length) : remainder % values.length;
      remainder = Math.floor(remainder / values.length);
      return values[valueIndex];
    });
  }
}
