import { randomLcg } from 'd3-random';

/** Returns a uniformly distributed number in [0, 1). */
export type Random = () => number;

export function createSeededRandom(seed: number): Random {
  // The seed is hashed because adjacent seeds would otherwise produce nearly equal first values.
  return randomLcg(Math.imul(seed ^ 0x5bd1e995, 0x9e3779b1) >>> 0);
}

/** Returns a uniformly distributed integer in [0, `count`). */
export function sampleIndex(random: Random, count: number): number {
  return Math.floor(random() * count);
}

/** Returns a Fisher-Yates shuffled copy of `items`. */
export function toShuffled<Item>(items: readonly Item[], random: Random): Item[] {
  const result = [...items];
  for (let lastIndex = result.length - 1; lastIndex > 0; lastIndex--) {
    const swapIndex = sampleIndex(random, lastIndex + 1);
    [result[lastIndex], result[swapIndex]] = [result[swapIndex], result[lastIndex]];
  }
  return result;
}
