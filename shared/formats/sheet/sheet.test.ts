import { describe, expect, it } from 'vitest';
import { printRuleBase } from '../../language/print';
import { DEFAULT_MATCH_THRESHOLD, getMatchThreshold } from '../../rule-base';
import { exportRuleBase } from '../export/export';
import {
  importAndCompile,
  importSampleFile,
  compileTestModel,
  captureInputError,
} from '../testing/import-helpers';

const importCsvRows = (...rows: string[]) => importAndCompile(rows.join('\n'), 'rules.csv');

describe('a manually written sheet', () => {
  it('gives a rule for each row, and a variable for each column', async () => {
    expect((await importSampleFile('fan.csv')).text).toBe(`input Heat ordered cold, hot

input Damp from 20 to 100
  "50 to 100" = interval(50, 100)

input Room one of Kitchen, Attic

output Speed from 2 to 8.5

rule calm: if Heat is cold and Damp < 50 then Speed = 2
  because "Barely needed"
rule close: if Heat is hot and Damp is "50 to 100" and (Room is Kitchen or Room is Attic)
  then Speed = 8.5 with 0.5
rule clammy: if Heat is not hot and Damp >= 50 then Speed = 3
`);
  });

  it('interpolates in a table of numbers, with decimal commas', async () => {
    expect((await importCsvRows('Load;Dose', '1,5;10', '3,5;20')).computeOutputValue(2)).toBeCloseTo(12.5, 4);
  });

  it('orders only labels that match a known scale', async () => {
    const { ruleBase } = await importCsvRows(
      'Risk,Soil,Action',
      'High,Clay,Stop',
      'very low,loam,Go',
      'MEDIUM,Loam,Go',
    );
    expect(ruleBase.variables.map(({ scale, terms }) => [scale, ...terms.map(({ name }) => name)])).toEqual([
      ['ordered', 'very low', 'MEDIUM', 'High'],
      ['nominal', 'Clay', 'loam'],
      ['nominal', 'Stop', 'Go'],
    ]);
  });

  it('treats Weight and Priority as variables unless they follow an output', async () => {
    const { text } = await importCsvRows('Weight,Age,Priority', 'low,old,Red', 'high,,Green');
    expect(text).toContain('if Weight is high then Priority is Green');
  });

  it('imports several outputs after "then", and a row with no conditions as the default', async () => {
    const { text } = await importCsvRows('A,then B,C', 'x,y,z', '-,w,');
    expect(text).toContain('if A is x then B is y and C is z\n\notherwise B is w');
  });

  it.each([
    [['A,B', 'low,x', '> 5,y'], /^3: A has a number on line 3 and the word "low" on line 2/],
    [['A,B', 'x,p', 'y,p or q'], /^3: A rule concludes one thing/],
    [['A,B', 'x,p', 'not x or y,q'], /^3: "not x or y" can be read in two ways/],
    [['A,B,with', 'x,p,1', 'y,q,7'], /^3: A rule's weight lies between 0 and 1, but this is 7/],
    [['A,B,definitions', 'lw,p,', ',,"input A ordered low, high"'], /^2: .*low/],
    [['A', 'x'], /^1: A sheet of rules needs a column for each input/],
  ])('rejects %j with its row number', async (rows, message) => {
    expect(await captureInputError(importCsvRows(...rows))).toMatch(message);
  });
});

describe.each(['csv', 'xlsx'] as const)('a rule base exported to %s', (format) => {
  const { ruleBase } = compileTestModel(
    `title "Round, trip"
    input Weight from -5 to 45 unit "°C" required  terms Cool, "not Cool", "5", "-"
    input "=cmd()" one of "Salt, coarse", "@x", any, "A or B"
    input Stress ordered None, Some, Severe
    output Water from 0 to 40  Little = triangle(0, 0, 10)  "7" = 30
    output Priority ordered Green, Red
    set conflict Priority = highest
    set match = 0.3
    set match Water = 0.7
    expect Water rises with Weight away from Cool
    rule "first one": if Weight is "5" and "=cmd()" is "Salt, coarse" then Water is "7" and Priority is Red with 0.8 priority 2 because "+1, so"
    if Weight is not Cool and "=cmd()" is any then Water = 7
    if Weight is "not Cool" and Stress is at least Some then Water = -4 + 0.5 * Weight
    if Weight > -1.234 and Weight <= 20 and (Stress is None or Stress is Severe) then Water is not Little
    if Weight is very Cool or "=cmd()" is "@x" then Water = Weight
    if Weight is "-" and Stress is unknown and Water is Little then Priority is Green
    otherwise Priority is Green
    case "c": given Weight = 3 expect Priority is Green`,
  );

  it('round-trips to the same rule base', async () => {
    const { content } = await exportRuleBase(ruleBase, format);
    const reimported = await importAndCompile(content, `a.${format}`);
    const getSortedFragments = (text: string) =>
      text
        .split(/\s+(?:and|if|then)\s|\n/)
        .map((fragment) => fragment.trim())
        .sort();
    expect(getSortedFragments(reimported.text)).toEqual(getSortedFragments(printRuleBase(ruleBase)));
    expect(reimported.ruleBase.settings).toEqual(ruleBase.settings);
    expect(reimported.ruleBase.directions).toMatchObject([
      { output: 3, input: 0, trend: 'rises', awayFrom: 0 },
    ]);
    expect(reimported.notes).toEqual([]);
    if (typeof content === 'string')
      expect(content, 'no cell that a spreadsheet would evaluate as a formula').not.toMatch(
        /(?:^|,)"?[=+@]/m,
      );
  });
});

it('a sheet follows the default `match`, and keeps the 0 that a stated operator implies', async () => {
  expect(getMatchThreshold((await importCsvRows('A,B', '1,2', '3,4')).ruleBase, 1)).toBe(
    DEFAULT_MATCH_THRESHOLD,
  );
  const { ruleBase } = compileTestModel(
    'input A from 0 to 1 output B from 0 to 1 set and = min if A > 0 then B = 1',
  );
  const { content } = await exportRuleBase(ruleBase, 'csv');
  expect(getMatchThreshold((await importAndCompile(content, 'a.csv')).ruleBase, 1)).toBe(0);
});
