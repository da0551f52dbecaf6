import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { applyEdits } from '../language/edits/text-edits';
import { audit } from './audit';
import { formatCoverage } from './coverage';
import { findGaps } from './gaps';
import { getQuickFixEdits } from './quick-fixes';
import { createAuditContexts } from './audit-context';
import { describeCoverage } from './summary';
import { gridRuleTexts, KNOWN_GRID, compileAuditModel } from './testing/rule-bases';

const OUTPUT = 'output Z from 0 to 100 Small = triangle(0, 10, 20) Large = triangle(80, 90, 100)\n';
const LOW_AND_HIGH_RULES = 'if X is Low then Z is Small\nif X is High then Z is Large\n';
const auditText = (text: string) => audit(compileAuditModel(OUTPUT + text));
const getGapDescriptions = (text: string) => auditText(text).gaps.map(({ words }) => words);
const applyQuickFix = (text: string, quickFix) =>
  applyEdits(text, getQuickFixEdits(text, compileAuditModel(text), quickFix));

describe('gaps', () => {
  it('finds a single-point gap', () => {
    const { gaps, coverage } = auditText(
      `input X from 0 to 10 Low = triangle(0, 0, 5) High = triangle(5, 10, 10) ${LOW_AND_HIGH_RULES}`,
    );
    expect(gaps).toMatchObject([{ words: 'X exactly 5', severity: 'info', observations: [[null, 5]] }]);
    expect(formatCoverage(coverage[0])).toBe('>99%');
  });

  it.each([
    ['X < 3', 'X > 7', 'X 3 to 7 m'],
    ['X <= 3', 'X >= 7', 'X between 3 and 7 m'],
    ['X <= 3', 'X > 7', 'X above 3 to 7 m'],
    ['X < 3', 'X >= 7', 'X 3 to below 7 m'],
    ['X <= 3', 'X < 1', 'X above 3 m'],
    ['X < 3', 'X < 1', 'X 3 m and above'],
    ['X >= 3', 'X > 9', 'X below 3 m'],
    ['X > 3', 'X > 9', 'X up to 3 m'],
  ])('describes the gap left by %s and %s', (first, second, expectedDescription) => {
    expect(
      getGapDescriptions(
        `input X from 0 to 10 unit "m" if ${first} then Z is Small if ${second} then Z is Large`,
      ),
    ).toEqual([expectedDescription]);
  });

  it('merges cells into few regions, and omits unconstrained inputs', () => {
    const text = `input X from 0 to 60 Low = trapezoid(0, 0, 10, 18) High = trapezoid(22, 30, 60, 60)
      input Soil one of Clay, Loam, Sand, Silt
      if X is Low then Z is Small  if X is High and Soil is Clay then Z is Large`;
    expect(getGapDescriptions(text)).toEqual(['X 18 and above, Soil is other than Clay', 'X 18 to 22']);
    expect(auditText(text).coverage[0].share).toBeCloseTo(18 / 60 + 38 / 60 / 4, 10);
  });

  it('preserves bounds at thirds of the range', () => {
    expect(
      getGapDescriptions(`input X from 0 to 100 terms Low, Cool, Warm, High ${LOW_AND_HIGH_RULES}`),
    ).toEqual(['X 33.33 to 66.67']);
  });

  it('ends smooth terms at the cutoff', () => {
    const { gaps } = auditText(
      `input X from 0 to 10 Low = gaussian(0, 1) High = gaussian(10, 1) ${LOW_AND_HIGH_RULES}`,
    );
    expect(gaps.map(({ share }) => share)).toEqual([
      expect.closeTo(1 - Math.sqrt(2 * Math.log(1000)) / 5, 9),
    ]);
  });

  it('ranks a gap between disagreeing rules above an equal-sized gap between agreeing rules', () => {
    const text = `input X from 0 to 10 A = interval(0, 1) B = interval(4, 6) C = interval(9, 10)
      if X is A then Z is Small if X is B then Z is Small if X is C then Z is Large`;
    expect(getGapDescriptions(text)).toEqual(['X between 6 and 9', 'X between 1 and 4']);
  });

  it('reports no gaps for an output with an otherwise, but still measures coverage', () => {
    const { gaps, coverage } = auditText(
      'input X from 0 to 10 if X < 2 then Z is Large otherwise Z is Small',
    );
    expect(gaps).toEqual([]);
    expect(coverage).toMatchObject([{ share: 0.2, otherwise: true }]);
  });

  it('estimates coverage by sampling, and reports that, if operators produce curved boundaries', () => {
    const text = `${OUTPUT} set and = product set threshold = 0.5
      input X from 0 to 1 Up = points((0, 0.6), (1, 1)) input Y from 0 to 1 Up = points((0, 0.6), (1, 1))
      if X is Up and Y is Up then Z is Large`;
    const model = compileAuditModel(text);
    const { coverage, gaps, cut } = audit(model);
    // The area under xy = 0.5 from 0.6 to 5/6, above y = 0.6, over the square's 0.16.
    const uncoveredFraction = (0.5 * Math.log(5 / 6 / 0.6) - 0.6 * (5 / 6 - 0.6)) / 0.16;
    expect(Math.abs(1 - coverage[0].share - uncoveredFraction)).toBeLessThan(coverage[0].sampled!.margin);
    expect(describeCoverage(model.base.variables, coverage[0])).toMatch(
      /about 8\d% .* \(estimated from 10,000/,
    );
    expect(gaps[0].words).toMatch(/^Around X = /);
    expect(cut).toContain('gap');
  });

  it('computes exact coverage for 30 inputs without a grid', () => {
    const inputs = Array.from({ length: 30 }, (_, index) => `input X${index} from 0 to 10`);
    const rules = Array.from(
      { length: 15 },
      (_, index) => `if X${2 * index} < 5 and X${2 * index + 1} < 5 then Z is ${index ? 'Small' : 'Large'}`,
    );
    const [{ share, sampled }] = auditText([...inputs, ...rules].join('\n')).coverage;
    expect([share, sampled]).toEqual([expect.closeTo(1 - 0.75 ** 15, 10), undefined]);
  });
});

describe('suggested rules', () => {
  const applyFirstGapFix = (text: string) =>
    applyQuickFix(OUTPUT + text, auditText(text).gaps[0].remedies[0]);

  it('covers the gap with a new term, and concludes the interpolated value', () => {
    const text = applyFirstGapFix(
      `input X from 0 to 60\n  Low = trapezoid(0, 0, 10, 18)\n  High = trapezoid(22, 30, 60, 60)\n${LOW_AND_HIGH_RULES}`,
    );
    expect(text).toMatch(/"about 20" += trapezoid\(10, 18, 22, 30\)/);
    expect(compileAuditModel(text).concludeOutput(0, [null, 20])).toMatchObject({
      status: 'matched',
      value: expect.closeTo(50, 6),
    });
    expect(audit(compileAuditModel(text)).gaps).toEqual([]);
  });

  it('reuses an existing term that lies in the gap', () => {
    expect(
      applyFirstGapFix(`input X from 0 to 10 terms Low, Cool, Middle, Warm, High\n${LOW_AND_HIGH_RULES}`),
    ).toContain('rule draft: if X is Middle');
  });

  it('always parses, fires in the gap, and reduces the uncovered region', async () => {
    let suggestionCount = 0;
    const checkSuggestions = (text: string) => {
      const before = compileAuditModel(text);
      for (const quickFix of findGaps(before.base, createAuditContexts(before)).findings.flatMap(
        ({ remedies }) => remedies,
      )) {
        suggestionCount++;
        const after = compileAuditModel(applyQuickFix(text, quickFix));
        const getUncoveredPoints = (model) =>
          KNOWN_GRID.filter(
            (point) => model.concludeOutput(3, point, { firingOnly: true }).rules.length === 0,
          );
        expect(getUncoveredPoints(after).length).toBeLessThan(getUncoveredPoints(before).length);
      }
    };
    await fc.assert(fc.property(gridRuleTexts, checkSuggestions), { seed: 2, numRuns: 60 });
    expect(suggestionCount).toBeGreaterThan(30);
  });
});
