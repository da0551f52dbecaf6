import { createSeededRandom } from '../random';
import type { RuleBase, Variable } from '../rule-base';
import { sampleValue, pickValue, computeBoxVolume } from './domain';
import { intersectBoxes, type Box } from './box';
import { BoxIndex } from './box-index';
import { growMaximalBox } from './maximal-box';
import { RegionBuilder } from './region-builder';
import { findUncoveredSubBox } from './uncovered';
import { containsValue } from './value-set';
import { StepBudget } from '../step-budget';

interface GapBoxes {
  /** Sorted by descending volume. Each box is maximal, so boxes may overlap. */
  boxes: Box[];
  /** True if `boxes` are proved to contain every fully known observation at which no rule fires. */
  complete: boolean;
}

const SEED_POINT_COUNT = 400;
const BASE_SEARCH_STEPS = 100_000;
const SEARCH_STEPS_PER_BOX = 200;
const PRUNING_STEPS = 2000;

/** Removes each gap that is contained in the union of the others, smallest first. */
function removeRedundantGaps(variables: readonly Variable[], gaps: readonly Box[]): Box[] {
  let retainedGaps = gaps.toSorted((a, b) => computeBoxVolume(variables, b) - computeBoxVolume(variables, a));
  for (const gap of retainedGaps.toReversed()) {
    const otherGaps = retainedGaps.filter((other) => other !== gap);
    const intersectingGaps = otherGaps.filter((other) => intersectBoxes(other, gap));
    const budget = new StepBudget(PRUNING_STEPS);
    if (!findUncoveredSubBox(variables, intersectingGaps, gap, budget) && !budget.exhausted)
      retainedGaps = otherGaps;
  }
  return retainedGaps;
}

/**
 * Returns up to `maxBoxCount` maximal boxes that are disjoint from `coveredBoxes`. Random seed points find
 * the large ones; an exact search then finds the remainder, down to single points.
 */
export function findUncoveredBoxes(
  variables: readonly Variable[],
  coveredBoxes: readonly Box[],
  maxBoxCount: number,
): GapBoxes {
  const gaps: Box[] = [];
  const coveredIndex = new BoxIndex<Box>();
  for (const box of coveredBoxes) coveredIndex.add(box, box);
  const random = createSeededRandom(1);
  for (let seedIndex = 0; seedIndex < SEED_POINT_COUNT && gaps.length < maxBoxCount; seedIndex++) {
    const point = variables.map((variable) => sampleValue(variable, random));
    const isInKnownGap = gaps.some((gap) =>
      gap.every(({ variable, values }) => containsValue(values, point[variable])),
    );
    if (!isInKnownGap && !coveredIndex.containsPoint(point))
      gaps.push(growMaximalBox(variables, coveredBoxes, point));
  }

  const budget = new StepBudget(BASE_SEARCH_STEPS + SEARCH_STEPS_PER_BOX * coveredBoxes.length);
  const findNextUncoveredBox = (): Box | undefined =>
    findUncoveredSubBox(variables, [...coveredBoxes, ...gaps], [], budget);
  let uncoveredBox = findNextUncoveredBox();
  for (; uncoveredBox && gaps.length < maxBoxCount; uncoveredBox = findNextUncoveredBox()) {
    const point = variables.map(({ min }) => min);
    for (const { variable, values } of uncoveredBox)
      point[variable] = pickValue(variables[variable], values) ?? NaN;
    gaps.push(growMaximalBox(variables, coveredBoxes, point));
  }
  return { boxes: removeRedundantGaps(variables, gaps), complete: !uncoveredBox && !budget.exhausted };
}

/** Returns up to `maxBoxCount` boxes in which no rule for `output` fires. */
export function findGapBoxes(ruleBase: RuleBase, output: number, maxBoxCount: number): GapBoxes {
  const regionBuilder = new RegionBuilder(ruleBase);
  const firingRegions = ruleBase.rules.flatMap(({ consequents }, rule) =>
    consequents.some((consequent) => consequent.output === output)
      ? [regionBuilder.computeFiringRegion(rule, output)]
      : [],
  );
  const { boxes, complete } = findUncoveredBoxes(
    ruleBase.variables,
    firingRegions.flatMap((region) => region.boxes),
    maxBoxCount,
  );
  return { boxes, complete: complete && firingRegions.every(({ exact }) => exact) };
}
