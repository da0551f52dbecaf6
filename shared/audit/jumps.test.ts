import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { applyQuickFix, getFindingsByCode, compileAuditModel } from './testing/rule-bases';

const OUTPUT = 'output Z from 0 to 100 Small = triangle(0, 10, 20) Large = triangle(80, 90, 100)\n';
const LOW_AND_HIGH_RULES = 'rule a: if X is Low then Z is Small rule b: if X is High then Z is Large';

describe('jumps', () => {
  it('reports crisp terms with two adjacent observations under directed', () => {
    const text = `set interpolation = directed ${OUTPUT} input X from 0 to 10 Low = interval(0, 3.7) High = trapezoid(3.7, 3.701, 10, 10) ${LOW_AND_HIGH_RULES}`;
    const [jump, ...otherJumps] = getFindingsByCode(text, 'jump');
    const [from, to] = jump.observations.map((observation) => observation[1] as number);
    expect(otherJumps).toEqual([]);
    expect(jump).toMatchObject({ severity: 'warning', ruleNames: ['a', 'b'] });
    expect(from <= 3.7 && to > 3.7 && to - from <= 0.01).toBe(true);
    expect(
      jump.observations.map((observation) => compileAuditModel(text).concludeOutput(0, observation).value),
    ).toEqual([expect.closeTo(10), expect.closeTo(90)]);
  });

  it.each([
    ['if X < 5 then Z is Small if X >= 5 then Z is Large', 'hard limit'],
    [`${LOW_AND_HIGH_RULES} priority 1`, 'higher priority'],
    ['if X is Low and X is High then Z is Small otherwise Z is Large', '“Otherwise”'],
    [`set defuzzifier = mom ${LOW_AND_HIGH_RULES}`, 'picks the strongest'],
  ])('reports an intentional jump as info: %s', (rules, cause) => {
    const terms = 'Low = trapezoid(0, 0, 4, 6) High = trapezoid(4, 6, 10, 10)';
    const [jump] = getFindingsByCode(`${OUTPUT} input X from 0 to 10 ${terms} ${rules}`, 'jump');
    expect(jump).toMatchObject({ severity: 'info', message: expect.stringContaining(cause) });
  });

  it.each([
    ['overlapping terms', 'from 0 to 10 terms Low, High'],
    ['a gap', 'from 0 to 10 Low = trapezoid(0, 0, 3, 4.5) High = trapezoid(5.5, 7, 10, 10)'],
    [
      'narrow terms in a wide range',
      'from 0 to 10000 Low = trapezoid(0, 1, 2, 4) High = trapezoid(2, 4, 10000, 10000)',
    ],
  ])('reports no jump across %s', (_, input) => {
    expect(getFindingsByCode(`${OUTPUT} input X ${input} ${LOW_AND_HIGH_RULES}`, 'jump')).toEqual([]);
  });

  it('reports crisp terms that meet once', () => {
    const text = `${OUTPUT} input X from 0 to 10 Low = interval(0, 3.7) High = interval(3.7, 10) ${LOW_AND_HIGH_RULES}`;
    expect(getFindingsByCode(text, 'jump')).toMatchObject([
      {
        severity: 'warning',
        ruleNames: ['a', 'b'],
        observations: [
          [null, expect.closeTo(3.7, 1)],
          [null, expect.closeTo(3.7, 1)],
        ],
      },
    ]);
  });

  it('reports no jump on a steep ramp', () => {
    const terms = 'Low = trapezoid(0, 0, 3.7, 3.701) High = trapezoid(3.7, 3.701, 10, 10)';
    expect(
      getFindingsByCode(`${OUTPUT} input X from 0 to 10 ${terms} ${LOW_AND_HIGH_RULES}`, 'jump'),
    ).toEqual([]);
  });

  it('names `match` if it makes the rules jump where they hardly hold', () => {
    const text = `${OUTPUT} input X from 0 to 10 Low = triangle(0, 0, 5) High = triangle(5, 10, 10) ${LOW_AND_HIGH_RULES}`;
    expect(getFindingsByCode(`${text} set match = 0`, 'jump')).toMatchObject([
      { severity: 'info', message: expect.stringContaining('“set match = 0.5”') },
    ]);
    expect(getFindingsByCode(`${text} set match = 0.5`, 'jump')).toEqual([]);
  });

  it.each([
    ['directed', 'Low = triangle(0, 0, 5.001) High = triangle(4.999, 10, 10)'],
    ['directed', 'terms Low, Middle, High'],
    ['published', 'Low = triangle(0, 1, 4) High = triangle(6, 9, 10)'],
  ])('attributes a jump to %s, and offers continuous, with %s', (method, terms) => {
    const text = `set interpolation = ${method}\n${OUTPUT} input X from 0 to 10 ${terms} ${LOW_AND_HIGH_RULES}`;
    const [jump] = getFindingsByCode(text, 'jump');
    expect(jump).toMatchObject({
      severity: 'info',
      message: expect.stringContaining(`The “${method}” method causes this, not the rules.`),
    });
    const fixedText = applyQuickFix(text, jump.remedies[0]);
    expect(fixedText).toBe(text.replace(method, 'continuous'));
    expect(getFindingsByCode(fixedText, 'jump')).toEqual([]);
  });

  it('does not offer continuous for a jump that it has too', () => {
    const text = `set interpolation = directed ${OUTPUT} input X from 0 to 10 input Y from 0 to 10 terms A, B, C
      if X < 5 and Y is A then Z is Small  if X < 5 and Y is C then Z = 20
      if X >= 5 and Y is A then Z is Large  if X >= 5 and Y is C then Z = 80`;
    expect(getFindingsByCode(text, 'jump')[0]).toMatchObject({
      message: expect.stringContaining('hard limit'),
      remedies: [],
    });
  });

  it('attributes a jump to the earlier output that has it', () => {
    const text = `${OUTPUT} input X from 0 to 10 Low = interval(0, 5) High = interval(5, 10) ${LOW_AND_HIGH_RULES}
      output Cost from 0 to 10 if Z is Small then Cost = 1 if Z is Large then Cost = 9`;
    expect(getFindingsByCode(text, 'jump').at(-1)).toMatchObject({
      severity: 'info',
      message: expect.stringMatching(/^Cost jumps .*An earlier output/),
    });
  });

  it.each(['irrigation', 'pump-wear'])('finds no jump in the %s example, where directed has some', (name) => {
    const text = readFileSync(new URL(`../../examples/${name}.frb`, import.meta.url), 'utf8');
    expect(getFindingsByCode(text, 'jump').map(({ message }) => message)).toEqual([]);
    expect(getFindingsByCode(`${text}\nset interpolation = directed`, 'jump')).not.toEqual([]);
  });

  it('reports no jump if fired rules skip a label of an ordered output', () => {
    const text =
      'input X from 0 to 10 output Z ordered Green, Yellow, Red if X < 5 then Z is Red if X >= 5 then Z is Green';
    expect(getFindingsByCode(text, 'jump')).toEqual([]);
  });
});
