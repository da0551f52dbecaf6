import { describe, expect, it } from 'vitest';
import { readRuleBase } from '../../../shared/language/read';
import { getRuleColumns, createRuleRow } from './rule-cells';

const DECLARATIONS = `input Heat from 0 to 40 terms Cool, Mild, Hot
input "Soil type" one of Clay, "Coarse sand"
output Water from 0 to 10 terms Little, Much
output Action one of Wait, Go
`;

function parseRuleRow(ruleText) {
  const ruleBase = readRuleBase(DECLARATIONS + ruleText).base;
  return createRuleRow(ruleBase, ruleBase.rules[0], getRuleColumns(ruleBase));
}

const getCellTexts = (ruleText) => parseRuleRow(ruleText).cells.map(({ text }) => text);

describe('createRuleRow', () => {
  it('puts the conditions and consequent of each variable in that variable’s cell', () => {
    expect(
      getCellTexts(
        'if ("Soil type" is Clay or "Soil type" is "Coarse sand") and Heat is not very Hot then Action is Go',
      ),
    ).toEqual(['not very Hot', 'Clay or Coarse sand', '', 'Go']);
    expect(getCellTexts('if Heat > 5 and Heat <= 9 then Water = 1 + 2 * Heat')).toEqual([
      '> 5 and <= 9',
      '',
      '1 + 2 * Heat',
      '',
    ]);
  });

  it('gives an output used in a condition both an `if` and a `then` column', () => {
    expect(getCellTexts('if Water is Much then Action is Go')).toEqual(['', '', 'Much', '', 'Go']);
  });

  it('marks the cells of an `or` across inputs as compound, and puts the weight and reason in the notes', () => {
    const row = parseRuleRow(
      'if Heat is Hot or "Soil type" is Clay then Action is Go with 0.5 because "Why not"',
    );
    expect(row.cells.map(({ isCompound }) => isCompound ?? false)).toEqual([true, true, false, false]);
    expect(row.notes).toBe('with 0.5 · Why not');
  });
});
