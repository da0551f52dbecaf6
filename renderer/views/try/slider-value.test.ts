import { describe, expect, it } from 'vitest';
import { moveValueTo } from './slider-value';

const createVariable = (min, max) => ({ name: 'X', role: 'input', scale: 'numeric', min, max, terms: [] });

describe('moveValueTo', () => {
  it.each([
    [0, 1, 0.3012, 0.3],
    [0.137, 9.9, 4.02, 4],
    [0.137, 9.9, 0.137, 0.137],
    [0, 1e-6, 3.01e-7, 3e-7],
    [-5e6, 5e6, 1_234_567, 1_250_000],
  ])('on the range %d to %d, snaps %d to %d', (min, max, position, value) => {
    expect(moveValueTo(createVariable(min, max), 0, position)).toBe(value);
  });

  it('moves a fuzzy value without changing its shape', () => {
    const fuzzyValue = { kind: 'triangle', parameters: [19, 22, 25] };
    expect(moveValueTo(createVariable(0, 40), fuzzyValue, 30.21)).toEqual({
      kind: 'triangle',
      parameters: [27.2, 30.2, 33.2],
    });
  });
});
