import { describe, expect, it } from 'vitest';
import { readRuleBase } from './read';
import {
  ACTION,
  DECLARATIONS,
  HEAT,
  IRRIGATION,
  parseWithoutSources,
  MOISTURE,
  SOIL,
  STRESS,
  WATER,
} from './testing/texts';

const parseConditionText = (text: string) =>
  parseWithoutSources(`${DECLARATIONS} if ${text} then Action is Wait`).rules[0].condition;
const createIsCondition = (variable: number, term: number) => ({ kind: 'is', variable, term });
const [dry, hot, clay] = [
  createIsCondition(MOISTURE, 0),
  createIsCondition(HEAT, 2),
  createIsCondition(SOIL, 0),
];

describe('reading', () => {
  it('reads every kind of statement', () => {
    const ruleBase = parseWithoutSources(IRRIGATION);
    expect(ruleBase.title).toBe('Irrigation');
    expect(ruleBase.variables[HEAT].terms.map(({ shape }) => shape.parameters)).toEqual([
      [-5, -5, 20],
      [-5, 20, 45],
      [20, 45, 45],
    ]);
    expect(ruleBase.variables[STRESS]).toMatchObject({ scale: 'ordered', min: 0, max: 2 });
    expect(ruleBase.rules[0]).toMatchObject({
      name: 'drought',
      weight: 1,
      priority: 0,
      because: 'Field handbook, table 4',
    });
    expect(ruleBase.rules[1]).toMatchObject({ weight: 0.8, priority: 2 });
    expect(ruleBase.rules[2].consequents).toEqual([
      { kind: 'formula', output: WATER, formula: { constant: 4, parts: [{ variable: HEAT, factor: 0.5 }] } },
    ]);
    expect(ruleBase.otherwise).toEqual([{ kind: 'term', output: ACTION, term: 2 }]);
    expect(ruleBase.cases[0].given).toEqual([
      { kind: 'triangle', parameters: [7, 8, 9] },
      { kind: 'interval', parameters: [40, 41] },
      1,
      null,
      null,
      null,
    ]);
    expect(ruleBase.cases[0].expectations).toEqual([
      { kind: 'term', output: ACTION, term: 1 },
      { kind: 'value', output: WATER, value: 35, within: 3 },
      { kind: 'status', output: WATER, status: 'matched' },
    ]);
    expect(ruleBase.directions).toEqual([{ output: WATER, input: MOISTURE, trend: 'falls' }]);
    expect(ruleBase.networks).toEqual([
      {
        output: WATER,
        inputs: [HEAT, MOISTURE],
        bias: 1,
        nodes: [{ gain: 2, bias: -1, weights: [0.5, -0.25] }],
      },
    ]);
    expect(ruleBase.settings.closest).toBe(3);
  });

  it('applies operator precedence: not, then and, then or', () => {
    expect(parseConditionText('not Moisture is Dry and Heat is Hot or Soil is Clay')).toEqual({
      kind: 'or',
      operands: [{ kind: 'and', operands: [{ kind: 'not', operand: dry }, hot] }, clay],
    });
    expect(parseConditionText('Heat is not very Hot')).toEqual({
      kind: 'not',
      operand: { kind: 'hedge', hedge: 'very', operand: hot },
    });
  });

  it('normalises a formula to a constant and coefficients', () => {
    const [{ consequents }] = parseWithoutSources(
      `${DECLARATIONS} if Heat > 0 then Water = -Heat / 4 + 2 × 3 − Moisture * 2 - 1`,
    ).rules;
    expect(consequents[0]).toMatchObject({
      formula: {
        constant: 5,
        parts: [
          { variable: HEAT, factor: -0.25 },
          { variable: MOISTURE, factor: -2 },
        ],
      },
    });
  });

  it('accepts statements in any order, and keywords as names', () => {
    const ruleBase = parseWithoutSources(`
      if Case is None and Weight is Very then Priority is Status priority 1
      input Weight from 0 to 1  Very = 0  Input = 1
      output Priority one of Status, Set  input Case ordered None, Rule
      case Case: given Case = Rule expect status of Priority is otherwise expect Priority is Status`);
    expect(ruleBase.rules[0]).toMatchObject({
      priority: 1,
      condition: { operands: [createIsCondition(2, 0), createIsCondition(0, 0)] },
    });
    expect(ruleBase.cases[0].expectations).toHaveLength(2);
  });

  it('resolves Unknown and numbers as labels if they are declared', () => {
    const { rules, cases } =
      parseWithoutSources(`input A one of Yes, Unknown  input Grade ordered 1, 2, 3  output Y one of Z
      if A is unknown or A is ? or Grade > 2 then Y is Z  case: given A = Unknown, Grade = 1`);
    expect(rules[0].condition).toMatchObject({
      operands: [createIsCondition(0, 1), { kind: 'unknown' }, { kind: 'compare', value: 1 }],
    });
    expect(cases[0].given).toEqual([1, 0, null]);
  });

  it.each<[string, (text: string) => string]>([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['a byte order mark', (text) => `\uFEFF${text}`],
    ['curly quotes', (text) => text.replace(/"(.*?)"/g, '“$1”')],
    ['German quotes', (text) => text.replace(/"(.*?)"/g, '„$1“')],
    ['single quotes', (text) => text.replace(/"(.*?)"/g, "'$1'")],
    ['one curly quote of each pair', (text) => text.replace(/"(.*?)"/g, '"$1”')],
    ['no-break and zero-width spaces', (text) => text.replaceAll(' is ', '\u00a0is\u200b\u202f')],
    ['minus signs and dashes', (text) => text.replace('-5', '−5').replace('-2.5', '–2.5')],
    ['other signs', (text) => text.replace('±', '+-').replace(' .. ', '…').replaceAll(':', '：')],
    [
      'capitals',
      (text) => text.replace(/\b(if|then|is|and|triangle|input)\b/g, (word) => word.toUpperCase()),
    ],
  ])('parses identically with %s', (_, transformText) => {
    const transformedText = transformText(IRRIGATION);
    expect(parseWithoutSources(transformedText)).toEqual(parseWithoutSources(IRRIGATION));
    expect(readRuleBase(transformedText).base!.rules.map(({ source }) => source!.line)).toEqual([18, 20, 22]);
  });

  it('matches names in any script, regardless of case or normalisation form', () => {
    const { rules, variables } =
      parseWithoutSources(`input Tempe\u0301rature from 0 to 9  input 湿度 one of 高, 低  output Οδός one of Straße
      if TEMPÉRATURE ≥ 3 and 湿度 is 低 then ΟΔΌΣ is STRASSE`);
    expect(variables[0].name).toBe('Température');
    expect(rules[0].condition).toMatchObject({
      operands: [{ comparison: '>=', variable: 0 }, createIsCondition(1, 1)],
    });
  });

  it('preserves escaped quotes, hashes and unescaped backslashes in strings', () => {
    expect(parseWithoutSources(`${DECLARATIONS} title "a \\"b\\" # “c” D:\\new"`).title).toBe(
      'a "b" # “c” D:\\new',
    );
  });

  it('warns if "not" before a term is ambiguous with a quoted name', () => {
    const { base, problems } = readRuleBase(
      'input W one of Windy, "Not windy" output Y one of Z if W is not windy then Y is Z',
    );
    expect(base).toBeDefined();
    expect(problems).toMatchObject([
      { severity: 'warning', fixes: [{ title: 'Change to W is "Not windy"' }] },
    ]);
  });
});
