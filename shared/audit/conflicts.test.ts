import { describe, expect, it } from 'vitest';
import { applyEdits } from '../language/edits/text-edits';
import { computeAuditOverview } from './audit';
import { getQuickFixEdits } from './quick-fixes';
import { getFindingsByCode, compileAuditModel } from './testing/rule-bases';

const DECLARATIONS = `input X from 0 to 10 terms Low, Middle, High
input Y from 0 to 10 terms Low, High
output Dose from 0 to 100 terms None, Some, Half, Much, All
output Alarm ordered Green, Yellow, Red
`;
const getConflicts = (rules: string) => getFindingsByCode(DECLARATIONS + rules, 'conflict');
const CONFLICTING_RULES =
  'rule a: if X is Low then Alarm is Green\nrule b: if Y is High and X < 3 then Alarm is Red';

describe('conflicts', () => {
  it('reports both rules, the later line and a witness at which both hold fully', () => {
    expect(getConflicts(CONFLICTING_RULES)).toMatchObject([
      {
        ruleNames: ['a', 'b'],
        severity: 'warning',
        source: { line: 6 },
        observations: [[0, 10, null, null]],
      },
    ]);
    expect(getConflicts(CONFLICTING_RULES)[0].message).toContain(
      'Alarm (Green against Red), and both hold at X = 0, Y = 10',
    );
  });

  it('offers priority to the more specific rule first, which resolves the conflict', () => {
    const text = DECLARATIONS + CONFLICTING_RULES;
    const [quickFix] = getConflicts(CONFLICTING_RULES)[0].remedies;
    const fixedText = applyEdits(text, getQuickFixEdits(text, compileAuditModel(text), quickFix));
    expect(fixedText).toBe(`${text} priority 1`);
    expect(getFindingsByCode(fixedText, 'conflict')).toEqual([]);
  });

  it.each([
    ['adjacent terms that overlap', 'if X is Low then Dose is None if X is Middle then Dose is All'],
    ['close conclusions', 'if X is Low then Dose is Some if Y is Low then Dose is Half'],
    ['a hedge that sharpens a rule', 'if X is Low then Dose is Some if X is very Low then Dose is None'],
    [
      'one antecedent with different weights',
      'if X is Low then Dose is Some if X is Low then Dose is Half with 0.3',
    ],
    ['one number written two ways', 'if X is Low then Dose is Half if X is Low then Dose = 50'],
    ['a conflict resolved by set conflict', `set conflict Alarm = highest ${CONFLICTING_RULES}`],
    [
      'a conflict that a third rule always overrules',
      `${CONFLICTING_RULES} if Y > 9 then Alarm is Yellow priority 1`,
    ],
    ['a rule with weight 0', `${CONFLICTING_RULES} with 0`],
    ['adjacent, disjoint comparisons', 'if X < 5 then Alarm is Green if X >= 5 then Alarm is Red'],
    [
      'consequents under the sum defuzzifier',
      'set defuzzifier = sum if X is Low then Dose = 0 if Y is Low then Dose = 90',
    ],
  ])('reports no conflict for %s', (_, rules) => {
    expect(getConflicts(rules)).toEqual([]);
  });

  it.each([
    ['a single shared value', 'if X <= 5 then Alarm is Green if X >= 5 then Alarm is Red', [5, 5]],
    ['far-apart terms', 'if X is Low then Dose is None if Y is Low then Dose is All', [0, 0]],
    [
      'formulas that agree only in the middle',
      'if X is Low then Dose = 10 * Y if X < 1 then Dose = 100 - 10 * Y',
      [0, 10],
    ],
    [
      'close terms with identical antecedents',
      'if X is Low and Y is High then Dose is Some if Y is High and X is Low then Dose is Half',
      [0, 10],
    ],
    [
      'close numbers with identical antecedents',
      'if X is Low and Y is Low then Dose = 10 if X is Low and Y is Low then Dose = 12',
      [0, 0],
    ],
    ['a term and its negation', 'if X is Low then Dose is All if Y is Low then Dose is not All', [0, 0]],
    ['an unknown input', 'if X is unknown then Alarm is Yellow if Y is High then Alarm is Red', [null, 10]],
  ])('finds %s', (_, rules, expectedWitness) => {
    expect(getConflicts(rules).map(({ observations }) => observations[0].slice(0, 2))).toEqual([
      expectedWitness,
    ]);
  });

  it('reports labels resolved by weight as info, and numeric consequents as a warning', () => {
    expect(getConflicts(`${CONFLICTING_RULES} with 0.8`)).toMatchObject([
      { severity: 'info', message: expect.stringContaining('Green, by weight') },
    ]);
    expect(
      computeAuditOverview(compileAuditModel(`${DECLARATIONS}${CONFLICTING_RULES} with 0.8`)).conflictCount,
    ).toBe(0);
    expect(getConflicts('if X is Low then Dose is None if Y is Low then Dose is All with 0.8')).toMatchObject(
      [{ severity: 'warning' }],
    );
  });

  it('treats the peak of a smooth term as full membership', () => {
    const text = `input X from 0 to 10 Big = sigmoid(5, 1) Mid = gaussian(5, 2) output Z one of A, B
      rule a: if X is Big then Z is A  rule b: if X > 8 then Z is B  rule c: if X is Mid then Z is B`;
    expect(getFindingsByCode(text, 'conflict').map(({ ruleNames }) => ruleNames)).toEqual([['a', 'b']]);
  });

  it('reports a pair once, for all its outputs', () => {
    const conflicts = getConflicts(
      'if X is Low then Dose is None and Alarm is Green\nif Y is Low then Dose is All and Alarm is Red',
    );
    expect(conflicts).toHaveLength(1);
    expect(conflicts[0].message).toMatch(/^The rules on lines 5 and 6 disagree on Dose .* and Alarm /);
  });

  it('finds input witnesses for chained rules, and omits unreachable conflicts', () => {
    const chain = `output Call one of Nurse, Doctor
      if X > 9.9 then Alarm is Red  otherwise Alarm is Green
      rule a: if Alarm is Red then Call is Doctor  rule b: if Y is High then Call is Nurse
      rule c: if Alarm is Yellow then Call is Doctor`;
    const conflicts = getConflicts(chain);
    expect(conflicts.map(({ ruleNames }) => ruleNames)).toEqual([['a', 'b']]);
    expect(conflicts[0].observations[0][0]).toBeGreaterThan(9.9);
  });

  it('flags the conflict count as truncated at the limit', () => {
    const rules = Array.from(
      { length: 40 },
      (_, index) => `if X > ${index / 10} then Alarm is ${index % 2 ? 'Red' : 'Green'}`,
    );
    expect(computeAuditOverview(compileAuditModel(DECLARATIONS + rules.join('\n')))).toMatchObject({
      conflictCount: 200,
      conflictsTruncated: true,
    });
  });
});
