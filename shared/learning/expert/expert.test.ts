import { expect, test } from 'vitest';
import { compile } from '../../inference/model';
import { applyEdits } from '../../language/edits/text-edits';
import { readRuleBase } from '../../language/read';
import { createSeededRandom } from '../../random';
import { getScoreError } from '../evaluation';
import { DEFAULT_LEARN_OPTIONS, parseCsvTable } from '../testing/data';
import { evaluateModel } from './model-evaluation';
import { readExamples } from './examples';
import { createExtensionEdits, learnExtension, crossValidateExtension } from './extension';

const RULE_TEXT = `# A comment that the extension must preserve
input Heat from 0 to 40
  Cold = trapezoid(0, 0, 5, 10)
  Hot  = trapezoid(30, 35, 40, 40)
input Soil one of Clay, Sand
output Action ordered Wait, Inspect, Irrigate
set conflict Action = highest

rule cold: if Heat is Cold then Action is Wait
rule hot: if Heat is Hot then Action is Irrigate
`;

const compileText = (text: string) => compile(readRuleBase(text).base!);

async function generateExamples(
  getTarget: (heat: number, soil: string) => string | number,
  text = RULE_TEXT,
) {
  const random = createSeededRandom(1);
  const lines = Array.from({ length: 200 }, () => {
    const [heat, soil] = [Math.round(400 * random()) / 10, random() < 0.5 ? 'Clay' : 'Sand'];
    return `${heat},${soil},${getTarget(heat, soil)}`;
  });
  const model = compileText(text);
  return { model, ...readExamples(model, await parseCsvTable(['Heat,Soil,Action', ...lines].join('\n'))) };
}

test('scores each rule, and reports the skipped rows', async () => {
  const model = compileText(RULE_TEXT);
  const table = await parseCsvTable(
    'Heat,Action\n2,Wait\n8,Wait\n9,Inspect\n38,Irrigate\n12,Wait\nwarm,Wait\n3,Sleep\n4,',
  );
  const { examples, notes } = readExamples(model, table);
  const { score, evidence, interpolated } = evaluateModel(model, examples);
  expect(evidence).toEqual([
    { rule: 0, fires: 3, support: 3, accuracy: 2 / 3 },
    { rule: 1, fires: 1, support: 1, accuracy: 1 },
  ]);
  expect([getScoreError(score), interpolated]).toEqual([expect.closeTo(0.2), 0.2]);
  expect(notes.map(({ severity, line }) => [severity, line])).toEqual([
    ['error', 7],
    ['error', 8],
    ['warning', 9],
  ]);
});

test('rejects a table with no target column', async () => {
  const table = await parseCsvTable('Heat,Soil\n2,Clay');
  expect(() => readExamples(compileText(RULE_TEXT), table)).toThrow('The data has no column called Action');
});

test("new rules cover the gaps, and don't change conclusions where the expert's rules fire", async () => {
  // The rows contradict the expert's rules below 10, which must not affect the conclusions there.
  const { model, examples } = await generateExamples((heat, soil) =>
    heat < 10 || soil === 'Sand' ? 'Irrigate' : heat < 22 ? 'Wait' : 'Inspect',
  );
  const { rules } = learnExtension(model, examples, DEFAULT_LEARN_OPTIONS);
  const text = applyEdits(RULE_TEXT, createExtensionEdits(RULE_TEXT, rules));
  expect(text.startsWith(RULE_TEXT.trimEnd())).toBe(true);

  const extended = compileText(text);
  const inferAction = (heat: number, soil: number) => extended.conclude([heat, soil])[0];
  for (const soil of [0, 1]) {
    for (const heat of [0, 5, 9.99, 30.01, 40]) {
      const { value, status, rules } = model.conclude([heat, soil])[0];
      expect(inferAction(heat, soil)).toMatchObject({ value, status, rules });
    }
  }
  expect([inferAction(12, 1), inferAction(14, 0), inferAction(28, 0)]).toMatchObject(
    [2, 0, 1].map((value) => ({ value, status: 'matched' })),
  );
  expect(getScoreError(crossValidateExtension(model, examples, DEFAULT_LEARN_OPTIONS).score)).toBeLessThan(
    getScoreError(evaluateModel(model, examples).score) - 0.2,
  );
});

test('gap rows with the same target get one bounding rule', async () => {
  const { model, examples } = await generateExamples((heat) =>
    heat < 10 ? 'Wait' : heat > 30 ? 'Irrigate' : 'Inspect',
  );
  const { rules } = learnExtension(model, examples, DEFAULT_LEARN_OPTIONS);
  expect(applyEdits(RULE_TEXT, createExtensionEdits(RULE_TEXT, rules))).toContain(
    'if Heat >= 10 and Heat <= 30 then Action is Inspect priority -1',
  );
});

test('extends a numeric output, and adds nothing where there is no gap', async () => {
  const numericRuleText =
    'input Heat from 0 to 40 input Soil one of Clay, Sand output Action from 0 to 50 if Heat < 10 then Action = 0';
  const { model, examples } = await generateExamples(
    (heat, soil) => (heat < 10 ? 0 : soil === 'Sand' ? 40 : 20),
    numericRuleText,
  );
  const text = applyEdits(
    numericRuleText,
    createExtensionEdits(numericRuleText, learnExtension(model, examples, DEFAULT_LEARN_OPTIONS).rules),
  );
  const extended = compileText(text);
  expect([0, 1].map((soil) => extended.conclude([25, soil])[0].value)).toEqual(
    [20, 40].map((value) => expect.closeTo(value, 0)),
  );
  expect(learnExtension(extended, examples, DEFAULT_LEARN_OPTIONS)).toMatchObject({
    gapRowCount: 0,
    rules: [],
  });
});

const WEAK_MATCH_RULE_TEXT = `input Heat from 0 to 40  Cold = trapezoid(0, 0, 5, 15)  Hot = trapezoid(25, 35, 40, 40)
input Wind from 0 to 10
output Action from 0 to 50
if Heat is Cold then Action = 0
if Heat is Hot and Wind >= 0 then Action = 40
`;

test('a weak match counts as interpolated, even with a clamped input, but is no gap', async () => {
  // Two rows each: a full match, a weak match (the second with Wind out of range), and a gap.
  const table = await parseCsvTable('Heat,Wind,Action\n2,1,0\n38,1,40\n13,1,5\n27,99,35\n18,1,45\n22,1,45');
  const evaluateText = (text: string) => {
    const model = compileText(text);
    const { examples } = readExamples(model, table);
    const { gapRowCount, changedRowCount } = learnExtension(model, examples, DEFAULT_LEARN_OPTIONS);
    return { interpolated: evaluateModel(model, examples).interpolated, gapRowCount, changedRowCount };
  };
  expect(evaluateText(WEAK_MATCH_RULE_TEXT)).toEqual({
    interpolated: 4 / 6,
    gapRowCount: 2,
    changedRowCount: 2,
  });
  expect(evaluateText(`${WEAK_MATCH_RULE_TEXT}set match = 0`)).toEqual({
    interpolated: 2 / 6,
    gapRowCount: 2,
    changedRowCount: 0,
  });
});
