// Nearest-neighbour search over conjunctive rules. It collects every rule within a radius, pruning subtrees
// beyond it, and grows the radius until it contains the result. The initial radius is a moving average over
// recent observations, which affects speed but never the result.

import { TOLERANCE } from '../../math';
import { PackedLists } from '../../collections/packed-lists';
import { getConditionsKey, type ConjunctiveRules } from '../../decision-table/conjunctive-rules';
import { PrefixTree } from '../../collections/prefix-tree';
import { sortShortList } from '../../collections/arrays';

/** Weight of the distance by `tieBreakCosts`, which is added to the distance by `costs`. */
const TIE_BREAK_WEIGHT = 1e-6;
/** These three constants apply to the squared radius. */
const INITIAL_RADIUS_FACTOR = 1.1;
const SMOOTHING_FACTOR = 0.25;
const RADIUS_GROWTH_FACTOR = 1.5;
/** A repeated search for several rules costs more than a few surplus ones, so it starts this much wider. */
const SORTED_RADIUS_FACTOR = 1.1;
/** A subtree with at most this many rules is scanned linearly, which is faster than testing at each node. */
const MAX_LEAF_SIZE = 16;

export interface Neighbour {
  /** Index into `ConjunctiveRules.rules`. */
  conjunctiveIndex: number;
  distance: number;
}

/** Must be monotone: false at `distance` implies false at every greater distance. */
export type NeighbourPredicate = (conjunctiveIndex: number, distance: number) => boolean;

/** Returns, for each list, the prefix length at which its subtree has at most MAX_LEAF_SIZE lists. */
function computePrefixLengths(lists: readonly number[][]): number[] {
  const prefixLengths = lists.map(() => 0);
  const partitionGroup = (group: readonly number[], depth: number): void => {
    const branches = new Map<number, number[]>();
    for (const listIndex of group) {
      prefixLengths[listIndex] = depth;
      if (depth < lists[listIndex].length && (depth === 0 || group.length > MAX_LEAF_SIZE))
        branches.getOrInsertComputed(lists[listIndex][depth], () => []).push(listIndex);
    }
    for (const branch of branches.values()) partitionGroup(branch, depth + 1);
  };
  partitionGroup([...lists.keys()], 0);
  return prefixLengths;
}

export class NearestRuleSearch {
  /** The condition ids of each conjunctive rule. */
  readonly conditions: PackedLists;
  private cachedAntecedentIds: Int32Array | undefined;
  /**
   * `tree` holds each rule's leading conditions; `suffixes` holds the remaining ones, in the order of
   * `tree.members`.
   */
  private readonly tree: PrefixTree;
  private readonly suffixes: PackedLists;
  private readonly costByDepth: Float64Array;
  /** The collected rules and their costs. A cost is a squared distance in the method's metric. */
  private readonly collectedRules: Int32Array;
  private readonly collectedCosts: Float64Array;
  private collectedCount = 0;
  /**
   * Every rule with a cost of at most `squaredRadius` is collected. No other rule costs less than `nextCost`.
   */
  private squaredRadius = 0;
  private nextCost = 0;
  /**
   * The squared radius that the current observation has required so far, and its moving average over earlier
   * observations.
   */
  private requiredRadius = 0;
  private averageRadius = 0;

  /**
   * `weights` only orders the tree: the columns with the largest weights prune the most rules, so they come
   * first. `costs` and `tieBreakCosts` are indexed by condition id, and the caller updates them in place.
   */
  constructor(
    private readonly conjunctiveRules: ConjunctiveRules,
    weights: Float64Array,
    private readonly costs: Float64Array,
    private readonly tieBreakCosts?: Float64Array,
  ) {
    const conditionRanks = conjunctiveRules.conditions.map(
      ({ column }) => weights[column] - column * TOLERANCE,
    );
    const compareByWeight = (a: number, b: number): number => conditionRanks[b] - conditionRanks[a];
    const lists = conjunctiveRules.rules.map(({ conditions }) =>
      conditions.map(({ id }) => id).sort(compareByWeight),
    );
    const prefixLengths = computePrefixLengths(lists);
    this.tree = new PrefixTree(
      lists.map((list, conjunctiveIndex) => list.slice(0, prefixLengths[conjunctiveIndex])),
    );
    this.suffixes = new PackedLists(
      Array.from(this.tree.members, (conjunctiveIndex) =>
        lists[conjunctiveIndex].slice(prefixLengths[conjunctiveIndex]),
      ),
    );
    this.conditions = new PackedLists(lists);
    this.costByDepth = new Float64Array(this.tree.height + 1);
    this.collectedRules = new Int32Array(conjunctiveRules.rules.length);
    this.collectedCosts = new Float64Array(conjunctiveRules.rules.length);
  }

  /** By conjunctive rule: a number that is equal for rules with identical conditions. */
  get antecedentIds(): Int32Array {
    if (this.cachedAntecedentIds) return this.cachedAntecedentIds;
    const idByKey = new Map<string, number>();
    return (this.cachedAntecedentIds = Int32Array.from(this.conjunctiveRules.rules, ({ conditions }) =>
      idByKey.getOrInsert(getConditionsKey(conditions), idByKey.size),
    ));
  }

  /** Must be called after each update of `costs`. */
  reset(): void {
    this.averageRadius += SMOOTHING_FACTOR * (this.requiredRadius - this.averageRadius);
    this.collectRulesWithin(INITIAL_RADIUS_FACTOR * this.averageRadius);
    this.requiredRadius = 0;
  }

  /** Returns the nearest rules satisfying `predicate`, including ties within TOLERANCE. */
  findNearestRules(predicate: NeighbourPredicate): Neighbour[] {
    for (let growthFactor = RADIUS_GROWTH_FACTOR; ; growthFactor *= RADIUS_GROWTH_FACTOR) {
      const nearestRules = this.findNearestCollected(predicate);
      const cost = nearestRules.length > 0 ? (nearestRules[0].distance + 3 * TOLERANCE) ** 2 : Infinity;
      if (cost < this.nextCost || this.nextCost === Infinity) {
        if (nearestRules.length > 0) this.requiredRadius = Math.max(this.requiredRadius, cost);
        return nearestRules;
      }
      this.collectRulesWithin(Math.min(cost, Math.max(this.nextCost, growthFactor * this.squaredRadius)));
    }
  }

  /**
   * Returns rules that satisfy `isCandidate` in ascending order of distance, with duplicates adjacent. They include all
   * within the radius that `getRequiredRadius` returns for them, which must not grow as more rules are found.
   */
  findSortedRules(
    isCandidate: (conjunctiveIndex: number) => boolean,
    getRequiredRadius: (sortedRules: readonly Neighbour[]) => number,
  ): Neighbour[] {
    const { collectedRules, collectedCosts, antecedentIds } = this;
    const compareNeighbours = (a: Neighbour, b: Neighbour): number =>
      a.distance - b.distance || antecedentIds[a.conjunctiveIndex] - antecedentIds[b.conjunctiveIndex];
    for (let growthFactor = RADIUS_GROWTH_FACTOR; ; growthFactor *= RADIUS_GROWTH_FACTOR) {
      const rules: Neighbour[] = [];
      for (let index = 0; index < this.collectedCount; index++) {
        const conjunctiveIndex = collectedRules[index];
        if (isCandidate(conjunctiveIndex))
          rules.push({ conjunctiveIndex, distance: Math.sqrt(collectedCosts[index]) });
      }
      const cost = getRequiredRadius(sortShortList(rules, compareNeighbours)) ** 2;
      if (cost < this.nextCost || this.nextCost === Infinity) {
        this.requiredRadius = SORTED_RADIUS_FACTOR * Math.min(cost, (rules.at(-1)?.distance ?? 0) ** 2);
        return rules;
      }
      this.collectRulesWithin(Math.min(cost, Math.max(this.nextCost, growthFactor * this.squaredRadius)));
    }
  }

  private collectRulesWithin(squaredRadius: number): void {
    const { keys, depths, subtreeEnds, memberStarts, members } = this.tree;
    const { costs, costByDepth, collectedRules, collectedCosts } = this;
    const { items: suffixes, starts: suffixStarts } = this.suffixes;
    let collectedCount = 0;
    let nextCost = Infinity;
    for (let node = 0; node < keys.length;) {
      const depth = depths[node];
      const sum = (costByDepth[depth] = costByDepth[depth - 1] + costs[keys[node]]);
      if (sum > squaredRadius) {
        if (sum < nextCost) nextCost = sum;
        node = subtreeEnds[node];
        continue;
      }
      for (
        let memberIndex = memberStarts[node], memberEnd = memberStarts[++node];
        memberIndex < memberEnd;
        memberIndex++
      ) {
        // The engine's hottest loop. Unrolling it by two is measurably faster.
        let cost = sum;
        let itemIndex = suffixStarts[memberIndex];
        const itemEnd = suffixStarts[memberIndex + 1];
        for (; itemIndex + 1 < itemEnd; itemIndex += 2)
          cost += costs[suffixes[itemIndex]] + costs[suffixes[itemIndex + 1]];
        if (itemIndex + 1 === itemEnd) cost += costs[suffixes[itemIndex]];
        if (cost <= squaredRadius) {
          collectedRules[collectedCount] = members[memberIndex];
          collectedCosts[collectedCount++] = cost;
        } else if (cost < nextCost) nextCost = cost;
      }
    }
    this.collectedCount = collectedCount;
    this.squaredRadius = squaredRadius;
    this.nextCost = nextCost;
  }

  private findNearestCollected(predicate: NeighbourPredicate): Neighbour[] {
    const { collectedRules, collectedCosts } = this;
    let nearestRules: Neighbour[] = [];
    let minDistance = Infinity;
    let maxCost = Infinity;
    for (let index = 0; index < this.collectedCount; index++) {
      const conjunctiveIndex = collectedRules[index];
      if (collectedCosts[index] > maxCost) continue;
      const lowerBound = Math.sqrt(collectedCosts[index]);
      // `distance` is never less than `lowerBound`, so most rules are rejected before it is computed.
      if (!predicate(conjunctiveIndex, lowerBound)) continue;
      const distance = this.tieBreakCosts
        ? lowerBound +
          TIE_BREAK_WEIGHT * Math.sqrt(this.conditions.sumValues(conjunctiveIndex, this.tieBreakCosts))
        : lowerBound;
      if (distance > minDistance + TOLERANCE || !predicate(conjunctiveIndex, distance)) continue;
      if (distance < minDistance - TOLERANCE) nearestRules = [];
      nearestRules.push({ conjunctiveIndex, distance });
      minDistance = Math.min(minDistance, distance);
      maxCost = (minDistance + 2 * TOLERANCE) ** 2;
    }
    return nearestRules.length > 1
      ? nearestRules.sort((a, b) => a.conjunctiveIndex - b.conjunctiveIndex)
      : nearestRules;
  }
}
