import { describe, expect, it } from 'vitest';
import { setSetting } from './edits/settings';
import { setTermShape } from './edits/terms';
import { applyEdits } from './edits/text-edits';
import { readRuleBase } from './read';
import { formatDocument } from './services/format';
import { DECLARATIONS, HEAT, parseWithoutSources, WATER } from './testing/texts';

const RULES = `${DECLARATIONS}if Heat is Hot then Water is Plenty and Action is Irrigate\n`;
const AWAY_FROM_MILD = 'expect Water rises with Heat away from Mild';

/** Returns the severity, the underlined text and the message of each problem in `RULES` plus `statements`. */
function getProblems(statements: string) {
  const text = RULES + statements;
  return readRuleBase(text).problems.map(({ severity, start, end, message }) => [
    severity,
    text.slice(start, end),
    message,
  ]);
}

describe('a declared direction', () => {
  it.each([
    ['expect Water rises with Heat away from Mlid', 'Mlid', 'Did you mean Mild?'],
    ['expect Water rises with Heat away from Dry', 'Dry', 'Heat has no term named “Dry”'],
    ['expect Water rises with Heat away from 20', '20', 'use Cool, Mild or Hot'],
    ['expect Water rises with Heat away Mild', 'Mild', '“from”'],
    ['expect Water rises with Soil away from Loam', 'Soil', 'no order'],
  ])('%j has a located error', (statement, underlinedText, message) => {
    expect(getProblems(statement)).toEqual([['error', underlinedText, expect.stringContaining(message)]]);
  });

  it.each([
    'expect Water falls with Heat away from Mild',
    'expect Water rises with Heat away from Cool',
    'expect Water rises with Heat',
  ])('%j is read with a warning after a different one for the same pair', (statement) => {
    expect(getProblems(`${AWAY_FROM_MILD}\n${statement}`)).toEqual([
      ['warning', statement, expect.stringContaining(`contradicts line 14: ${AWAY_FROM_MILD}.`)],
    ]);
  });

  it('has no warning if it is repeated, or is for another input', () => {
    expect(getProblems(`${AWAY_FROM_MILD} ${AWAY_FROM_MILD} expect Water falls with Moisture`)).toEqual([]);
  });

  it('keeps its term when `terms` is expanded to reshape that term', () => {
    const text = RULES + AWAY_FROM_MILD;
    const edits = setTermShape(text, HEAT, 1, { kind: 'triangle', parameters: [10, 18, 30] });
    expect(parseWithoutSources(applyEdits(text, edits)).directions).toEqual([
      { output: WATER, input: HEAT, trend: 'rises', awayFrom: 1 },
    ]);
  });

  it('is formatted with lower-case keywords', () => {
    expect(formatDocument('EXPECT Water  RISES With Away AWAY  From From')).toBe(
      'expect Water rises with Away away from From\n',
    );
  });
});

describe('`match` and `closest`', () => {
  it.each([
    ['set match = 1.5', '1.5', 'a number from 0 to 1'],
    ['set match Heat = 0.5', 'Heat', 'is set for an output'],
  ])('%j has a located error', (statement, underlinedText, message) => {
    expect(getProblems(statement)).toEqual([['error', underlinedText, expect.stringContaining(message)]]);
  });

  it.each([
    ['set match = 0.3', 'set interpolation = directed', '“interpolation” is directed, not continuous.'],
    ['set match Action = 0.3', '', 'Action is a label'],
    ['set match Water = 0.3', 'otherwise Water is Little', 'Water has an “otherwise”.'],
    ['set match = 0.3', 'set match Water = 0.7', 'Water has its own “match” and Action is a label'],
    [
      'set closest = 3',
      `${AWAY_FROM_MILD} otherwise Action is Wait`,
      'the declared directions select the rules for Water and Action has an “otherwise”.',
    ],
  ])('%j has no effect with %j', (setting, context, reason) => {
    expect(getProblems(`${setting}\n${context}`)).toEqual([
      ['warning', setting, expect.stringContaining(`has no effect, because ${reason}`)],
    ]);
  });

  it.each([
    'set match = 0.3',
    'set match = 0 set interpolation = directed',
    `set closest = 3 ${AWAY_FROM_MILD}`,
    `set closest = 3 ${AWAY_FROM_MILD} otherwise Action is Wait set interpolation = directed`,
    'set closest = 3 expect Water falls with Moisture otherwise Action is Wait',
  ])('has no warning in %j', (statements) => expect(getProblems(statements)).toEqual([]));

  it('`match` is set for one output by an edit', () => {
    const text = applyEdits(RULES, setSetting(RULES, 'match', 0.25, WATER));
    expect(parseWithoutSources(text).settings.byOutput).toEqual({ [WATER]: { match: 0.25 } });
  });
});
