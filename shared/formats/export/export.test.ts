import { describe, expect, it } from 'vitest';
import { createSeededRandom } from '../../random';
import {
  importAndCompile,
  importSampleFile,
  compileTestModel,
  captureInputError,
  readSampleFile,
} from '../testing/import-helpers';
import { exportRuleBase, type ExportOptions } from './export';
import { EXPORT_TARGETS, type ToolTarget } from './targets';

const TOOL_TARGETS = ['fis', 'fll', 'fcl-fuzzylite', 'fcl-jfuzzylogic'] as const;

const INPUT_DECLARATIONS = `input Heat from 0 to 40  Cool = trapezoid(0, 0, 5, 12)  Mild = triangle(10, 14, 18)  Hot = trapezoid(28, 35, 40, 40)
input "Soil type" ordered Clay, Loam, min
`;
const MAMDANI = `${INPUT_DECLARATIONS}output Water from 0 to 10  Low = triangle(0, 1, 3)  High = triangle(6, 8, 10)\n`;
const SUGENO = `${INPUT_DECLARATIONS}output Water from 0 to 50\n`;
const LABELS = `${INPUT_DECLARATIONS}output Water ordered None, Some, Much\n`;

/**
 * Exports `text` to `target` and imports the result. `pairs` holds the original and re-imported conclusions
 * at seeded points and at boundary values.
 */
async function runRoundTrip(text: string, target: ToolTarget, options?: ExportOptions) {
  const original = compileTestModel(text);
  const { content, notes } = await exportRuleBase(original.ruleBase, target, options);
  const reimported = await importAndCompile(content, `a.${EXPORT_TARGETS[target].extension}`);
  const random = createSeededRandom(3);
  const heats = [0, 20, 25, 40, ...Array.from({ length: 60 }, () => 40 * random())];
  const pairs = heats.flatMap((heat) =>
    [0, 1, 2].map((soil) => [original, reimported].map((model) => model.computeConclusions(heat, soil)[0])),
  );
  return { content, notes, pairs };
}

const isConcludedByRule = ({ status }: { status: string }) => status === 'matched' || status === 'otherwise';

/** The error, as `captureInputError` formats it, of each target that must reject a case. All other targets must accept it. */
type ExpectedErrors = Partial<Record<ToolTarget, string>>;

const THRESHOLD_ERROR =
  'Only .fll can hold a threshold for firing. Export to that, or remove "set threshold".';
const REPEATED_INPUT_ERROR =
  '4: A .fis rule tests each input once, and this would test Heat twice, itself or to give way to a rule that overrules it. Rewrite the rule, or export to .fll or .fcl.';

const ROUND_TRIP_CASES: [feature: string, text: string, expectedErrors?: ExpectedErrors][] = [
  [
    'or, not and weights',
    `${MAMDANI}if Heat is Cool or "Soil type" is Clay then Water is Low with 0.5  if Heat is not Cool and "Soil type" is Loam then Water is High`,
  ],
  [
    'parentheses',
    `${MAMDANI}if (Heat is Cool or Heat is Hot) and "Soil type" is not Loam then Water is Low  if not (Heat is Mild or "Soil type" is Clay) then Water is High`,
  ],
  [
    'comparisons',
    `${SUGENO}if Heat < 20 then Water = 1  if Heat > 20 and Heat <= 25 and "Soil type" is at least Loam then Water = 5 + Heat  if not (Heat < 40) then Water = 9`,
  ],
  [
    'at least',
    `${MAMDANI}if Heat is at least Mild then Water is High  if Heat is Cool or "Soil type" is unknown then Water is Low`,
  ],
  [
    'a negated conclusion',
    `${MAMDANI}if Heat is Cool then Water is not Low  if Heat is Mild then Water is Low`,
  ],
  [
    'a default at the range bound',
    `${MAMDANI}if Heat is Mild and "Soil type" is Loam then Water is High  otherwise Water = 0`,
  ],
  [
    'labels',
    `${LABELS}if Heat is Cool then Water is Some  if Heat is Mild then Water is Much  otherwise Water is None`,
  ],
  [
    'curves',
    `${MAMDANI.replace('triangle(10, 14, 18)', 'bell(14, 3, 2)').replace('trapezoid(28, 35, 40, 40)', 's_curve(20, 30)')}set cutoff = 0  if Heat is Mild then Water is Low  if Heat is Hot then Water is High`,
  ],
  [
    'hedges',
    `${MAMDANI}if Heat is not very Mild then Water is Low  if Heat is somewhat Mild then Water is High`,
    { 'fcl-jfuzzylogic': '4: jFuzzyLogic has no hedges such as "very". Give the term that shape instead.' },
  ],
  [
    'priorities',
    `${MAMDANI}if Heat is Cool then Water is Low  if Heat is Mild and "Soil type" is Loam then Water is High priority 1`,
    { fis: REPEATED_INPUT_ERROR },
  ],
  [
    'the highest label',
    `${LABELS}set conflict = highest  if Heat is Cool then Water is Some  if Heat is Mild then Water is Much with 0.1`,
    { fis: REPEATED_INPUT_ERROR },
  ],
  [
    'aggregated singletons',
    `${SUGENO}set defuzzifier = singletons  if Heat is Cool then Water = 1  if Heat is Mild then Water = 1  if Heat is not Hot then Water = 9`,
    {
      fis: '4: A .fis file would need several rules for this "or", and with these settings they would count for more. Rewrite the rule, or export to .fll or .fcl.',
    },
  ],
  [
    'a threshold',
    `${MAMDANI}set threshold = 0.3  if Heat is Cool then Water is Low  if Heat is Mild then Water is High`,
    { fis: THRESHOLD_ERROR, 'fcl-fuzzylite': THRESHOLD_ERROR, 'fcl-jfuzzylogic': THRESHOLD_ERROR },
  ],
];

describe.each(TOOL_TARGETS)('%s', (target) => {
  const cases = ROUND_TRIP_CASES.map(([feature, text, expectedErrors]) => ({
    feature,
    text,
    expectedError: expectedErrors?.[target],
  }));

  it.each(cases.filter(({ expectedError }) => expectedError))(
    'rejects $feature',
    async ({ text, expectedError }) => {
      // Only the export runs, so that an error from importing its result cannot satisfy the assertion.
      expect(await captureInputError(exportRuleBase(compileTestModel(text).ruleBase, target))).toBe(
        expectedError,
      );
    },
  );

  it.each(cases.filter(({ expectedError }) => !expectedError))(
    'preserves conclusions with $feature',
    async ({ text }) => {
      const { pairs } = await runRoundTrip(`${text}\nset match = 0`, target);
      expect(pairs.filter(([original]) => isConcludedByRule(original)).length).toBeGreaterThan(20);
      for (const [original, reimported] of pairs) {
        expect(isConcludedByRule(reimported)).toBe(isConcludedByRule(original));
        if (isConcludedByRule(original)) expect(reimported.value).toBeCloseTo(original.value!, 2);
      }
    },
  );

  const SPARSE = `${MAMDANI}if Heat is Cool and "Soil type" is Clay then Water is Low  if Heat is Hot then Water is High`;

  it('warns that the target does not interpolate', async () => {
    const { notes } = await runRoundTrip(SPARSE, target);
    expect(notes[0]).toMatchObject({
      severity: 'warning',
      line: 3,
      message: expect.stringContaining("won't interpolate"),
    });
  });

  it('warns of weak matches, which the target fires exactly', async () => {
    const { pairs, notes } = await runRoundTrip(SPARSE, target);
    expect(notes.find(({ code }) => code === 'weak-match')).toMatchObject({
      severity: 'warning',
      line: 3,
      message: expect.stringMatching(/Water holds to less than 50%.*"set match = 0"/),
    });
    const weakMatches = pairs.filter(([original, reimported]) => original.status !== reimported.status);
    expect(weakMatches.length).toBeGreaterThan(0);
    for (const pair of weakMatches)
      expect(pair.map(({ status }) => status)).toEqual(['interpolated', 'matched']);
  });

  it('fills gaps within tolerance, and preserves conclusions where a rule fires', async () => {
    const { pairs, notes } = await runRoundTrip(`${SPARSE}\nset match = 0`, target, { fillGaps: true });
    expect(notes.filter(({ severity }) => severity === 'warning')).toEqual([]);
    for (const [original, reimported] of pairs) {
      expect(reimported.status).toBe('matched');
      expect(Math.abs(reimported.value! - original.value!)).toBeLessThan(
        isConcludedByRule(original) ? 1e-6 : 0.2,
      );
    }
  });

  it.each([
    [
      `${MAMDANI}output Cost from 0 to 1\nif Heat is Hot then Water is High\nif Water is High then Cost = 1`,
      /^6: This rule tests the output Water/,
    ],
    [
      `${MAMDANI}if Heat is Hot then Water is High\nif Heat is Cool then Water = 1`,
      /^5: This rule concludes a single value/,
    ],
    [
      `${MAMDANI.replace('triangle(10, 14, 18)', 'gaussian(14, 3)')}set cutoff = 0.1\nif Heat is Mild then Water is Low`,
      /^1: .*set cutoff = 0/,
    ],
    [
      `${MAMDANI}set and = product\nif not (Heat is Cool and Heat is Mild) then Water is Low`,
      /^5: .*Set or = probabilistic/,
    ],
    [
      `${LABELS}if Heat is Cool then Water is Some\nif Heat is Cool and Heat is Mild then Water is Much`,
      /^5: .*as strong as line 4/,
    ],
  ])('rejects a rule base whose conclusions would change (%#)', async (text, message) => {
    expect(await captureInputError(exportRuleBase(compileTestModel(text).ruleBase, target))).toMatch(message);
  });
});

it('writes a .fis file as MATLAB does', async () => {
  const { ruleBase } = await importSampleFile('fan.fis');
  expect((await exportRuleBase(ruleBase, 'fis')).content).toBe(readSampleFile('fan.fis'));
});

it('requires a single-output .fis export when outputs need different methods', async () => {
  const { ruleBase } = compileTestModel(
    `${MAMDANI}output Action one of Wait, Go\nif Heat is Hot then Water is High and Action is Go`,
  );
  expect(await captureInputError(exportRuleBase(ruleBase, 'fis'))).toMatch(/^4: .*one output at a time/);
  expect((await exportRuleBase(ruleBase, 'fis', { only: 3 })).content).toContain('NumOutputs=1\nNumRules=1');
});

it('converts every name to a unique ASCII identifier', async () => {
  const { ruleBase } = compileTestModel(
    'input "température #1" one of "a b", "a-b", 温度, "or"\noutput then_ from 0 to 1\nif "température #1" is "a-b" then then_ = 1',
  );
  const { content } = await exportRuleBase(ruleBase, 'fll');
  expect(String(content).match(/(?<=Variable: |term: )\S+/g)).toEqual([
    'temperature_1',
    'a_b',
    'a_b_2',
    'term',
    'or_',
    'then_',
    'value_1',
  ]);
});

const DENSE = `input Heat from 0 to 40  terms Cool, Mild, Hot
output Water from 0 to 50
if Heat is Cool then Water = 1  if Heat is Hot then Water = 30 with 0.2
`;
const MIDDLE_RULE = 'if Heat is Mild then Water = 5';

it.each([
  ['a missing rule', DENSE, true],
  ['terms that cross at `match`', `${DENSE}${MIDDLE_RULE}`, false],
  ['terms that cross below `match`', `${DENSE}${MIDDLE_RULE} set match = 0.6`, true],
  ['match = 0', `${DENSE}set match = 0`, false],
  ['a stated operator', `${DENSE}set and = product`, false],
  ['directed', `${DENSE}set interpolation = directed`, false],
  ['otherwise', `${DENSE}otherwise Water = 0`, false],
  ['comparisons', `${SUGENO}if Heat < 10 then Water = 1  if Heat > 20 then Water = 9`, false],
  ['labels', `${LABELS}if Heat is Cool then Water is None  if Heat is Hot then Water is Much`, false],
])('warns of weak matches only if they change a value: %s', async (_, text, isWarningExpected) => {
  const { notes } = await exportRuleBase(compileTestModel(text).ruleBase, 'fll');
  expect(notes.some(({ code }) => code === 'weak-match')).toBe(isWarningExpected);
});

it('fills gaps with the values of the default method, within the error that its note states', async () => {
  const text = `input Heat from 0 to 40  Cool = trapezoid(0, 0, 5, 10)  Hot = trapezoid(30, 35, 40, 40)
    input Soil ordered Clay, Loam, Sand
    output Water from 0 to 50
    if Heat is Cool then Water = 10  if Heat is Hot then Water = 40`;
  const { content, notes } = await exportRuleBase(compileTestModel(text).ruleBase, 'fll', { fillGaps: true });
  const { computeOutputValue } = await importAndCompile(content, 'a.fll');
  const statedMaxPercent = Number(/(\d+)% at most/.exec(notes.map(({ message }) => message).join())?.[1]);
  expect(statedMaxPercent).toBeLessThanOrEqual(1);
  // With one input, the value is linear between the cores: from 10 at Heat = 5 to 40 at Heat = 35.
  for (let heat = 10; heat <= 30; heat += 0.25)
    expect(Math.abs(computeOutputValue(heat, 0) - (5 + heat))).toBeLessThan(
      (50 * (statedMaxPercent + 0.5)) / 100,
    );
});
