import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  containsValue,
  intersectValueSets,
  getNextFloat,
  getPreviousFloat,
  hasIntersection,
  createPointInterval,
  subtractValueSets,
  unionValueSets,
} from './value-set';

const valueSetArbitrary = fc
  .uniqueArray(fc.integer({ min: 0, max: 12 }), { maxLength: 8 })
  .map((edges) => edges.sort((a, b) => a - b).slice(edges.length % 2));
const getMembers = (set) =>
  new Set(
    Array(13)
      .keys()
      .filter((value) => set.filter((edge) => edge <= value).length % 2),
  );

describe('value sets', () => {
  it('match the intersection, difference and union of enumerated sets', async () => {
    const checkSetOperations = (a, b) => {
      const [inA, inB] = [getMembers(a), getMembers(b)];
      expect(getMembers(intersectValueSets(a, b))).toEqual(inA.intersection(inB));
      expect(getMembers(subtractValueSets(a, b))).toEqual(inA.difference(inB));
      expect(getMembers(unionValueSets([a, b]))).toEqual(inA.union(inB));
      expect(hasIntersection(a, b)).toBe(!inA.isDisjointFrom(inB));
    };
    await fc.assert(fc.property(valueSetArbitrary, valueSetArbitrary, checkSetOperations), {
      seed: 1,
      numRuns: 200,
    });
  });

  it.each([
    [0, 2 ** -1074],
    [1, 1 + 2 ** -52],
    [-1, -1 + 2 ** -53],
    [2 ** 53, 2 ** 53 + 2],
  ])('close an interval at %d with the next IEEE 754 double', (value, expectedEnd) => {
    expect(createPointInterval(value)).toEqual([value, expectedEnd]);
  });

  it.each([0, 5, -5, 0.1, -273.15, 1e9])(
    'distinguish %d from the adjacent floating-point numbers',
    (value) => {
      expect(getPreviousFloat(getNextFloat(value))).toBe(value);
      expect(
        [value, getNextFloat(value), getPreviousFloat(value)].map((x) =>
          containsValue(createPointInterval(value), x),
        ),
      ).toEqual([true, false, false]);
    },
  );
});
