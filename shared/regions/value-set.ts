import { countLessOrEqual } from '../collections/arrays';
import type { Term } from '../rule-base';

/**
 * A set of one variable's values, stored as the ascending edges of half-open intervals: [edge 0, edge 1),
 * [edge 2, edge 3), and so on. A closed upper bound is stored as the next floating-point number, so open
 * bounds, closed bounds and single points need no special cases. Label i is [i, i + 1).
 */
export type ValueSet = readonly number[];

/** The interval [start, end). It is also a valid `ValueSet`. */
export type HalfOpenInterval = readonly [start: number, end: number];

const floatView = new Float64Array(1);
const bitsView = new BigInt64Array(floatView.buffer);

/** Returns the smallest floating-point number greater than `value`. */
export function getNextFloat(value: number): number {
  if (value === 0) return Number.MIN_VALUE;
  floatView[0] = value;
  bitsView[0] += value > 0 ? 1n : -1n;
  return floatView[0] + 0;
}

/** Returns the largest floating-point number less than `value`. */
export function getPreviousFloat(value: number): number {
  return 0 - getNextFloat(-value);
}

/** Sentinel that represents an unknown value in a `ValueSet`. */
export const UNKNOWN = -Infinity;

/** Returns the interval that contains only `value`. */
export function createPointInterval(value: number): HalfOpenInterval {
  return [value, getNextFloat(value)];
}

function combineValueSets(
  a: ValueSet,
  b: ValueSet,
  isInResult: (inA: boolean, inB: boolean) => boolean,
): ValueSet {
  const edges: number[] = [];
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    const edge = j === b.length || (i < a.length && a[i] < b[j]) ? a[i] : b[j];
    if (i < a.length && a[i] === edge) i++;
    if (j < b.length && b[j] === edge) j++;
    if (isInResult(i % 2 === 1, j % 2 === 1) !== (edges.length % 2 === 1)) edges.push(edge);
  }
  return edges;
}

export function intersectValueSets(a: ValueSet, b: ValueSet): ValueSet {
  return combineValueSets(a, b, (inA, inB) => inA && inB);
}

export function subtractValueSets(a: ValueSet, b: ValueSet): ValueSet {
  return combineValueSets(a, b, (inA, inB) => inA && !inB);
}

export function unionValueSets(sets: readonly ValueSet[]): ValueSet {
  if (sets.length <= 1) return sets[0] ?? [];
  const half = sets.length >> 1;
  return combineValueSets(
    unionValueSets(sets.slice(0, half)),
    unionValueSets(sets.slice(half)),
    (inA, inB) => inA || inB,
  );
}

export function hasIntersection(a: ValueSet, b: ValueSet): boolean {
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    if (a[i + 1] <= b[j]) i += 2;
    else if (b[j + 1] <= a[i]) j += 2;
    else return true;
  }
  return false;
}

export function containsValue(set: ValueSet, value: number): boolean {
  return countLessOrEqual(set, value) % 2 === 1;
}

export function toIntervals(set: ValueSet): HalfOpenInterval[] {
  return Array.from({ length: set.length / 2 }, (_, index) => [set[2 * index], set[2 * index + 1]]);
}

/** Returns the interval of `set` that contains `value`, which must be in `set`. */
export function findContainingInterval(set: ValueSet, value: number): HalfOpenInterval {
  const endIndex = countLessOrEqual(set, value);
  return [set[endIndex - 1], set[endIndex]];
}

export function getTotalLength(set: ValueSet): number {
  let length = 0;
  for (let index = 0; index < set.length; index += 2) length += set[index + 1] - set[index];
  return length;
}

/**
 * Returns the number from which `edge` was derived, and whether `edge` is the next float above it. That
 * number is recognised by having at most 15 significant digits, or by being a shape parameter of one of
 * `terms`, such as a third of the range.
 */
export function decodeEdge(edge: number, terms: readonly Term[] = []): { value: number; isAbove: boolean } {
  const previousFloat = getPreviousFloat(edge);
  const isSourceValue =
    Number(previousFloat.toPrecision(15)) === previousFloat ||
    terms.some(({ shape }) => shape.parameters.includes(previousFloat));
  return isSourceValue && edge !== 0
    ? { value: previousFloat, isAbove: true }
    : { value: edge, isAbove: false };
}
