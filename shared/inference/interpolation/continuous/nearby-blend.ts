// Shares for the rules around an observation. Every factor is continuous in the observation, so a rule enters
// and leaves the blend with a share of 0.
import type { ConjunctiveRules } from '../../../decision-table/conjunctive-rules';
import { TOLERANCE } from '../../../math';
import type { RuleBase } from '../../../rule-base';
import type { NearestRuleSearch, Neighbour } from '../rule-search';
import type { Blend, BlendedRule } from './blend';
import type { ConditionOffsets } from './offsets';

/** Distances that differ by less than this fraction count as partly tied. */
export const TIE_FRACTION = 0.1;

/** Widens a rule's shadow: one at a right angle is fully obscured at 1 + 1 / this times the distance. */
export const LATERAL_OBSCURATION = 0.3;

/** Returns how strongly a rule affects the shares of others: its visibility, fading out towards `obscuringRadius`. */
function computeInfluence({ visibility, distance }: BlendedRule, obscuringRadius: number): number {
  return visibility * Math.min(1, (1 - distance / obscuringRadius) / TIE_FRACTION);
}

export class NearbyBlender {
  /** By column: one rule's offsets, times the squared weights. All 0 between uses. */
  private readonly weightedOffsets: Float64Array;

  /** With `isUnivariate`, rules on the same side of the observation never tie. */
  constructor(
    private readonly ruleBase: RuleBase,
    private readonly conjunctiveRules: ConjunctiveRules,
    private readonly conditionOffsets: ConditionOffsets,
    private readonly ruleSearch: NearestRuleSearch,
    private readonly isUnivariate: boolean,
  ) {
    this.weightedOffsets = new Float64Array(conjunctiveRules.columns.length);
  }

  /** Blends the `count` nearest distinct antecedents that satisfy `isCandidate`, and any that nearly tie. */
  blendRules(count: number, isCandidate: (conjunctiveIndex: number) => boolean): Blend {
    let obscuringRadius = Infinity;
    let radius = Infinity;
    this.ruleSearch.reset();
    const neighbours = this.ruleSearch.findSortedRules(isCandidate, (sorted) => {
      obscuringRadius = this.findNextDistance(sorted, count);
      radius =
        sorted.length > 0
          ? Math.max(obscuringRadius, (1 + TIE_FRACTION) * sorted[0].distance, 2 * TOLERANCE)
          : Infinity;
      return radius;
    });

    const rules: BlendedRule[] = [];
    /** One of each set of duplicates in `rules`, if it is within `obscuringRadius`. */
    const obscuringRules: BlendedRule[] = [];
    for (let index = 0; index < neighbours.length && neighbours[index].distance < radius; index++) {
      const { conjunctiveIndex, distance } = neighbours[index];
      const visibility = this.computeVisibility(neighbours[index], obscuringRules, obscuringRadius);
      if (visibility <= TOLERANCE) continue;
      const earlierCount = this.countDuplicates(neighbours, index, -1);
      const duplicateCount = 1 + earlierCount + this.countDuplicates(neighbours, index, 1);
      const rule = { conjunctiveIndex, distance, share: 0, visibility, duplicateCount };
      rules.push(rule);
      if (earlierCount === 0 && distance < obscuringRadius) obscuringRules.push(rule);
    }
    const coincidentCounts = rules.map((rule) =>
      this.countCoincidentRules(rule, obscuringRules, obscuringRadius),
    );
    let totalShare = 0;
    rules.forEach((rule, index) => {
      const { weight } = this.ruleBase.rules[this.conjunctiveRules.rules[rule.conjunctiveIndex].rule];
      const squaredRatio = (rule.distance / radius) ** 2;
      rule.duplicateCount += coincidentCounts[index];
      rule.share =
        (weight * rule.visibility * (1 - squaredRatio * squaredRatio)) /
        rule.duplicateCount /
        Math.max(rule.distance, TOLERANCE);
      totalShare += rule.share;
    });
    // A rule at the cut-off by rounding error alone would be named without having a share.
    const minShare = 1e-9 * totalShare;
    const sharingRules = rules.filter(({ share }, index) => index === 0 || share > minShare);
    for (const rule of sharingRules) rule.share /= totalShare;
    return { rules: sharingRules, radii: [radius, obscuringRadius] };
  }

  /** Returns the distance of the distinct antecedent after the first `count`, or Infinity if there is none. */
  private findNextDistance(sorted: readonly Neighbour[], count: number): number {
    let distinctCount = 0;
    for (let index = 0; index < sorted.length; index++)
      if (this.countDuplicates(sorted, index, -1) === 0 && ++distinctCount > count)
        return sorted[index].distance;
    return Infinity;
  }

  /** Counts the neighbours before (`step` = −1) or after (1) the one at `index` that have identical conditions. */
  private countDuplicates(sorted: readonly Neighbour[], index: number, step: -1 | 1): number {
    const { antecedentIds } = this.ruleSearch;
    const id = antecedentIds[sorted[index].conjunctiveIndex];
    let other = index + step;
    while (other >= 0 && other < sorted.length && antecedentIds[sorted[other].conjunctiveIndex] === id)
      other += step;
    return step * (other - index) - 1;
  }

  /**
   * Returns Π (1 − obscuration) over `nearerRules`. A nearer rule obscures `rule` fully if `rule` lies behind the
   * plane through it that faces the observation, and not at all if they lie on opposite sides.
   */
  private computeVisibility(
    { conjunctiveIndex, distance }: Neighbour,
    nearerRules: readonly BlendedRule[],
    obscuringRadius: number,
  ): number {
    if (nearerRules.length === 0) return 1;
    this.loadOffsets(conjunctiveIndex);
    let visibility = 1;
    for (const nearer of nearerRules) {
      if (nearer.distance <= TOLERANCE || distance - nearer.distance <= TOLERANCE) continue;
      const product =
        (this.computeInnerProduct(nearer.conjunctiveIndex) +
          LATERAL_OBSCURATION * distance * nearer.distance) /
        (1 + LATERAL_OBSCURATION);
      if (product <= 0) continue;
      const reverse = product / (distance * distance);
      const obscuration =
        (product / (nearer.distance * nearer.distance) - reverse) /
        Math.max(1 - reverse, this.isUnivariate ? TOLERANCE : TIE_FRACTION);
      visibility *= 1 - Math.min(1, obscuration) * computeInfluence(nearer, obscuringRadius);
    }
    this.clearOffsets(conjunctiveIndex);
    return visibility;
  }

  /**
   * Counts those of `otherRules` that have other conditions than `rule` but lie at nearly the same offsets, such as a
   * special case of it whose further conditions hold. Each counts less as it moves away.
   */
  private countCoincidentRules(
    { conjunctiveIndex, distance }: Neighbour,
    otherRules: readonly BlendedRule[],
    obscuringRadius: number,
  ): number {
    const { antecedentIds } = this.ruleSearch;
    this.loadOffsets(conjunctiveIndex);
    let count = 0;
    for (const other of otherRules) {
      const limit = TIE_FRACTION * distance * other.distance;
      if (
        (distance - other.distance) ** 2 >= limit ||
        antecedentIds[other.conjunctiveIndex] === antecedentIds[conjunctiveIndex]
      )
        continue;
      const squaredSeparation =
        distance ** 2 + other.distance ** 2 - 2 * this.computeInnerProduct(other.conjunctiveIndex);
      if (squaredSeparation < limit)
        count +=
          (1 - squaredSeparation / limit) * other.duplicateCount * computeInfluence(other, obscuringRadius);
    }
    this.clearOffsets(conjunctiveIndex);
    return count;
  }

  /** Fills `weightedOffsets` from a rule, for `computeInnerProduct`. */
  private loadOffsets(conjunctiveIndex: number): void {
    const { offsets, costs } = this.conditionOffsets;
    for (const { id, column } of this.conjunctiveRules.rules[conjunctiveIndex].conditions)
      if (offsets[id] !== 0) this.weightedOffsets[column] = costs[id] / offsets[id];
  }

  private clearOffsets(conjunctiveIndex: number): void {
    for (const { column } of this.conjunctiveRules.rules[conjunctiveIndex].conditions)
      this.weightedOffsets[column] = 0;
  }

  /** Returns Σ weight² · offset · offset over the loaded rule and the one at `conjunctiveIndex`. */
  private computeInnerProduct(conjunctiveIndex: number): number {
    const { offsets } = this.conditionOffsets;
    let product = 0;
    for (const { id, column } of this.conjunctiveRules.rules[conjunctiveIndex].conditions)
      product += this.weightedOffsets[column] * offsets[id];
    return product;
  }
}
