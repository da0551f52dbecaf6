import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { getSuggestedLine } from '../finding';
import { applyQuickFix, getFindingsByCode } from '../testing/rule-bases';

const DECLARATIONS = `input X from 0 to 40 terms X0, X1, X2, X3, X4
input Y from 0 to 20 terms Y0, Y1, Y2
output Z from 0 to 100
`;

/** A rule's term index on X, on Y (`null` if it doesn't test Y), and its consequent. */
type GridRule = readonly [x: number, y: number | null, z: number];

function createGridText(rules: readonly GridRule[], ...lines: string[]): string {
  const ruleLines = rules.map(
    ([x, y, z], index) => `rule r${index}: if X is X${x}${y === null ? '' : ` and Y is Y${y}`} then Z = ${z}`,
  );
  return DECLARATIONS + [...ruleLines, ...lines].join('\n');
}

function createLineText(values: readonly number[], ...lines: string[]): string {
  return createGridText(
    values.map((z, x) => [x, null, z]),
    ...lines,
  );
}

function getSuggestedLines(text: string) {
  return getFindingsByCode(text, 'suggested-direction').map(getSuggestedLine);
}

describe('suggested directions', () => {
  it.each([
    [[10, 20, 30], ['expect Z rises with X']],
    [[90, 90, 50, 20, 20], ['expect Z falls with X']],
    [[80, 40, 10, 30, 90], ['expect Z rises with X away from X2']],
    [[10, 90, 50, 20], ['expect Z falls with X away from X1']],
    [[10, 90], []],
    [[90, 10, 90], []],
    [[50, 50, 50, 50], []],
    [[10, 30, 20, 40, 50], []],
  ])('for the consequents %j are %j', (values, expected) => {
    expect(getSuggestedLines(createLineText(values))).toEqual(expected);
  });

  it('count the pairs, and are declared by an edit that ends the suggestion', () => {
    const text = `${createLineText([10, 20, 30, 40])}  # the last\n`;
    const [finding] = getFindingsByCode(text, 'suggested-direction');
    expect(finding.message).toBe(
      'Z rises with X in 6 pairs of rules, such as rules r0 and r3, and no pair contradicts that.',
    );
    const editedText = applyQuickFix(text, finding.remedies[0]);
    expect(editedText).toBe(`${text}\nexpect Z rises with X\n`);
    expect(getSuggestedLines(editedText)).toEqual([]);
    expect(getFindingsByCode(editedText, 'direction')).toEqual([]);
  });

  it('take no evidence from rules that also differ on another input, unless its declaration works against them', () => {
    const rules: GridRule[] = [
      [0, 0, 10],
      [1, 1, 20],
      [2, 2, 30],
    ];
    expect(getSuggestedLines(createGridText(rules))).toEqual([]);
    expect(getSuggestedLines(createGridText(rules, 'expect Z rises with Y'))).toEqual([]);
    expect(getSuggestedLines(createGridText(rules, 'expect Z falls with Y'))).toEqual([
      'expect Z rises with X',
    ]);
  });

  it('omit the second of two that the rules contradict only together', () => {
    const rules: GridRule[] = [
      [1, 0, 50],
      [2, 0, 60],
      [3, 0, 70],
      [0, 0, 10],
      [0, 1, 20],
      [0, 2, 30],
    ];
    expect(getSuggestedLines(createGridText(rules))).toEqual([
      'expect Z rises with X',
      'expect Z rises with Y',
    ]);
    expect(getSuggestedLines(createGridText([...rules, [4, 1, 40]]))).toEqual(['expect Z rises with X']);
  });

  it.each(['if Y is Y2 then Z = 90', 'if Y is Y2 and X is X4 then Z = 90 - 2 * X', 'otherwise Z = 0'])(
    'are withheld after %j',
    (line) => {
      expect(getSuggestedLines(createLineText([30, 20, 10], line))).toEqual([]);
    },
  );

  it('compare ordered labels and adjacent comparisons', () => {
    const text = `input Age from 0 to 100 output Risk ordered Low, Medium, High
      if Age < 40 then Risk is Low  if Age >= 40 and Age < 70 then Risk is Medium  if Age >= 70 then Risk is High`;
    expect(getSuggestedLines(text)).toEqual(['expect Risk rises with Age']);
  });
});

describe('rules that contradict a declaration', () => {
  it('are named, with an observation for each', () => {
    expect(
      getFindingsByCode(createLineText([10, 60, 40, 90], 'expect Z rises with X'), 'direction'),
    ).toMatchObject([
      {
        severity: 'warning',
        ruleNames: ['r1', 'r2'],
        source: { line: 8 },
        observations: [
          [10, 10, null],
          [20, 10, null],
        ],
        message:
          'Z should rise with X. Rules r1 and r2 contradict that: it is 60 at X = 10, where rule r1 holds, ' +
          'but 40 at X = 20, where rule r2 holds. Correct one of them, or the “expect” line.',
      },
    ]);
  });

  it('are compared only on one side of an `away from` term', () => {
    const declaration = 'expect Z rises with X away from X2';
    expect(getFindingsByCode(createLineText([90, 70, 10, 20, 30], declaration), 'direction')).toEqual([]);
    expect(getFindingsByCode(createLineText([60, 70, 10, 20, 30], declaration), 'direction')).toMatchObject([
      { ruleNames: ['r0', 'r1'], message: expect.stringContaining('Z should rise with X away from X2.') },
    ]);
  });

  it('are not reported if a rule of higher priority overrules one of them there', () => {
    const text = `input X ordered A, B input W one of P, Q output Z from 0 to 100
      if X is A and W is P then Z = 50  if X is B then Z = 20  if X is B and W is P then Z = 90 priority 1
      if X is A and W is Q then Z = 10  expect Z rises with X`;
    expect(getFindingsByCode(text, 'direction')).toEqual([]);
  });

  it('are found exactly where a comparison of all pairs finds some, also across two inputs', async () => {
    const rule = fc.tuple(fc.nat(4), fc.nat(2), fc.constantFrom(10, 50, 90));
    const rules = fc.uniqueArray(rule, { minLength: 2, maxLength: 5, selector: ([x, y]) => `${x} ${y}` });
    const isAbove = ([x, y]: GridRule, [otherX, otherY]: GridRule): boolean =>
      (otherX === 2 || (otherX < 2 ? x <= otherX : x >= otherX)) && Number(y) <= Number(otherY);
    const isContradiction = (a: GridRule, b: GridRule): boolean => isAbove(a, b) && a[2] < b[2];
    await fc.assert(
      fc.property(rules, (gridRules) => {
        const text = createGridText(gridRules, 'expect Z rises with X away from X2', 'expect Z falls with Y');
        const pairs = getFindingsByCode(text, 'direction')
          .filter(({ message }) => message.includes('contradict that'))
          .map((finding) => finding.rules.map((index) => gridRules[index]));
        expect(pairs.length > 0).toBe(gridRules.some((a) => gridRules.some((b) => isContradiction(a, b))));
        for (const [a, b] of pairs) expect(isContradiction(a, b) || isContradiction(b, a)).toBe(true);
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});

describe('reversals', () => {
  it('are attributed to firing, even in narrow ranges of three other inputs', () => {
    const otherInputs = ['P', 'Q', 'R'].map((name) => `input ${name} from 0 to 100`).join(' ');
    const reversalRule =
      'rule dip: if X > 7.1 and X < 7.2 and P > 99 and Q < 1 and R > 50 and R < 51 then Z = 10 priority 1';
    const text = createLineText([10, 90], otherInputs, reversalRule, 'expect Z rises with X');
    expect(getFindingsByCode(text, 'direction')).toMatchObject([
      {
        severity: 'warning',
        ruleNames: expect.arrayContaining(['dip']),
        message: expect.stringContaining('This comes from how the rules fire'),
      },
    ]);
  });

  it('are attributed to “otherwise”, with ordered labels in their declared order', () => {
    const text = `input Response ordered Alert, Voice, Pain output Priority ordered Green, Yellow, Red
      if Response is Voice then Priority is Red otherwise Priority is Green expect Priority rises with Response`;
    expect(getFindingsByCode(text, 'direction')[0].message).toMatch(
      /falls from Red to Green as Response goes from Voice to Pain.*This comes from “otherwise”/,
    );
  });

  it('are found below an `away from` term', () => {
    const text = `input X ordered A, B, C, D output Z from 0 to 100
      if X is B or X is D then Z = 80 otherwise Z = 10 expect Z rises with X away from C`;
    expect(getFindingsByCode(text, 'direction')[0].message).toContain(
      'Z should rise with X away from C, but on the way towards that term it rises from 10 to 80 as X goes from A to B.',
    );
  });

  it('are attributed to `directed`, with an offer of `continuous`', () => {
    const rules: GridRule[] = [
      [0, 0, 50],
      [2, 2, 10],
      [4, 0, 60],
    ];
    const text = createGridText(rules, 'set interpolation = directed', 'expect Z rises with X');
    expect(getFindingsByCode(text, 'direction')).toMatchObject([
      {
        severity: 'warning',
        message: expect.stringContaining('This comes from the “directed” method'),
        remedies: [{ kind: 'use-continuous' }],
      },
    ]);
  });

  it('are only a note where `continuous` passes from a fired value to an interpolated one', () => {
    const text = `input X from 0 to 10 Low = trapezoid(0, 0, 2, 4) High = trapezoid(8, 9, 10, 10)
      input Y from 0 to 10 Low = trapezoid(0, 0, 1, 4) High = trapezoid(6, 9, 10, 10)  output Z from 0 to 100
      if X is Low and Y is High then Z = 89  if X is High and Y is High then Z = 90
      if X is Low and Y is Low then Z = 10  if X is High and Y is Low then Z = 11
      expect Z rises with X  expect Z rises with Y`;
    expect(getFindingsByCode(text, 'direction')[0]).toMatchObject({
      severity: 'info',
      message: expect.stringContaining('This comes from the method, where it passes between'),
    });
  });

  it('are attributed to the earlier output that they come through', () => {
    const text = createLineText(
      [90, 10],
      'output Cost from 0 to 10',
      'if Z < 50 then Cost = 1 if Z >= 50 then Cost = 9',
      'expect Cost rises with X',
    );
    expect(getFindingsByCode(text, 'direction')[0].message).toContain('The change comes through Z');
  });
});
