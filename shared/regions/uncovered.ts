// Computes the complement of a union of boxes. The space is split recursively, one variable at a time and
// only at the edges of the active boxes, so the cost depends on the rules and not on the size of a grid.
import { countLessOrEqual } from '../collections/arrays';
import type { Variable } from '../rule-base';
import type { StepBudget } from '../step-budget';
import { getKnownDomain, computeDomainFraction, computeBoxVolume } from './domain';
import { getConstraintValues, type Box, type BoxConstraint } from './box';
import { containsValue, subtractValueSets, unionValueSets, type ValueSet } from './value-set';

/**
 * A slice below this fraction of the domain is only a few floating-point values wide, and is ignored in
 * volumes.
 */
const MIN_SLICE_FRACTION = 1e-13;

/** An interval of one variable throughout which the same boxes are active. */
interface Slice {
  values: ValueSet;
  fraction: number;
  boxIndices: number[];
}

interface SplitPlan {
  variable: number;
  /** Memoisation key: equal for identical subproblems. */
  key: string;
}

class SpacePartitioner {
  private readonly isSplit: Uint8Array;
  private readonly constraintCounts: Int32Array;

  constructor(
    private readonly variables: readonly Variable[],
    private readonly boxes: readonly Box[],
    private readonly searchBox: Box,
    private readonly budget: StepBudget,
  ) {
    this.isSplit = new Uint8Array(variables.length);
    this.constraintCounts = new Int32Array(variables.length);
  }

  /** Returns the constraints of box `boxIndex` on variables that have not been split yet. */
  getRemainingConstraints(boxIndex: number): Box {
    return this.boxes[boxIndex].filter(({ variable }) => !this.isSplit[variable]);
  }

  /**
   * Selects the variable that the most active boxes constrain. Returns `undefined` if one box covers the
   * whole subspace, or if the budget is exhausted.
   */
  planSplit(activeBoxes: readonly number[]): SplitPlan | undefined {
    const constraintCounts = this.constraintCounts.fill(0);
    for (const boxIndex of activeBoxes) {
      let remainingCount = 0;
      for (const { variable } of this.boxes[boxIndex]) {
        if (this.isSplit[variable]) continue;
        constraintCounts[variable]++;
        remainingCount++;
      }
      if (remainingCount === 0) return undefined;
    }
    let variable = 0;
    let key = activeBoxes.join();
    for (let variableIndex = 0; variableIndex < constraintCounts.length; variableIndex++) {
      if (constraintCounts[variableIndex] > 0) key += `|${variableIndex}`;
      if (constraintCounts[variableIndex] > constraintCounts[variable]) variable = variableIndex;
    }
    return this.budget.spend(activeBoxes.length + 8) ? { variable, key } : undefined;
  }

  /**
   * Returns the slices of `variable` that no single box covers, largest first. Their `boxIndices` omit boxes
   * that do not constrain `variable`.
   */
  private computeSlices(activeBoxes: readonly number[], variable: number): Slice[] {
    const coveredSets = new Set<ValueSet>();
    const boxesByValues = new Map<ValueSet, number[]>();
    for (const boxIndex of activeBoxes) {
      const values = getConstraintValues(this.boxes[boxIndex], variable);
      if (!values) continue;
      const isLastConstraint = this.boxes[boxIndex].every(
        (constraint) => constraint.variable === variable || this.isSplit[constraint.variable],
      );
      if (isLastConstraint) coveredSets.add(values);
      else boxesByValues.getOrInsertComputed(values, () => []).push(boxIndex);
    }
    const range = getConstraintValues(this.searchBox, variable) ?? getKnownDomain(this.variables[variable]);
    const uncoveredValues = subtractValueSets(range, unionValueSets([...coveredSets]));
    const edges = [...new Set([uncoveredValues, ...boxesByValues.keys()].flat())].sort((a, b) => a - b);
    const boxesByCell = edges.map((): number[] => []);
    for (const [values, boxIndices] of boxesByValues) {
      for (let edgeIndex = 0; edgeIndex < values.length; edgeIndex += 2) {
        for (
          let cellIndex = countLessOrEqual(edges, values[edgeIndex]) - 1;
          edges[cellIndex] < values[edgeIndex + 1];
          cellIndex++
        ) {
          if (!this.budget.spend(boxIndices.length)) return [];
          for (const boxIndex of boxIndices) boxesByCell[cellIndex].push(boxIndex);
        }
      }
    }
    const slices: Slice[] = [];
    edges.forEach((edge, cellIndex) => {
      if (!containsValue(uncoveredValues, edge)) return;
      const values = [edge, edges[cellIndex + 1]];
      slices.push({
        values,
        fraction: computeDomainFraction(this.variables[variable], values),
        boxIndices: boxesByCell[cellIndex],
      });
    });
    return slices.sort((a, b) => b.fraction - a.fraction);
  }

  /**
   * Calls `visitSlice` for each slice of at least `minFraction`, with all boxes active in it, until it
   * returns true.
   */
  visitSlices(
    activeBoxes: readonly number[],
    variable: number,
    minFraction: number,
    visitSlice: (slice: Slice) => boolean,
  ): void {
    const slices = this.computeSlices(activeBoxes, variable);
    const unconstrainedBoxes = activeBoxes.filter(
      (boxIndex) => !getConstraintValues(this.boxes[boxIndex], variable),
    );
    this.isSplit[variable] = 1;
    for (const slice of slices) {
      if (slice.fraction < minFraction || this.budget.exhausted) break;
      if (
        visitSlice({
          ...slice,
          boxIndices: unconstrainedBoxes.concat(slice.boxIndices).sort((a, b) => a - b),
        })
      )
        break;
    }
    this.isSplit[variable] = 0;
  }
}

/**
 * Returns the fraction of the known input space that lies in none of `boxes`, or `undefined` if `budget` runs
 * out.
 */
export function computeUncoveredFraction(
  variables: readonly Variable[],
  boxes: readonly Box[],
  budget: StepBudget,
): number | undefined {
  const partitioner = new SpacePartitioner(variables, boxes, [], budget);
  const fractionCache = new Map<string, number>();
  function measureSubspace(activeBoxes: readonly number[]): number {
    if (activeBoxes.length === 0) return 1;
    if (activeBoxes.length === 1)
      return 1 - computeBoxVolume(variables, partitioner.getRemainingConstraints(activeBoxes[0]));
    const plan = partitioner.planSplit(activeBoxes);
    if (!plan) return 0;
    const cachedFraction = fractionCache.get(plan.key);
    if (cachedFraction !== undefined) return cachedFraction;
    let total = 0;
    partitioner.visitSlices(activeBoxes, plan.variable, MIN_SLICE_FRACTION, (slice) => {
      total += slice.fraction * measureSubspace(slice.boxIndices);
      return false;
    });
    fractionCache.set(plan.key, total);
    return total;
  }
  const fraction = measureSubspace([...boxes.keys()]);
  return budget.exhausted ? undefined : fraction;
}

/**
 * Returns a sub-box of `searchBox`, however small, that is disjoint from `boxes`. Variables that `searchBox`
 * does not constrain are assumed to be known. `undefined` proves that there is none only if `budget` is not
 * exhausted.
 */
export function findUncoveredSubBox(
  variables: readonly Variable[],
  boxes: readonly Box[],
  searchBox: Box,
  budget: StepBudget,
): Box | undefined {
  const partitioner = new SpacePartitioner(variables, boxes, searchBox, budget);
  const coveredKeys = new Set<string>();
  const splitConstraints: BoxConstraint[] = [];
  function searchSubspace(activeBoxes: readonly number[]): boolean {
    if (activeBoxes.length === 0) return true;
    const plan = partitioner.planSplit(activeBoxes);
    if (!plan || coveredKeys.has(plan.key)) return false;
    partitioner.visitSlices(activeBoxes, plan.variable, 0, ({ values, boxIndices: sliceBoxes }) => {
      if (searchSubspace(sliceBoxes)) splitConstraints.push({ variable: plan.variable, values });
      return splitConstraints.length > 0;
    });
    coveredKeys.add(plan.key);
    return splitConstraints.length > 0;
  }
  if (!searchSubspace([...boxes.keys()])) return undefined;
  const unsplitConstraints = searchBox.filter(
    ({ variable }) => !getConstraintValues(splitConstraints, variable),
  );
  return [...splitConstraints, ...unsplitConstraints].sort((a, b) => a.variable - b.variable);
}
