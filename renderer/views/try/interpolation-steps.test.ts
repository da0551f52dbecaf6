import { expect, it } from 'vitest';
import type { Interpolation, Shift } from '../../../shared/inference/interpolation-trace';
import { createCategoricalVariable, type Variable } from '../../../shared/rule-base';
import { createInterpolationSteps } from './interpolation-steps';

const WATER: Variable = {
  name: 'Water',
  role: 'output',
  scale: 'numeric',
  min: 0,
  max: 40,
  unit: 'mm',
  terms: [],
};

function createShift(blend: number, raw: number, value: number): Shift {
  return { blend, by: raw - blend, raw, low: 0, high: value, value };
}

function getCaptions(
  fields: Partial<Interpolation>,
  value: number | null,
  output = WATER,
): Record<string, string> {
  const steps = createInterpolationSteps(
    output,
    { method: 'continuous', inputs: [], chosen: [], ...fields },
    value,
  );
  return Object.fromEntries(steps.map(({ title, caption }) => [title, caption]));
}

it.each<[Partial<Interpolation>, string]>([
  [{ shift: createShift(24, 24, 24) }, 'No trend is used, so it stays at 24 mm.'],
  [
    { shift: createShift(24, 24, 24), method: 'directed' },
    'The rules’ trend adds nothing, so it stays at 24 mm.',
  ],
  [{ shift: createShift(24, 30, 30) }, 'It follows the rules’ trend, from 24 mm to 30 mm.'],
  [
    { shift: createShift(24, 30, 24) },
    'The rules’ trend leads from 24 mm to 30 mm, but it is limited to 24 mm.',
  ],
  [
    { shift: createShift(24, 30, 26), cuts: [] },
    'The rules’ trend leads from 24 mm to 30 mm, but the declared directions limit it to 26 mm.',
  ],
])('%#: the shift caption states the move and its limit', (fields, caption) => {
  expect(getCaptions(fields, 24).Shift).toBe(caption);
});

it('states the mixture at a border, and its bounds', () => {
  const captions = getCaptions(
    {
      shift: createShift(20, 20, 20),
      mixture: { kind: 'border', firedValue: 4, firedShare: 0.75, bounds: [9, 40] },
    },
    9,
  );
  expect(captions.Border).toBe(
    '75% of the 4 mm at the nearest rule’s border and 25% of the interpolated 20 mm give 8 mm, which the declared directions limit to 9 mm.',
  );
});

it('reports a tie between labels', () => {
  const createOutput = (scale: 'ordered' | 'nominal') =>
    createCategoricalVariable('Risk', 'output', scale, ['Low', 'High']);
  expect(
    getCaptions({ shift: createShift(0.5, 0.5, 0.5) }, null, createOutput('ordered'))['Nearest label'],
  ).toBe('Two labels are equally near to position 0.5.');
  expect(getCaptions({ votes: [] }, null, createOutput('nominal')).Vote).toContain('the votes tie');
});
