// Recomputes conclusions from the JSON-serialized trace alone, without any engine code.
import { expect, test } from 'vitest';
import { evaluateLastOutput, compileModelFromText } from './testing/models';
import {
  generateSmallRuleBase,
  runSeededProperty,
  printGeneratedRuleBase,
} from './testing/random-rule-bases';

const sum = (values) => values.reduce((a, b) => a + b, 0);
const computeRepresentativeValue = ([a, b, c, d]) => (a + (b + c) / 2 + d) / 3;
const clamp = (x, low, high) => Math.min(high, Math.max(low, x));
const createCloseMatcher = (value) =>
  Array.isArray(value) ? value.map(createCloseMatcher) : expect.closeTo(value, 9);
const averageTrapezoids = (trapezoids, shares) =>
  [0, 1, 2, 3].map((v) => sum(trapezoids.map((trapezoid, i) => trapezoid[v] * shares[i])));
const normalise = (values) => values.map((value) => value / sum(values));
const computeProportions = ([a, b, c, d]) => ({
  width: d - a,
  core: d > a ? (c - b) / (d - a) : 0,
  lean: b - a + d - c > 1e-12 ? (b - a) / (b - a + d - c) : 0.5,
});
const computeRatio = (from, to) =>
  Math.abs(to - from) <= 1e-9 ? 0 : to > from ? (to - from) / (1 - from) : (to - from) / from;
const applyRatio = (from, r) => (r > 0 ? from + r * (1 - from) : from + r * from);

/**
 * Returns the Mamdani centroid. Simpson's rule is exact here, because the aggregated set is linear between
 * the intersections of its lines.
 */
function computeCentroid({ firing, range: [min, max] }) {
  const sets = firing
    .filter(({ counts }) => counts)
    .map(({ shape: { parameters: p }, strength }) => ({
      v: p.length === 3 ? [p[0], p[1], p[1], p[2]] : p,
      strength,
    }));
  const lines = sets.flatMap(({ v: [a, b, c, d], strength }) => [
    [1 / (b - a), -a / (b - a)],
    [-1 / (d - c), d / (d - c)],
    [0, strength],
    [0, 0],
  ]);
  const intersections = lines
    .flatMap(([m, q]) => lines.map(([n, r]) => (r - q) / (m - n)))
    .filter((x) => x > min && x < max);
  const xs = [min, ...intersections.sort((a, b) => a - b), max];
  const getHeight = (x) =>
    Math.max(
      0,
      ...sets.map(({ v: [a, b, c, d], strength }) =>
        Math.min(strength, (x - a) / (b - a), (d - x) / (d - c)),
      ),
    );
  const integrateSimpson = (f) =>
    sum(xs.slice(1).map((to, i) => ((to - xs[i]) / 6) * (f(xs[i]) + 4 * f((xs[i] + to) / 2) + f(to))));
  return integrateSimpson((x) => x * getHeight(x)) / integrateSimpson(getHeight);
}

function recomputeInterpolation({ interpolation, readings, range: [min, max] }) {
  const { method, inputs, chosen, shift } = interpolation;
  const isDirected = method === 'directed';
  const observed = inputs.map(
    ({ variable }) => readings.find((reading) => reading.variable === variable).outline,
  );
  const conditionDistances = chosen.map(({ conditions }) =>
    conditions.map(({ outline, centreGap }, j) => {
      if (!outline || !inputs[j].intermediate) return { centre: centreGap, edge: centreGap, offset: 0 };
      const centre =
        (computeRepresentativeValue(outline) - computeRepresentativeValue(observed[j])) / inputs[j].span;
      const edge =
        (Math.max(0, outline[0] - observed[j][3]) - Math.max(0, observed[j][0] - outline[3])) /
        inputs[j].span;
      return { centre, edge, offset: isDirected ? edge : centre };
    }),
  );
  const computeNorm = (i, key) =>
    Math.hypot(...inputs.map(({ weight }, j) => weight * conditionDistances[i][j][key]));
  const distances = chosen.map((_, i) =>
    isDirected ? computeNorm(i, 'edge') + 1e-6 * computeNorm(i, 'centre') : computeNorm(i, 'centre'),
  );
  expect(chosen.map(({ distance }) => distance)).toEqual(createCloseMatcher(distances));
  const sharesByInput = inputs.map((_, j) =>
    normalise(
      chosen.map(
        ({ weight, twins }, i) =>
          weight / twins / (isDirected ? distances[i] || 1 : 1 + Math.abs(conditionDistances[i][j].centre)),
      ),
    ),
  );
  const shares = chosen.map((_, i) => sum(inputs.map(({ weight }, j) => weight * sharesByInput[j][i])));
  if (!shift) {
    const sumLabelShares = (label) => sum(chosen.map(({ place }, i) => (place === label ? shares[i] : 0)));
    return {
      value: chosen.map(({ place }) => place).sort((a, b) => sumLabelShares(b) - sumLabelShares(a))[0],
    };
  }

  const consequentValues = chosen.map(({ conclusion }) =>
    isDirected ? (conclusion[0] + conclusion[3]) / 2 : computeRepresentativeValue(conclusion),
  );
  const residuals = inputs.map((_, j) =>
    sum(chosen.map((_, i) => sharesByInput[j][i] * conditionDistances[i][j].offset)),
  );
  const unclampedValue =
    sum(consequentValues.map((consequentValue, i) => consequentValue * shares[i])) -
    (max - min) * sum(inputs.map(({ slope }, j) => slope * residuals[j]));
  const value = clamp(unclampedValue, shift.low, shift.high);
  if (!interpolation.transformation) return { value: Math.round(value) };

  const factors = inputs.flatMap(({ intermediate, weight, slope }, j) => {
    if (!intermediate) return [];
    const from = computeProportions(
      averageTrapezoids(
        chosen.map(({ conditions }) => conditions[j].outline ?? observed[j]),
        sharesByInput[j],
      ),
    );
    const to = computeProportions(observed[j]);
    const sign = Math.abs(slope) <= 1e-9 ? 0 : Math.sign(slope);
    const [move, core] = to.width
      ? [-sign * computeRatio(from.lean, to.lean), computeRatio(from.core, to.core)]
      : [0, 0];
    return from.width > 0 ? [{ weight, scale: to.width / from.width, move, core }] : [];
  });
  const computeMean = (key, defaultValue) =>
    factors.length
      ? sum(factors.map((f) => f.weight * f[key])) / sum(factors.map((f) => f.weight))
      : defaultValue;
  const from = computeProportions(
    averageTrapezoids(
      chosen.map(({ conclusion }) => conclusion),
      shares,
    ),
  );
  const [width, core, lean] = [
    computeMean('scale', 1) * from.width,
    applyRatio(from.core, computeMean('core', 0)),
    applyRatio(from.lean, -computeMean('move', 0)),
  ];
  const shape = [0, lean * (1 - core), lean * (1 - core) + core, 1].map((x) => x * width);
  return { value, set: shape.map((x) => clamp(x + value - computeRepresentativeValue(shape), min, max)) };
}

test.each(['directed', 'published'])(
  'a %s conclusion can be recomputed from its exported trace, to 1e-9',
  async (method) => {
    const checkCounts = { fired: 0, interpolated: 0 };
    await runSeededProperty(150, (random) => {
      const ruleBase = generateSmallRuleBase(random);
      const { text, inputRows } = printGeneratedRuleBase(ruleBase, {
        settings: `set interpolation = ${method}`,
      });
      const model = compileModelFromText(text);
      for (const inputValues of inputRows) {
        const { value, trace } = JSON.parse(JSON.stringify(evaluateLastOutput(model, inputValues)));
        if (value === null) continue;
        const numericValue =
          typeof value === 'string' ? ruleBase.output.terms.findIndex(({ name }) => name === value) : value;
        if (trace.interpolation) {
          const recomputed = recomputeInterpolation(trace);
          expect(numericValue).toEqual(createCloseMatcher(recomputed.value));
          expect(trace.interpolation.transformation?.set).toEqual(
            recomputed.set && createCloseMatcher(recomputed.set),
          );
          checkCounts.interpolated++;
        } else if (ruleBase.output.scale === 'numeric') {
          expect(numericValue).toEqual(createCloseMatcher(computeCentroid(trace)));
          checkCounts.fired++;
        } else {
          const maxStrength = Math.max(...trace.firing.map(({ strength }) => strength));
          expect(
            trace.firing.filter(({ strength }) => strength > maxStrength - 1e-9).map(({ place }) => place),
          ).toContain(numericValue);
        }
      }
    });
    expect(Math.min(checkCounts.fired, checkCounts.interpolated)).toBeGreaterThan(300);
  },
);
