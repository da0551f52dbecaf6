// Partitions each input's range into cells, from which changed regions are built.
import { countLessOrEqual } from '../collections/arrays';
import { getNextFloat, createPointInterval, UNKNOWN, type HalfOpenInterval } from '../regions/value-set';
import { collectVariableBreakpoints } from '../inference/sampling/sample-points';
import { getKnotsInRange } from '../fuzzy/curve';
import { clamp } from '../math';
import { collectPropositions, type Proposition, type Variable } from '../rule-base';
import { roundForSpan } from '../text/numbers';
import type { ModelPair } from './model-pair';

const MAX_BREAKPOINT_COUNT = 24;
const SPARSE_BREAKPOINT_COUNT = 6;

/** Cell index of an unknown value. It is adjacent to no other cell. */
export const UNKNOWN_CELL = -1;

export class InputPartition {
  /** Cell i is the interval [edges[i], edges[i + 1]). */
  private readonly edges: number[];

  /** Each of `comparisonValues` gets a single-point cell, since `<` and `<=` differ only at that value. */
  constructor(
    readonly input: number,
    readonly variable: Variable,
    breakpoints: readonly number[],
    private readonly comparisonValues: readonly number[],
    /** True if the change can affect conclusions when this input is unknown. */
    readonly mayBeUnknown: boolean,
  ) {
    const { scale, min, max, terms } = variable;
    const uniformKnots = Array.from({ length: 10 }, (_, index) =>
      roundForSpan(min + ((max - min) * index) / 10, max - min, 2),
    );
    const breakpointCount = getKnotsInRange(breakpoints, min, max).length;
    const knots =
      breakpointCount > MAX_BREAKPOINT_COUNT
        ? uniformKnots
        : breakpointCount > SPARSE_BREAKPOINT_COUNT
          ? breakpoints
          : [...breakpoints, ...uniformKnots];
    const comparisonEdges = comparisonValues.flatMap(createPointInterval);
    this.edges =
      scale === 'numeric'
        ? getKnotsInRange([...knots.filter((knot) => knot < max), ...comparisonEdges], min, getNextFloat(max))
        : [...terms.keys(), terms.length];
  }

  get lastCell(): number {
    return this.edges.length - 2;
  }

  findCell(value: number | null): number {
    if (value === null) return UNKNOWN_CELL;
    return clamp(countLessOrEqual(this.edges, value) - 1, 0, this.lastCell);
  }

  getInterval(firstCell: number, lastCell: number): HalfOpenInterval {
    return firstCell === UNKNOWN_CELL
      ? createPointInterval(UNKNOWN)
      : [this.edges[firstCell], this.edges[lastCell + 1]];
  }

  /**
   * Like `getInterval`, but closes the upper bound for readability unless it comes from a comparison value.
   */
  getDisplayInterval(firstCell: number, lastCell: number): HalfOpenInterval {
    const [start, end] = this.getInterval(firstCell, lastCell);
    const isExact =
      firstCell === UNKNOWN_CELL ||
      lastCell === this.lastCell ||
      this.variable.scale !== 'numeric' ||
      this.comparisonValues.some((comparisonValue) => createPointInterval(comparisonValue).includes(end));
    return [start, isExact ? end : getNextFloat(end)];
  }
}

/**
 * Creates a partition for each of `inputs`. `changedRules` has the indices of the changed rules in the old
 * and the new rule base.
 */
export function createInputPartitions(
  pair: ModelPair,
  inputs: readonly number[],
  changedRules: [number[], number[]],
): InputPartition[] {
  const { before, after, indexByOldVariable, variables } = pair;
  const [oldBreakpoints, newBreakpoints] = [
    collectVariableBreakpoints(before.base),
    collectVariableBreakpoints(after.base),
  ];
  const [oldPropositions, newPropositions] = [before, after].map(({ base }, side): Proposition[] =>
    changedRules[side].flatMap((rule) => collectPropositions(base.rules[rule].condition)),
  );
  // The methods differ in the status that they give to a rule on `is unknown`.
  const methodPropositions =
    before.base.settings.interpolation === after.base.settings.interpolation
      ? []
      : after.base.rules
          .flatMap(({ condition }) => collectPropositions(condition))
          .filter(({ kind }) => kind === 'unknown');
  return inputs.map((input) => {
    const oldInput = indexByOldVariable.indexOf(input);
    const propositions = [
      ...oldPropositions.filter(({ variable }) => variable === oldInput),
      ...[...newPropositions, ...methodPropositions].filter(({ variable }) => variable === input),
    ];
    const comparisonValues = new Set(
      propositions.flatMap((proposition) => (proposition.kind === 'compare' ? [proposition.value] : [])),
    );
    return new InputPartition(
      input,
      variables[input],
      [...(oldBreakpoints[oldInput] ?? []), ...(newBreakpoints[input] ?? [])],
      [...comparisonValues].slice(0, MAX_BREAKPOINT_COUNT),
      propositions.some(({ kind }) => kind === 'unknown') ||
        Boolean(before.base.variables[oldInput]?.required) !== Boolean(variables[input].required),
    );
  });
}
