import { describe, expect, it } from 'vitest';
import { STATUSES } from '../rule-base';
import { audit } from './audit';
import { getCellValue, computeConclusionMap } from './conclusion-map';
import { getFindingsByCode, compileAuditModel } from './testing/rule-bases';

/**
 * Returns rule text with one narrow rule at each of X = 10, 20, …, concluding the corresponding element of
 * `values`.
 */
function createEvenlySpacedRules(values: number[]) {
  const terms = values.map(
    (_, index) => `T${index} = triangle(${10 * index + 8}, ${10 * index + 10}, ${10 * index + 12})`,
  );
  const rules = values.map((value, index) => `rule r${index}: if X is T${index} then Z = ${value}`);
  return `input X from 0 to 200 ${terms.join(' ')} output Z from 0 to 100\n${rules.join('\n')}`;
}

describe('leave-one-out validation', () => {
  it('recovers the interior rules of a linear function, but not the two end rules', () => {
    const [recovery] = audit(compileAuditModel(createEvenlySpacedRules([10, 30, 50, 70, 90]))).recovery;
    expect(recovery).toMatchObject({
      interpolated: 5,
      recovered: 3,
      sampled: false,
      meanError: expect.closeTo(40 / 5, 3),
    });
    expect(
      recovery.trials
        .filter(({ outcome }) => outcome === 'beyond')
        .map(({ rule }) => rule)
        .sort(),
    ).toEqual([0, 4]);
    expect(getFindingsByCode(createEvenlySpacedRules([10, 30, 50, 70, 90]), 'odd-rule')).toEqual([]);
  });

  it('reports the outlier rule', () => {
    const [finding] = getFindingsByCode(
      createEvenlySpacedRules([10, 15, 20, 25, 95, 35, 40, 45, 50]),
      'odd-rule',
    );
    expect(finding.message).toContain(
      'Rule r4 is the odd one out: it says that Z is 95, where the other rules suggest 30',
    );
  });

  it('counts a trial in which another rule is only a weak match', () => {
    const text = `${createEvenlySpacedRules([10, 30, 50])}
      input Y from 0 to 10 Top = triangle(4, 10, 10) if X > 15 and X < 25 and Y is Top then Z = 30
      if X > 15 and X < 25 and Y < 1 then Z = 30`.replace('X is T1', 'X is T1 and Y >= 5 and Y <= 5');
    const getOutcome = (match: number) =>
      audit(compileAuditModel(`${text} set match = ${match}`)).recovery[0].trials.find(
        ({ rule }) => rule === 1,
      )?.outcome;
    expect([getOutcome(0), getOutcome(0.5)]).toEqual(['overlapped', 'recovered']);
  });

  it('marks a trial as overlapped where another rule fires', () => {
    const [recovery] = audit(
      compileAuditModel(`${createEvenlySpacedRules([10, 30, 50])} if X > 15 and X < 25 then Z = 30`),
    ).recovery;
    expect(recovery.trials.find(({ rule }) => rule === 1)?.outcome).toBe('overlapped');
  });
});

describe('unused names', () => {
  const getUnusedMessages = (rules: string) =>
    getFindingsByCode(
      `input X from 0 to 1 terms A, B, C input Y one of P, Q output Z one of U, V ${rules}`,
      'unused',
    ).map(({ message }) => message);

  it('lists inputs before terms and labels', () => {
    expect(getUnusedMessages('if X is at least B then Z is U')).toEqual([
      expect.stringContaining('No rule uses the input Y'),
      'No rule tests the term A of X.',
      'No rule concludes the label V of Z.',
    ]);
  });

  it('counts terms implied by “not” and “otherwise” as used', () => {
    expect(getUnusedMessages('if X is not A and Y is P then Z is U otherwise Z is V')).toEqual([]);
  });
});

it('audits a rule base with no rules', () => {
  const { findings, gaps, coverage } = audit(compileAuditModel('input X from 0 to 1 output Z one of U, V'));
  expect([findings.map(({ code }) => code), gaps, coverage]).toEqual([['unused', 'unused'], [], []]);
});

it('is deterministic', () => {
  const text = `${createEvenlySpacedRules([10, 80, 20, 60])} input Y from 0 to 9 terms A, B if Y is A and X > 50 then Z = 99`;
  expect(audit(compileAuditModel(text))).toEqual(audit(compileAuditModel(text)));
});

it('orders map rows bottom to top, with the other inputs fixed', () => {
  const model =
    compileAuditModel(`input X from 0 to 10 input Soil one of Clay, Sand input Y from 0 to 10 output Z from 0 to 100
    if X < 5 and Soil is Sand then Z = 2 * X + 10 * Y`);
  const { columnCount, rowCount, values, statuses } = computeConclusionMap(model, {
    output: 3,
    xInput: 0,
    yInput: 1,
    fixedInputs: [9, 0, 3],
  });
  const x = getCellValue(model.base.variables[0], 40);
  expect([columnCount, rowCount, x]).toEqual([200, 2, expect.closeTo(2.025, 1)]);
  expect([values[200 + 40], STATUSES[statuses[200 + 40]]]).toEqual([expect.closeTo(2 * x + 30), 'matched']);
  expect([values[40], STATUSES[statuses[40]]]).toEqual([NaN, 'undecided']);
});

describe('the intervals of a map', () => {
  const model = compileAuditModel(`input X from 0 to 10 terms Low, Middle, High
    input Y from 0 to 10 terms Low, Middle, High  input W one of P, Q  output Z from 0 to 100
    if X is Low and Y is Low then Z = 10  if X is High and W is P then Z = 90  if Y is High and W is Q then Z = 40`);
  const getCells = (w: number | null) => {
    const map = computeConclusionMap(model, { output: 3, xInput: 0, yInput: 1, fixedInputs: [0, 0, w] });
    const cells = Array.from({ length: 1000 }, (_, index) => {
      const cellIndex = (index * 397) % map.values.length;
      const observation = [cellIndex % 200, Math.floor(cellIndex / 200)].map((cell, input) =>
        getCellValue(model.base.variables[input], cell),
      );
      const {
        value,
        status,
        interval: [low, high] = [value ?? NaN, value ?? NaN],
      } = model.concludeOutput(3, [...observation, w]);
      return {
        isSameValue: map.values[cellIndex] === (value ?? NaN),
        isSameStatus: STATUSES[map.statuses[cellIndex]] === status,
        error: Math.abs(map.lows[cellIndex] - low) + Math.abs(map.widths[cellIndex] - (high - low)),
        width: high - low,
      };
    });
    return cells;
  };

  it('are those of each cell if every input is known', () => {
    const cells = getCells(0);

    expect(cells.filter((cell) => !cell.isSameValue || !cell.isSameStatus || cell.error > 1e-9)).toEqual([]);
    expect(cells.some(({ width }) => width > 0)).toBe(true);
  });

  it('are, in a preview, those of the cell near the middle of each square of 4 by 4', () => {
    const request = { output: 3, xInput: 0, yInput: 1, fixedInputs: [0, 0, 0] };
    const [map, preview] = [false, true].map((isPreview) => computeConclusionMap(model, request, isPreview));
    const getMiddle = (cell: number): number => cell - (cell % 4) + 2;
    expect(preview.widths).toEqual(
      map.widths.map(
        (_, index) => map.widths[200 * getMiddle(Math.floor(index / 200)) + getMiddle(index % 200)],
      ),
    );
  });

  it('are shared among nearby cells if an input is unknown, while each value stays exact', () => {
    const cells = getCells(null);

    expect(cells.filter(({ isSameValue }) => !isSameValue)).toEqual([]);
    expect(cells.filter(({ isSameStatus, error }) => isSameStatus && error < 5).length).toBeGreaterThan(900);
  });
});

it('describes a gap with its interval, its distance in terms and the disagreement by share', () => {
  const [gap] = audit(
    compileAuditModel(`input X from 0 to 10 Low = trapezoid(0, 0, 2, 4) High = trapezoid(6, 8, 10, 10)
      output Z from 0 to 100 rule a: if X is Low then Z = 20 rule b: if X is High then Z = 80`),
  ).gaps;
  expect(gap.answers).toEqual([
    expect.stringMatching(
      /^In the middle, Z is 50 \(likely [\d.]+ to [\d.]+\), interpolated from rules a and b\.$/,
    ),
  ]);
  expect(gap).toMatchObject({
    distanceText: 'rule a is half a term away on X',
    disagreement: expect.closeTo(0.6),
  });
});
