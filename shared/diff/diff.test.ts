import { expect, test, vi } from 'vitest';
import { generateRuleBase } from '../../bench/workloads';
import { observationOf } from '../batch/named-observation';
import { compileModelFromText } from '../inference/testing/models';
import { Comparison } from './diff';
import { describeOutputChange } from './messages';

const CONTINUOUS_TEXT = `input Heat from 0 to 50  Cool = triangle(0, 0, 20)  Hot = triangle(30, 50, 50)
input Soil one of Clay, Sand
output Water from 0 to 40  Little = 4  Plenty = 36
rule dry: if Heat is Hot and Soil is Sand then Water is Plenty
if Heat is Cool then Water is Little
if Heat is Hot and Soil is Clay then Water = 20
case "hot clay": given Heat = 45, Soil = Clay expect Water = 20`;

const BASELINE_TEXT = `set interpolation = directed\n${CONTINUOUS_TEXT}`;

const createComparison = (after: string, before = BASELINE_TEXT) =>
  new Comparison(compileModelFromText(before).base, compileModelFromText(after).base);
const summariseChanges = (after: string) =>
  createComparison(after)
    .diff()
    .changes.map(({ kind, name, change }) => `${kind} ${name} ${change}`);

test('ignores layout, comments and order', () => {
  const reordered = BASELINE_TEXT.split('\n')
    .reverse()
    .join('\n\n# note\n')
    .replace('Heat is Hot and Soil is Clay', 'soil is clay and heat is hot');
  expect(createComparison(reordered.replace('Clay, Sand', 'Sand, Clay')).diff()).toEqual({
    changes: [],
    weights: [],
    cases: [],
    situations: [],
  });
});

test('a rename is one change, and alters no conclusion', () => {
  const renamed = BASELINE_TEXT.replaceAll('Heat', 'Warmth')
    .replaceAll('Plenty', 'Lots')
    .replace('rule dry', 'rule parched');
  expect(summariseChanges(renamed)).toEqual([
    'input Warmth renamed',
    'term Water: Lots renamed',
    'rule parched renamed',
  ]);
  expect(createComparison(renamed).diff().situations).toEqual([]);
});

test('terms, settings and rules are matched by name, and unnamed rules by content', () => {
  const edited = `set closest = 3\n${BASELINE_TEXT}`
    .replace('(0, 0, 20)', '(0, 0, 25)')
    .replace('= 20\n', '= 24\n')
    .replace(/rule dry.*/, 'if Soil is Sand then Water = 30');
  expect(summariseChanges(edited)).toEqual([
    'term Heat: Cool changed',
    'setting closest changed',
    'rule line 6 added',
    'rule line 8 changed',
    'rule dry removed',
  ]);
});

test('finds the cases, rows and regions whose conclusion changes', () => {
  const comparison = createComparison(BASELINE_TEXT.replace('= 20\n', '= 24\n'));
  const { cases, situations } = comparison.diff();
  expect(cases).toMatchObject([{ case: 'hot clay', before: { value: 20 }, after: { value: 24 } }]);
  // On clay the value changes from 20 upwards: 30 of the 50 degrees, on one of two soils.
  expect(situations).toMatchObject([
    { part: expect.closeTo(0.3, 1), regions: [{ region: 'Heat 20 and above, Soil is Clay' }] },
  ]);
  const getRowChanges = (Soil: string) => {
    const row = observationOf(comparison.after.base, { Heat: 25, Soil });
    return comparison.changesFor(row, row).map(({ before, after }) => [before.text, after.text]);
  };
  expect([getRowChanges('Clay'), getRowChanges('Sand')]).toEqual([
    [['12 (interpolated)', '14 (interpolated)']],
    [],
  ]);
});

test('a change of weights is reported', () => {
  const { weights } = createComparison(
    `${BASELINE_TEXT} set weight Heat = 0.75`,
    `${BASELINE_TEXT} set weights = equal`,
  ).diff();
  expect(weights).toMatchObject([
    { input: 'Heat', before: 0.5, after: 0.75 },
    { input: 'Soil', before: 0.5, after: 0.25 },
  ]);
});

test('finds the region of one removed rule in a 12-input space', () => {
  const before = generateRuleBase({ inputCount: 12, ruleCount: 50, narrowTerms: true });
  before.otherwise = [{ kind: 'term', output: 12, term: 0 }];
  const [{ part, regions }] = new Comparison(before, { ...before, rules: before.rules.slice(1) }).diff()
    .situations;
  expect([part, regions[0].before.status, regions[0].after.status]).toEqual([0, 'matched', 'otherwise']);
});

const ALARM = `input SpO2 from 50 to 100 required  input Awake one of Yes, No  output Alarm ordered Green, Red
if SpO2 < 90 then Alarm is Red
if Awake is unknown then Alarm is Red
otherwise Alarm is Green`;

test.each([
  ['< 90', '<= 90', 'SpO2 exactly 90', 'Red'],
  ['< 90', '< 92', 'SpO2 90 to below 92', 'Red'],
  ['< 90', '< 89.999', 'SpO2 89.999 to below 90', 'Green'],
  ['if Awake is unknown then Alarm is Red', '', 'SpO2 90 and above, Awake is unknown', 'Green'],
  ['required', '', 'SpO2 unknown', 'Green'],
])('a change from "%s" to "%s" is located at %s', (from, to, region, value) => {
  expect(createComparison(ALARM.replace(from, to), ALARM).diff().situations).toMatchObject([
    { regions: [{ region, rate: 1, after: { value } }] },
  ]);
});

test('a change of method is reported with the mean and largest move, the largest first', () => {
  const text = `input Heat from 0 to 40  Cool = triangle(0, 0, 10)  Hot = triangle(30, 40, 40)
output Water from 0 to 40
if Heat is Cool then Water = 0
if Heat is Hot then Water = 40`;
  const [summary] = createComparison(text, `set interpolation = directed\n${text}`).diff().situations;
  // From Heat 5 to 10, `directed` gives 0 and `continuous` gives (1 − λ) · Heat, with λ = (10 − Heat) / 5. Up to 20
  // they give 2 · (Heat − 10) and Heat. The upper half mirrors that, so the mean move is (20.83 + 50) / 15.
  expect(summary).toMatchObject({
    part: expect.closeTo(0.75, 1),
    moves: { mean: expect.closeTo(4.72, 0), max: expect.closeTo(10, 1) },
  });
  const [{ before, after }] = summary.regions;
  expect(Math.abs(Number(after.value) - Number(before.value))).toBeCloseTo(10, 1);
  expect(describeOutputChange(summary)).toMatch(/by 4\.\d on average, and by up to 10\.$/);
});

test('a change of method is sampled where a rule tests for an unknown input', () => {
  const [{ valuePart, regions }] = createComparison(ALARM, `set interpolation = directed\n${ALARM}`).diff()
    .situations;
  expect(valuePart).toBe(0);
  expect(regions).toMatchObject([
    {
      region: expect.stringContaining('Awake is unknown'),
      before: { text: 'Red (matched)' },
      after: { text: 'Red (incomplete)' },
    },
  ]);
});

test('a declared direction counts as a change to inference', () => {
  const text = `input Dose from 0 to 10  terms Low, Medium, High
input Age from 0 to 90  terms Young, Adult, Old
output Risk from 0 to 100
if Dose is Low and Age is Young then Risk = 0
if Dose is Medium and Age is Adult then Risk = 80
if Dose is High and Age is Old then Risk = 100`;
  const declared = `${text}\nexpect Risk rises with Dose\nexpect Risk rises with Age`;
  expect(createComparison(declared, text).diff().situations).toMatchObject([{ output: 'Risk' }]);
});

test('evaluates with `valuesOnly`, except for the status of a row with an unknown input', () => {
  const comparison = createComparison(CONTINUOUS_TEXT);
  const concludeOutput = vi.spyOn(comparison.after, 'concludeOutput');
  comparison.diff();
  expect(new Set(concludeOutput.mock.calls.map(([, , options]) => options?.valuesOnly))).toEqual(
    new Set([true]),
  );
  const row = observationOf(comparison.after.base, { Heat: 25 });
  expect(comparison.changesFor(row, row)).toMatchObject([{ after: { status: 'incomplete' } }]);
  expect(concludeOutput.mock.lastCall?.[2]).toEqual({ valuesOnly: false });
});
