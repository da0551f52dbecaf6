import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createSeededRandom } from '../random';
import { findConflicts } from './conflicts';
import { measureCoverage } from './coverage';
import { findGapBoxes } from '../regions/gap-boxes';
import { findRedundancy } from './redundancy';
import { containsValue } from '../regions/value-set';
import { createAuditContexts } from './audit-context';
import {
  curvedRuleTexts,
  gridRuleTexts,
  KNOWN_GRID,
  compileAuditModel,
  GRID_WITH_UNKNOWNS,
} from './testing/rule-bases';

const Z = 3;
const PROPERTY_OPTIONS = { seed: 4, numRuns: 120 };

const concludeFiringOnly = (model, point, options = {}) =>
  model.concludeOutput(Z, point, { firingOnly: true, ...options });
const getFiredRules = (model, point) => concludeFiringOnly(model, point, { trace: true }).trace.firing;
const hasFiringRule = (model, point) => concludeFiringOnly(model, point).rules.length > 0;
const isInAnyBox = (boxes, point) =>
  boxes.some((box) => box.every(({ variable, values }) => containsValue(values, point[variable])));

async function assertForAllModels(ruleTextArbitrary, checkModel) {
  await fc.assert(
    fc.property(ruleTextArbitrary, (text) => checkModel(compileAuditModel(text))),
    PROPERTY_OPTIONS,
  );
}

describe('compared with inference at every grid point', () => {
  it('finds exactly the pairs that hold fully and disagree, with a witness for each', async () => {
    await assertForAllModels(gridRuleTexts, (model) => {
      const { rules } = model.base;
      const findConflictingPairs = (point) => {
        const fullyFiredRules = getFiredRules(model, point).filter(
          ({ rule, strength, counts }) => counts && strength >= rules[rule].weight,
        );
        return fullyFiredRules.flatMap((a) =>
          fullyFiredRules
            .filter((b) => a.rule < b.rule && a.place !== b.place)
            .map((b) => `${a.rule},${b.rule}`),
        );
      };
      const results = [
        findConflicts(createAuditContexts(model), 'unresolved'),
        findConflicts(createAuditContexts(model), 'resolved-by-weight'),
      ];
      const findings = results.flatMap((result) => result.findings);
      expect(results.some(({ truncated }) => truncated)).toBe(false);
      expect(findings.map((finding) => finding.rules.join()).sort()).toEqual(
        [...new Set(GRID_WITH_UNKNOWNS.flatMap(findConflictingPairs))].sort(),
      );
      for (const finding of findings)
        expect(findConflictingPairs(finding.observations[0])).toContain(finding.rules.join());
    });
  });

  it('measures the same coverage', async () => {
    const cellCentres = KNOWN_GRID.filter(([a, b]) => (a * 4) % 2 === 1 && (b * 4) % 2 === 1);
    await assertForAllModels(gridRuleTexts, (model) => {
      const { share, sampled, pinholes = false } = measureCoverage(createAuditContexts(model)[0]);
      expect(sampled).toBeUndefined();
      expect(share).toBeCloseTo(
        cellCentres.filter((point) => hasFiringRule(model, point)).length / cellCentres.length,
        10,
      );
      expect(share === 1 && !pinholes).toBe(KNOWN_GRID.every((point) => hasFiringRule(model, point)));
    });
  });

  it('returns gap boxes that contain exactly the points where no rule fires', async () => {
    await assertForAllModels(gridRuleTexts, (model) => {
      const { boxes, complete } = findGapBoxes(model.base, Z, 100);
      expect(complete).toBe(true);
      expect(KNOWN_GRID.filter((point) => isInAnyBox(boxes, point) === hasFiringRule(model, point))).toEqual(
        [],
      );
    });
  });

  it('reports a rule as redundant only if it never counts, or another is always at least as strong', async () => {
    await assertForAllModels(gridRuleTexts, (model) => {
      const traces = GRID_WITH_UNKNOWNS.map((point) => getFiredRules(model, point));
      const getStrength = (trace, rule) => trace.find((fired) => fired.rule === rule)?.strength ?? 0;
      const { findings } = findRedundancy(model.base, createAuditContexts(model));
      for (const {
        code,
        rules: [rule, other],
      } of findings) {
        const isConsistentWithFinding = (trace) =>
          code === 'redundant'
            ? getStrength(trace, other) >= getStrength(trace, rule) - 1e-12
            : !trace.some((fired) => fired.rule === rule && fired.counts && fired.strength > 1e-12);
        expect(traces.every(isConsistentWithFinding)).toBe(true);
      }
      const neverFiringRules = [...model.base.rules.keys()].filter((rule) =>
        traces.every((trace) => getStrength(trace, rule) <= model.base.settings.threshold),
      );
      expect(findings.map(({ rules }) => rules[0])).toEqual(expect.arrayContaining(neverFiringRules));
    });
  });
});

it('computes firing regions of smooth, hedged and weighted rules that match inference', async () => {
  const random = createSeededRandom(1);
  const points = Array.from({ length: 300 }, () => [4 * random(), 4 * random(), Math.floor(3 * random())]);
  await assertForAllModels(curvedRuleTexts, (model) => {
    const firedRulesByPoint = points.map((point) => getFiredRules(model, point));
    for (const { rule, firing: region } of createAuditContexts(model)[0].rules) {
      const firesInEngine = (pointIndex) =>
        firedRulesByPoint[pointIndex].some((fired) => fired.rule === rule && fired.strength > 0.2 + 1e-12);
      expect(
        points.filter((point, pointIndex) => isInAnyBox(region.boxes, point) !== firesInEngine(pointIndex)),
      ).toEqual([]);
    }
  });
});
