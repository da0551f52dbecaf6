import { describe, expect, it } from 'vitest';
import { moveHandle, translateShape, getShapeHandles } from './term-handles';

const createShape = (kind, ...parameters) => ({ kind, parameters });

describe('dragging a term', () => {
  it('moves the vertices that the dragged vertex crosses', () => {
    expect(moveHandle(createShape('trapezoid', 0, 2, 4, 9), 0, 5).parameters).toEqual([5, 5, 5, 9]);
    expect(moveHandle(createShape('points', 0, 0, 3, 1, 6, 0.5), 4, 2).parameters).toEqual([
      0, 0, 2, 1, 2, 0.5,
    ]);
  });

  it("sets a width parameter from the handle's distance to the centre", () => {
    const twoSidedGaussian = createShape('gaussian2', 10, 2, 20, 3);
    expect(getShapeHandles(twoSidedGaussian).map(({ x }) => x)).toEqual([10, 8, 20, 23]);
    expect(moveHandle(twoSidedGaussian, 1, 6.1).parameters).toEqual([10, 3.9, 20, 3]);
  });

  it('translates positions, and leaves widths, slopes and heights unchanged', () => {
    expect(translateShape(createShape('bell', 0.1, 2, 3), 0.2, 0, 10).parameters).toEqual([0.3, 2, 3]);
    expect(translateShape(createShape('points', 1, 0, 3, 1), 2, 0, 10).parameters).toEqual([3, 0, 5, 1]);
  });

  it('keeps a shoulder pinned to its range boundary', () => {
    expect(translateShape(createShape('trapezoid', 0, 0, 2, 4), 3, 0, 10).parameters).toEqual([0, 0, 5, 7]);
  });
});
