import { expect, test } from 'vitest';
import { fitWindowBounds } from './window-bounds';

const WORK_AREA = { x: 0, y: 30, width: 1920, height: 1050 };

test('centres the default bounds and limits them to the work area', () => {
  expect(fitWindowBounds(WORK_AREA)).toEqual({ x: 260, y: 115, width: 1400, height: 880 });
  expect(fitWindowBounds({ x: 0, y: 0, width: 1366, height: 728 })).toEqual({
    x: 0,
    y: 0,
    width: 1366,
    height: 728,
  });
});

test('preserves saved bounds, unless they are outside the work area', () => {
  const savedBounds = { x: 100, y: 200, width: 1200, height: 700 };
  expect(fitWindowBounds(WORK_AREA, savedBounds)).toEqual(savedBounds);
  expect(fitWindowBounds(WORK_AREA, { ...savedBounds, x: 2500, y: -900 })).toEqual({
    ...savedBounds,
    x: 720,
    y: 30,
  });
});
