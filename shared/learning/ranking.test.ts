import { describe, expect, it } from 'vitest';
import { rankMethods } from './ranking';

// The ranks of four variants of C4.5 on 14 data sets in table 6 of Demšar, "Statistical comparisons of
// classifiers over multiple data sets", JMLR 7 (2006).
// prettier-ignore
const DEMSAR_RANKS = [
  [4, 3, 2, 1], [1, 2, 3, 4], [4, 1, 2, 3], [4, 1, 3, 2], [4, 2, 3, 1], [1, 2.5, 4, 2.5], [3, 2, 4, 1],
  [2.5, 2.5, 4, 1], [4, 3, 2, 1], [2.5, 2.5, 2.5, 2.5], [4, 2.5, 1, 2.5], [3, 2, 4, 1], [4, 1, 2, 3], [3, 1, 4, 2],
];

const createCloseToMatchers = (values, digits) => values.map((value) => expect.closeTo(value, digits));

describe('rankMethods', () => {
  it("gives Demšar's mean ranks and Friedman statistic", () => {
    const { meanRanks, best, friedman } = rankMethods(
      DEMSAR_RANKS.map((ranks) => ranks.map((rank) => rank ** 2 / 100)),
    );
    expect(meanRanks).toEqual(createCloseToMatchers([3.143, 2.0, 2.893, 1.964], 3));
    expect(best).toBe(3);
    expect(friedman).toMatchObject({ freedom: 3, significant: true });
    // The paper reports 9.28, computed from rounded mean ranks.
    expect(Math.abs(friedman.statistic - 9.28)).toBeLessThan(0.01);
  });

  it("gives Demšar's z and p between C4.5 and C4.5+m+cf, and steps down as Holm's test does", () => {
    const { holm } = rankMethods(DEMSAR_RANKS);
    expect(holm.map(({ method }) => method)).toEqual([0, 2, 1]);
    expect([holm[0].z, holm[0].p]).toEqual([expect.closeTo(2.416, 2), expect.closeTo(0.016, 3)]);
    expect(holm.map(({ level }) => level)).toEqual([0.05 / 3, 0.025, 0.05]);
    expect(holm.map(({ adjustedP }) => adjustedP)).toEqual(createCloseToMatchers([0.047, 0.114, 0.942], 3));
    expect(holm.map(({ significant }) => significant)).toEqual([true, false, false]);
  });

  it("agrees with R's friedman.test on nine methods", () => {
    const { friedman } = rankMethods([
      [1, 8, 6, 4, 7, 2, 5, 3, 9],
      [1, 6, 3, 9, 7, 2, 8, 4, 5],
    ]);
    expect([friedman.statistic, friedman.p]).toEqual([expect.closeTo(11.733, 3), expect.closeTo(0.1635, 4)]);
  });

  it('stops at the first non-significant comparison, even if a later p is below its level', () => {
    const { holm } = rankMethods(Array(4).fill([1, 2, 2]));
    expect(holm[1].p).toBeLessThan(holm[1].level);
    expect(holm.map(({ significant }) => significant)).toEqual([false, false]);
  });

  it('gives p = 1 for methods that always tie, and a finite p when one always wins', () => {
    expect(
      rankMethods([
        [1, 1],
        [2, 2],
      ]).friedman,
    ).toMatchObject({ statistic: 0, p: 1, significant: false });
    expect(rankMethods(Array(2000).fill([1, 2, 3])).friedman.p).toBeCloseTo(0, 9);
  });
});
