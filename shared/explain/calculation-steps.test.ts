import { expect, test } from 'vitest';
import type { Observation } from '../rule-base';
import { createCalculationTables } from './calculation-steps';
import { formatCalculationValue, formatTrapezoid } from './calculation-table';
import { createSparseCategorical, evaluateWithTrace, SPARSE_NUMERIC } from './testing/fixtures';

function createTablesByTitle(text: string, observation: Observation) {
  const { model, conclusion } = evaluateWithTrace(text, observation);
  return Object.fromEntries(createCalculationTables(model, conclusion).map((table) => [table.title, table]));
}

test('lists the degrees, strengths and normalized weights of fired rules', () => {
  // The strengths are 0.75 and 0.25 × 0.5, so the normalized weights are 6/7 and 1/7.
  const tables = createTablesByTitle(
    `input X from 0 to 10 terms Low, High input Z from 0 to 1 output Y from 0 to 100
    rule low: if X is Low and Z >= 1 then Y = 10
    rule high: if X is High then Y = 4 * X with 0.5`,
    [2.5, 3],
  );
  expect(Object.keys(tables)).toEqual(['Observation', 'Firing']);
  expect(tables.Observation.rows).toEqual([
    ['X', '2.5', 'Low (0.75), High (0.25)'],
    ['Z', '1 (moved into range)', 'none'],
  ]);
  expect([tables.Firing.header, ...tables.Firing.rows]).toEqual([
    ['Rule', 'Degrees', 'Weight', 'Strength', 'Counts', 'Concludes', 'Conclusion value', 'Share'],
    ['low', 'X is Low: 0.75; Z >= 1: 1', '1', '0.75', 'yes', 'Y = 10', '10', '0.857143'],
    ['high', 'X is High: 0.25', '0.5', '0.125', 'yes', 'Y = 4 * X', '10', '0.142857'],
  ]);
});

test('lists each step of an interpolation', () => {
  // The centre distances are 0.3 and 0.5, so the weights are 1/1.3 : 1/1.5 = 15/28 : 13/28.
  // The residual is (−0.3 × 15 + 0.5 × 13)/28 = 1/14, and the weighted mean is 1340/28.
  const tables = createTablesByTitle(`set interpolation = published ${SPARSE_NUMERIC}`, [4]);
  expect(Object.keys(tables)).toEqual([
    'Observation',
    'Gaps',
    'Closest rules',
    'Intermediate rule',
    'Shift',
    'Scale and move',
  ]);
  expect(tables.Gaps.rows).toEqual([
    ['low', 'X', 'Low', '(0, 1, 2)', '1', '0.3', '0.2', '-0.3', '0.535714'],
    ['high', 'X', 'High', '(8, 9, 10)', '1', '0.5', '0.4', '0.5', '0.464286'],
  ]);
  expect(tables['Closest rules'].rows).toEqual([
    ['low', 'closest', '0.3', '1', '1', '0.535714', 'Few (10, 20, 30)', '20'],
    ['high', 'closest', '0.5', '1', '1', '0.464286', 'Many (70, 80, 90)', '80'],
  ]);
  expect(tables['Intermediate rule'].rows).toEqual([
    ['X', '(3, 4, 5)'],
    // The intermediate consequent is centred on the weighted mean, before the shift.
    ['Y', '(37.8571, 47.8571, 57.8571)'],
  ]);
  expect(tables.Shift.rows).toEqual([['X', '1', '0.0714286', '-7.14286']]);
  expect(tables.Shift.text).toMatch(/= 47\.8571\..* -7\.14286 in all, to 40\.7143\. Kept between 0 and 100,/);
  // A crisp observation has width 0, so the scale factor is 0 and the result is crisp.
  expect(tables['Scale and move'].text).toContain('That gives 40.7143.');
});

test('lists the vote of a nominal output, and no shift', () => {
  const tables = createTablesByTitle(createSparseCategorical('one of'), [4]);
  expect(tables.Vote.rows.map(([label, share]) => [label, Number(share)])).toEqual([
    ['A', expect.closeTo(2 / 3, 5)],
    ['C', expect.closeTo(1 / 3, 5)],
  ]);
  expect(tables).not.toHaveProperty('Shift');
});

test('lists each step of a weak match under continuous', () => {
  // X = 1.8 is at position 0.8/8, and Low holds to 0.2. The fired 20 has the share 0.2/0.5, and the blend is 26.
  const tables = createTablesByTitle(SPARSE_NUMERIC, [1.8]);
  expect(Object.keys(tables)).toEqual([
    'Observation',
    'Firing',
    'Positions',
    'Gaps',
    'Closest rules',
    'Intermediate rule',
    'Shift',
    'Weak match',
    'Interval',
    'Scale and move',
  ]);
  expect(tables.Firing.text).toContain('That gives the fired value, 20.');
  expect(tables.Positions.rows).toEqual([['X', '0 + 1 × (1.8 − 1) ÷ (9 − 1)', '0.1', '1', '1', '1']]);
  expect(tables.Gaps.rows).toEqual([
    ['low', 'X', 'Low', '(0, 1, 2)', '0', '-0.1', '-0.1', '0.1'],
    ['high', 'X', 'High', '(8, 9, 10)', '1', '0.9', '0.9', '0.9'],
  ]);
  expect(tables['Weak match'].rows).toEqual([
    ['Fired', '20', '0.4'],
    ['Interpolated', '26', '0.6'],
  ]);
  expect(tables['Weak match'].text).toContain('Σ share × value = 23.6.');
});

test('lists the cuts under a declared direction', () => {
  // X = 3 exceeds Low by 2/8, and falls short of High by 6/8.
  const { Cuts } = createTablesByTitle(`${SPARSE_NUMERIC} expect Y rises with X`, [3]);
  expect(Cuts.rows).toEqual([['20', '80', 'low', '0.25', 'high', '0.75', '0.25']]);
});

test.each(['continuous', 'directed', 'published'])(
  'states the scale, move and core formulas under %s',
  (method) => {
    // Both terms are symmetric triangles of width 2. The observation has width 1, a flat top of 1/2 and a lean of 1.
    const observation = [{ kind: 'trapezoid' as const, parameters: [4, 4.5, 5, 5] }];
    const table = createTablesByTitle(`set interpolation = ${method} ${SPARSE_NUMERIC}`, observation)[
      'Scale and move'
    ];
    expect(table.text).toMatch(/scale = .* core = .* move = /);
    const [, , direction, scale, move, core] = table.rows[0].map(Number);
    expect([scale, move, core]).toEqual([0.5, 0 - direction, 0.5]);
  },
);

test('returns no tables without a trace', () => {
  const { model, conclusion } = evaluateWithTrace(SPARSE_NUMERIC, [1]);
  expect(createCalculationTables(model, { ...conclusion, trace: undefined })).toEqual([]);
});

test.each([
  [-1e-14, '0'],
  [0.000012345, '1.23e-5'],
  [2 / 3, '0.666667'],
])('formatCalculationValue formats %d as %s', (value, expectedText) => {
  expect(formatCalculationValue(value)).toBe(expectedText);
});

test('formatTrapezoid omits repeated vertices of a triangle or a crisp number', () => {
  expect(formatTrapezoid([1, 2, 3, 4])).toBe('(1, 2, 3, 4)');
  expect(formatTrapezoid([1, 2, 2, 4])).toBe('(1, 2, 4)');
  expect(formatTrapezoid([2, 2, 2, 2])).toBe('2');
});
