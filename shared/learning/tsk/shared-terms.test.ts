import { describe, expect, it } from 'vitest';
import { createSeededRandom } from '../../random';
import { augmentSamples } from './augmentation';
import { refineRules } from './refine';
import { UNCONSTRAINED_WIDTH, findSharedTerms, mergeSimilarTerms } from './shared-terms';
import { createNamedTerms, generateRuleNames } from './term-names';
import { generateSamples } from './testing/data';

const BOUNDS = [{ min: -1, max: 1 }];
const RULES = {
  ruleCount: 4,
  centres: Float64Array.of(-0.5, 0.7, -0.4, 0.2),
  widths: Float64Array.of(0.4, 0.3, 0.4, 9),
  normalised: true,
  slopeCount: 0,
  conclusions: Float64Array.of(-1, 1, 0, 0.5),
};

describe('mergeSimilarTerms', () => {
  const merged = mergeSimilarTerms(RULES, BOUNDS, 0.2);

  it('merges similar terms, and removes a term whose degree is always near 1', () => {
    expect([...merged.centres]).toEqual([-0.45, 0.7, -0.45, 0]);
    expect([...merged.widths]).toEqual(
      [0.4, 0.3, 0.4, UNCONSTRAINED_WIDTH].map((width) => expect.closeTo(width, 9)),
    );
  });

  it("doesn't merge terms that differ by more than the tolerance", () => {
    // Centres a quarter of a width apart differ by 0.15 at most.
    expect(findSharedTerms(mergeSimilarTerms(RULES, BOUNDS, 0.1))).toEqual([]);
  });

  it('keeps shared terms tied, and removed terms removed, during refinement', () => {
    const augmented = augmentSamples(
      generateSamples(40, 1, ([x]) => x ** 3),
      [],
      createSeededRandom(1),
      40,
    );
    const refined = refineRules(merged, augmented, { noise: 0.01, ridge: 0.01, bounds: BOUNDS }, 20);
    expect(refined.centres[0]).not.toBe(-0.45);
    expect(findSharedTerms(refined)).toEqual([[0, 2]]);
    expect(refined.widths[3]).toBeGreaterThan(UNCONSTRAINED_WIDTH / 2);
  });
});

describe('names', () => {
  it('of terms reflect centre and width, and are sorted and unique', () => {
    const gaussians = [
      [71, 60],
      [19.7, 4],
      [40.4, 20],
      [19.7, 4],
      [20.1, 5],
    ].map(([centre, width]) => ({ centre, width }));
    const { terms, termIndices } = createNamedTerms(gaussians, 100);
    expect(terms.map(({ name }) => name)).toEqual(['near 20', 'close to 20', 'around 40', 'broadly 70']);
    expect(termIndices).toEqual([3, 0, 2, 0, 1]);
  });

  it('of rules reflect the level of their conclusion', () => {
    expect(generateRuleNames([-3, 5, 50, 104], 0, 100)).toEqual([
      'lowest_1',
      'lowest_2',
      'medium',
      'highest',
    ]);
  });
});
