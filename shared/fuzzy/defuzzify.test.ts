import { expect, test } from 'vitest';
import { generateVertices, runSeededProperty } from '../inference/testing/random-rule-bases';
import { sampleIndex, type Random } from '../random';
import { aggregateSets, SET_DEFUZZIFIERS } from './aggregate';
import { ClippedCentroid } from './clipped-centroid';
import type { Shape } from './shapes';
import { validateTerm, createTermGeometry } from './term-geometry';

const DEFAULT_OPTIONS = { min: 0, max: 100, implication: 'min', aggregation: 'max' } as const;

function generateShape(random: Random): Shape {
  const [a, b, c, d] = generateVertices(random, 0, 100, 4);
  const shapes: Shape[] = [
    { kind: 'triangle', parameters: [a - 10, b, d + 10] },
    { kind: 'trapezoid', parameters: [a, a, c, d] },
    { kind: 'points', parameters: [a, 0.3, b, 0.9, c, 0, d, 0.6] },
    { kind: 'gaussian', parameters: [b, 1 + a / 4] },
    { kind: 'bell', parameters: [c, 3 + a / 4, 2] },
    { kind: 'sigmoid', parameters: [b, 0.4] },
    { kind: 'pi_curve', parameters: [a, b, c, d] },
  ];
  return shapes[sampleIndex(random, shapes.length)];
}

function integrateCentroid(getHeight: (x: number) => number) {
  const stepCount = 200_000;
  let [area, moment] = [0, 0];
  for (let step = 0.5; step < stepCount; step++) {
    const y = getHeight((100 * step) / stepCount);
    area += y;
    moment += (y * 100 * step) / stepCount;
  }
  return moment / area;
}

test('closed-form and sampled centroids match numerical integration to 1e-5 of the range', async () => {
  await runSeededProperty(25, (random) => {
    const cutoff = random() < 0.5 ? 0 : 0.001;
    const scale = cutoff === 0 && random() < 0.4 ? 1e-20 : 1;
    const sets = Array.from({ length: 1 + sampleIndex(random, 4) }, () => ({
      term: createTermGeometry(generateShape(random), 0, 100, cutoff),
      negated: false,
      strength: scale * random(),
    }));
    const expected = integrateCentroid((x) =>
      sets.reduce((max, { term, strength }) => Math.max(max, Math.min(strength, term.computeDegree(x))), 0),
    );
    const closedForm = new ClippedCentroid(sets.map(({ term }) => term.vertices));
    expect(
      Math.abs(closedForm.computeCentroid(Float64Array.from(sets, ({ strength }) => strength)) - expected),
    ).toBeLessThan(1e-3);
    expect(
      Math.abs(SET_DEFUZZIFIERS.centroid!(aggregateSets(sets, DEFAULT_OPTIONS)) - expected),
    ).toBeLessThan(1e-3);
  });
});

test.each([
  // The maxima span 5 to 15 and 70 to 90. The areas are 7.5 and 15, so the bisector is at area 1.25 + 2.5
  // within the second set.
  ['bisector', 72.5],
  ['som', 5],
  ['lom', 90],
  ['mom', (10 * 10 + 20 * 80) / 30],
  ['first_mom', 10],
] as const)('the %s of two clipped triangles is %d', (name, expected) => {
  const sets = [
    [0, 10, 20],
    [60, 80, 100],
  ].map((parameters) => ({
    term: createTermGeometry({ kind: 'triangle', parameters }, 0, 100, 0),
    negated: false,
    strength: 0.5,
  }));
  expect(SET_DEFUZZIFIERS[name]!(aggregateSets(sets, DEFAULT_OPTIONS))).toBeCloseTo(expected, 5);
});

test('a points shape that is a trapezoid is fitted exactly', () => {
  const fitPoints = (parameters: number[]) =>
    createTermGeometry({ kind: 'points', parameters }, 0, 60, 0).trapezoid;
  expect(fitPoints([5, 0, 11, 1, 20, 1, 33, 0])).toEqual([5, 11, 20, 33]);
  expect(fitPoints([10, 1, 18, 0])).toEqual([0, 0, 10, 18]);
});

test('a term needs non-zero membership in its range, and non-zero area unless it is a number', () => {
  const getError = (kind: Shape['kind'], ...parameters: number[]) =>
    validateTerm({ kind, parameters }, 0, 10, 0.001);
  expect(getError('triangle', 11, 12, 13)).toMatch(/nowhere/);
  expect(getError('gaussian', 20, 1)).toMatch(/nowhere/);
  expect(getError('interval', 10, 12)).toMatch(/no area/);
  expect([getError('number', 10), getError('triangle', 0, 0, 0), getError('triangle', 9, 12, 13)]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});
