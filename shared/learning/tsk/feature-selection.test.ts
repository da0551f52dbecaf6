import { describe, expect, it } from 'vitest';
import { createSeededRandom } from '../../random';
import { selectFeatures } from './feature-selection';
import { generateSamples } from './testing/data';

const runSelection = (columnCount, getTarget) =>
  selectFeatures(generateSamples(300, columnCount, getTarget), createSeededRandom(1));

describe('selectFeatures', () => {
  it('selects the few relevant inputs among many, linear or quadratic', () => {
    expect(runSelection(100, (row) => row[7] + 2 * row[40] ** 2 - 0.5 * row[99])).toEqual([7, 40, 99]);
  });

  it('selects all inputs if each has a small effect', () => {
    expect(runSelection(100, (row) => row.reduce((sum, x) => sum + x))).toHaveLength(100);
  });

  it('selects all inputs if there are few', () => {
    expect(runSelection(20, ([x]) => x)).toHaveLength(20);
  });
});
