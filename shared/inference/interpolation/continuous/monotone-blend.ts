// Shares under declared directions. The blend is a sum over the cuts between consecutive consequent values. At
// each cut, the fraction passed rises with the observation's excess over the nearest rule below the cut, and falls
// with its shortfall from the nearest rule above. So the blend never moves against a declared direction.
import type { PackedLists } from '../../../collections/packed-lists';
import type { ConjunctiveRules } from '../../../decision-table/conjunctive-rules';
import { TOLERANCE } from '../../../math';
import type { Cut } from '../../interpolation-trace';
import type { VariableValue } from '../../variable-values';
import type { CandidateRules } from '../candidates';
import type { Blend, BlendedRule } from './blend';
import type { ConditionOffsets } from './offsets';

/** The rules of one consequent value that have the lowest cost. Ties go to the lowest undirected cost. */
class LowestCostRules {
  cost = Infinity;
  rules: number[] = [];
  private undirectedCost = Infinity;

  addRule(conjunctiveIndex: number, cost: number, undirectedCost: number): void {
    const difference =
      Math.abs(cost - this.cost) <= TOLERANCE ? undirectedCost - this.undirectedCost || 0 : cost - this.cost;
    if (!(difference <= TOLERANCE)) return;
    if (difference < -TOLERANCE) this.rules = [];
    this.rules.push(conjunctiveIndex);
    this.cost = Math.min(cost, this.cost);
    this.undirectedCost = undirectedCost;
  }
}

interface Level {
  value: number;
  byExcess: LowestCostRules;
  byShortfall: LowestCostRules;
}

/**
 * Returns the fraction of a cut that the observation has passed. `excess` + `shortfall` is below `minSeparation`
 * only between rules that contradict the declaration, where the fraction tends to a half.
 */
function computePassedFraction(excess: number, shortfall: number, minSeparation: number): number {
  if (excess === Infinity) return 1;
  if (shortfall === Infinity) return 0;
  return 0.5 + (excess - shortfall) / (2 * Math.max(excess + shortfall, minSeparation));
}

/**
 * Returns bounds around the blend that are monotone too. At each cut, the fraction passed may fall by `slope` times
 * the shortfall and rise by `slope` times the excess, so the bounds close in on a rule that is reached or passed.
 */
export function computeDirectionBounds(cuts: readonly Cut[], slope: number): [low: number, high: number] {
  let low = cuts[0].from;
  let high = low;
  for (const { from, to, passed, excess, shortfall } of cuts) {
    low += (to - from) * Math.max(0, passed - slope * (shortfall ?? Infinity));
    high += (to - from) * Math.min(1, passed + slope * (excess ?? Infinity));
  }
  return [low, high];
}

export class MonotoneBlender {
  /** The conjunctive rules in ascending order of consequent value, unless that depends on the observation. */
  private readonly sortedRules: number[] | undefined;

  constructor(
    private readonly conjunctiveRules: ConjunctiveRules,
    private readonly conditionOffsets: ConditionOffsets,
    private readonly conditionIds: PackedLists,
    private readonly candidates: CandidateRules,
  ) {
    if (!candidates.hasFormulas) this.sortedRules = this.sortRules([]);
  }

  /**
   * `minSeparation` is the shortest distance between two rules that don't contradict a declaration. Returns
   * `undefined` if the candidates don't have two different values, which only formulas can cause.
   */
  blendRules(values: readonly VariableValue[], minSeparation: number): Blend | undefined {
    const { conditionIds, conjunctiveRules } = this;
    const { levels, closestRules } = this.collectLevels(values);
    if (levels.length < 2 || closestRules.length === 0) return undefined;
    const shares = new Map(closestRules.map((conjunctiveIndex) => [conjunctiveIndex, 0]));
    const addShare = ({ rules }: LowestCostRules, share: number): void => {
      if (share <= 1e-9) return;
      for (const rule of rules) shares.set(rule, (shares.get(rule) ?? 0) + share / rules.length);
    };
    const getRules = ({ rules }: LowestCostRules): number[] => [
      ...new Set(rules.map((conjunctiveIndex) => conjunctiveRules.rules[conjunctiveIndex].rule)),
    ];

    // For each level, the rules at or above it of which the observation falls short the least.
    const nearestAbove = [new LowestCostRules()];
    for (const { byShortfall } of levels.toReversed()) {
      const previous = nearestAbove[nearestAbove.length - 1];
      nearestAbove.push(byShortfall.cost < previous.cost ? byShortfall : previous);
    }
    nearestAbove.reverse();

    const cuts: Cut[] = [];
    let below = new LowestCostRules();
    let previousPassed = 1;
    levels.forEach(({ value, byExcess, byShortfall }, index) => {
      if (byExcess.cost < below.cost) below = byExcess;
      const above = nearestAbove[index + 1];
      const [excess, shortfall] = [Math.sqrt(below.cost), Math.sqrt(above.cost)];
      const passed = index + 1 < levels.length ? computePassedFraction(excess, shortfall, minSeparation) : 0;
      const share = previousPassed - passed;
      previousPassed = passed;
      const [first, second] = [below === byExcess, nearestAbove[index] === byShortfall];
      if (first) addShare(byExcess, second ? share / 2 : share);
      if (second) addShare(byShortfall, first ? share / 2 : share);
      if (index + 1 === levels.length) return;
      const to = levels[index + 1].value;
      const lastCut = cuts.at(-1);
      if (lastCut && !first && !second) lastCut.to = to;
      else {
        cuts.push({
          from: value,
          to,
          lowerRules: getRules(below),
          excess: excess < Infinity ? excess : null,
          upperRules: getRules(above),
          shortfall: shortfall < Infinity ? shortfall : null,
          passed,
        });
      }
    });

    const rules = Array.from(shares, ([conjunctiveIndex, share]): BlendedRule => {
      const distance = Math.sqrt(this.computeFiniteCost(conjunctiveIndex, conditionIds));
      return { conjunctiveIndex, distance, share, visibility: 1, duplicateCount: 1 };
    });
    const [closest, ...others] = rules;
    return { rules: [closest, ...others.sort((a, b) => a.distance - b.distance)], cuts };
  }

  /** Returns the rule's undirected cost. A violated hard condition counts as 0, since the rule acts as a bound. */
  private computeFiniteCost(conjunctiveIndex: number, { items, starts }: PackedLists): number {
    const { costs } = this.conditionOffsets;
    let total = 0;
    for (let index = starts[conjunctiveIndex]; index < starts[conjunctiveIndex + 1]; index++)
      if (costs[items[index]] < Infinity) total += costs[items[index]];
    return total;
  }

  private sortRules(values: readonly VariableValue[]): number[] {
    const consequentValues = this.conjunctiveRules.rules.map((_, index) =>
      this.candidates.getConsequentValue(index, values),
    );
    return [...consequentValues.keys()]
      .filter((index) => !Number.isNaN(consequentValues[index]))
      .sort((a, b) => consequentValues[a] - consequentValues[b]);
  }

  /** Groups the usable rules by consequent value, and finds the closest candidates. */
  private collectLevels(values: readonly VariableValue[]): { levels: Level[]; closestRules: number[] } {
    const { conditionIds, candidates } = this;
    const { costs, excessCosts, shortfallCosts } = this.conditionOffsets;
    const { items, starts } = conditionIds;
    const levels: Level[] = [];
    const closest = new LowestCostRules();
    let level: Level | undefined;
    for (const conjunctiveIndex of this.sortedRules ?? this.sortRules(values)) {
      if (!candidates.isInForce(conjunctiveIndex)) continue;
      let cost = 0;
      let excess = 0;
      let shortfall = 0;
      for (let index = starts[conjunctiveIndex], end = starts[conjunctiveIndex + 1]; index < end; index++) {
        const id = items[index];
        cost += costs[id];
        excess += excessCosts[id];
        shortfall += shortfallCosts[id];
      }
      if (excess === Infinity && shortfall === Infinity) continue;
      const value = candidates.getConsequentValue(conjunctiveIndex, values);
      if (level?.value !== value)
        levels.push((level = { value, byExcess: new LowestCostRules(), byShortfall: new LowestCostRules() }));
      if (excess <= level.byExcess.cost + TOLERANCE) level.byExcess.addRule(conjunctiveIndex, excess, cost);
      if (shortfall <= level.byShortfall.cost + TOLERANCE)
        level.byShortfall.addRule(conjunctiveIndex, shortfall, cost);
      if (cost <= closest.cost + TOLERANCE) closest.addRule(conjunctiveIndex, cost, cost);
    }
    return { levels, closestRules: closest.rules };
  }
}
