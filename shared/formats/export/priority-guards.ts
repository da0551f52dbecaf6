// Other tools have no priorities, so each rule gets guard conditions that exclude the regions where another
// rule overrides it.
import { getKnownDomain } from '../../regions/domain';
import { intersectBoxes, type Box } from '../../regions/box';
import { RegionBuilder, type Region } from '../../regions/region-builder';
import { intersectValueSets, toIntervals } from '../../regions/value-set';
import { InputError } from '../../problem';
import { getOutputSettings, type Condition, type RuleBase } from '../../rule-base';
import { createJunction, createNegation } from '../conditions';

const MAX_GUARDS_PER_RULE = 100;
const MAX_GUARDED_RULES = 5000;

function createOutsideBoxCondition(box: Box): Condition {
  const negatedConstraints = box.map(({ variable, values }) => {
    const createComparison = (comparison: '>=' | '<', value: number): Condition => ({
      kind: 'compare',
      variable,
      comparison,
      value,
    });
    return createNegation(
      createJunction(
        'or',
        toIntervals(values).map(([start, end]) =>
          createJunction('and', [createComparison('>=', start), createComparison('<', end)]),
        ),
      ),
    );
  });
  return createJunction('or', negatedConstraints);
}

/**
 * Returns, for each of `ruleIndices`, conditions that hold only where no higher-ranked rule fires. Rank is by
 * priority, then by label under the `highest` or `lowest` conflict setting.
 */
export function createPriorityGuards(
  ruleBase: RuleBase,
  output: number,
  ruleIndices: readonly number[],
): Condition[][] {
  const { conflict } = getOutputSettings(ruleBase, output);
  const direction =
    ruleBase.variables[output].scale === 'numeric' || conflict === 'strongest'
      ? 0
      : conflict === 'highest'
        ? 1
        : -1;
  const ranks = ruleIndices.map((ruleIndex) => {
    const { priority, consequents } = ruleBase.rules[ruleIndex];
    const consequent = consequents.find((candidate) => candidate.output === output);
    return { priority, label: consequent?.kind === 'term' ? direction * consequent.term : 0 };
  });
  const hasHigherRank = (a: number, b: number): boolean =>
    (ranks[a].priority - ranks[b].priority || ranks[a].label - ranks[b].label) > 0;
  if (ranks.every((_, index) => !hasHigherRank(index, 0) && !hasHigherRank(0, index)))
    return ruleIndices.map(() => []);

  const throwTooComplex = (index: number): never => {
    const hint = 'Export it as a spreadsheet, or write the exception into the rule.';
    throw new InputError(
      `Other tools have no priorities, and where this rule is overruled is too intricate to spell out. ${hint}`,
      ruleBase.rules[ruleIndices[index]].source?.line,
    );
  };
  if (ruleIndices.length > MAX_GUARDED_RULES) throwTooComplex(0);
  const regions = new RegionBuilder(ruleBase);
  const firingRegions = ruleIndices.map((ruleIndex) =>
    restrictToKnownValues(ruleBase, regions.computeFiringRegion(ruleIndex, output)),
  );
  return firingRegions.map((region, index) => {
    const boxes = firingRegions.flatMap((otherRegion, otherIndex) => {
      if (!hasHigherRank(otherIndex, index)) return [];
      if (!otherRegion.exact) throwTooComplex(index);
      return otherRegion.boxes.filter(
        (box) => !region.exact || region.boxes.some((regionBox) => intersectBoxes(regionBox, box)),
      );
    });
    return boxes.length > MAX_GUARDS_PER_RULE ? throwTooComplex(index) : boxes.map(createOutsideBoxCondition);
  });
}

function restrictToKnownValues({ variables }: RuleBase, { boxes, exact }: Region): Region {
  const restrictedBoxes = boxes.map((box) =>
    box.map(({ variable, values }) => ({
      variable,
      values: intersectValueSets(values, getKnownDomain(variables[variable])),
    })),
  );
  return { exact, boxes: restrictedBoxes.filter((box) => box.every(({ values }) => values.length > 0)) };
}
