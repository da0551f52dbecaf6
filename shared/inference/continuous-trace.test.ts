// Recomputes `continuous` conclusions from the JSON-serialized trace alone. Of the engine it imports only constants.
import { expect, test } from 'vitest';
import { generateContinuousCase } from '../explain/testing/random-cases';
import { LATERAL_OBSCURATION, TIE_FRACTION } from './interpolation/continuous/nearby-blend';
import { HALF_PULL_DISTANCE } from './interpolation/continuous/shift';
import {
  HALF_UNCERTAINTY_DISTANCE,
  HALF_WIDTH_FACTOR,
  VARIANCE_FACTORS,
} from './interpolation/continuous/uncertainty';
import { compileModelFromText, evaluateLastOutput } from './testing/models';
import { runSeededProperty } from './testing/random-rule-bases';

const TOLERANCE = 1e-12;
const BRANCHES = [
  'nearby',
  'univariate',
  'obscured rule',
  'twins',
  'cuts',
  'away from',
  'passed hard condition',
  'closest without share',
  'trend',
  'label coordinate',
  'clamped',
  'limited interval',
  'weak-match',
  'border',
  'bounded border',
  'formula',
  'fuzzy input',
  'clamped to points',
  'unknown input',
  'numeric',
  'ordered',
  'nominal',
];

const sum = (values) => values.reduce((a, b) => a + b, 0);
const clamp = (x, low, high) => Math.min(high, Math.max(low, x));
const computeRepresentativeValue = ([a, b, c, d]) => (a + (b + c) / 2 + d) / 3;
const createCloseMatcher = (value) =>
  Array.isArray(value) ? value.map(createCloseMatcher) : expect.closeTo(value, 5);
const expectClose = (actual, expected, name) => expect(actual, name).toEqual(createCloseMatcher(expected));
const toBounds = ([start, end]) => [start ?? -Infinity, end ?? Infinity];

function computePosition({ knots, positions, tails }, x) {
  const computeTail = ({ steps, width }, distance) => (steps * distance) / (distance + width);
  if (x < knots[0]) return -computeTail(tails[0], knots[0] - x);
  if (x > knots.at(-1)) return positions.at(-1) + computeTail(tails[1], x - knots.at(-1));
  const index = knots.findLastIndex((knot) => knot <= x);
  if (x === knots[index]) return positions[index];
  const fraction = (x - knots[index]) / (knots[index + 1] - knots[index]);
  return positions[index] + fraction * (positions[index + 1] - positions[index]);
}

/** Returns the mean distance from an unknown input to `condition`. That of a `one of` input is read from the trace. */
function computeUnknownGap({ scale, span }, { core, edgeGap }) {
  if (!scale) return edgeGap;
  const last = scale.positions.at(-1);
  const [start, end] = toBounds(core).map((position) => clamp(position, 0, last));
  return ((start / span) ** 2 + ((last - end) / span) ** 2) / 2;
}

/** Returns the steps by which `position` lies before and beyond `core`, along an input or away from its `pivot`. */
function splitSteps(position, [start, end], pivot) {
  if (!pivot) return [Math.max(0, start - position), Math.max(0, position - end)];
  const [low, high] = toBounds(pivot);
  return [
    Math.max(0, start - Math.max(position, high)) + Math.max(0, Math.min(position, low) - end),
    Math.max(0, position - Math.max(end, high)) + Math.max(0, Math.min(start, low) - position),
  ];
}

/** Returns the rule's offsets by input, and its distance, excess and shortfall. */
function measureRule({ conditions }, inputs, positions) {
  const measures = conditions.map((condition, j) => {
    const { span, distanceWeight, direction, pivot } = inputs[j];
    const { term, core, violated } = condition;
    if (term === null || (!core && positions[j] !== null))
      return { offset: 0, distance: 0, excess: 0, shortfall: 0 };
    if (positions[j] === null) {
      const distance = distanceWeight * computeUnknownGap(inputs[j], condition);
      return { offset: 0, distance, excess: distance, shortfall: distance };
    }
    const offset = (clamp(positions[j], ...toBounds(core)) - positions[j]) / span;
    const distance = violated ? 0 : distanceWeight * Math.abs(offset);
    if (!direction) return { offset, distance, excess: distance, shortfall: distance };
    const [before, beyond] = splitSteps(positions[j], toBounds(core), pivot).map((steps) =>
      violated && steps > 0 ? Infinity : (distanceWeight * steps) / span,
    );
    return {
      offset,
      distance,
      excess: direction > 0 ? beyond : before,
      shortfall: direction > 0 ? before : beyond,
    };
  });
  const computeNorm = (key) => Math.hypot(...measures.map((measure) => measure[key]));
  return {
    offsets: measures.map(({ offset }) => offset),
    distance: computeNorm('distance'),
    excess: computeNorm('excess'),
    shortfall: computeNorm('shortfall'),
    isViolated: conditions.some(({ violated }) => violated),
  };
}

function computeNearbyShares({ chosen, inputs, radii, univariate }, measures) {
  const [radius, obscuringRadius] = radii.map((value) => value ?? Infinity);
  const keys = chosen.map(({ conditions }) => JSON.stringify(conditions.map(({ term }) => term)));
  const visibilities: number[] = [];
  measures.forEach(({ distance, offsets }, i) => {
    visibilities[i] = 1;
    measures.slice(0, i).forEach((nearer, k) => {
      const isNearer =
        nearer.distance > TOLERANCE && nearer.distance < Math.min(distance - TOLERANCE, obscuringRadius);
      if (!isNearer || keys.indexOf(keys[k]) < k) return;
      const innerProduct = sum(
        inputs.map(({ distanceWeight }, j) => distanceWeight ** 2 * offsets[j] * nearer.offsets[j]),
      );
      const p = (innerProduct + LATERAL_OBSCURATION * distance * nearer.distance) / (1 + LATERAL_OBSCURATION);
      const cover =
        (p / nearer.distance ** 2 - p / distance ** 2) /
        Math.max(1 - p / distance ** 2, univariate ? TOLERANCE : TIE_FRACTION);
      const power = Math.min(1, (1 - nearer.distance / obscuringRadius) / TIE_FRACTION);
      visibilities[i] *= 1 - clamp(cover, 0, 1) * visibilities[k] * power;
    });
  });
  expectClose(
    chosen.map(({ visibility }) => visibility),
    visibilities,
    'visibilities',
  );
  const weights = chosen.map(({ weight, twins }, i) => {
    const { distance } = measures[i];
    return (
      (weight * visibilities[i] * (1 - (distance / radius) ** 4)) / twins / Math.max(distance, TOLERANCE)
    );
  });
  return weights.map((weight) => weight / sum(weights));
}

/** Returns the cuts with a recomputed `passed`, and with Infinity for an `excess` or `shortfall` of `null`. */
function recomputeCuts({ cuts, minSeparation }) {
  return cuts.map(({ from, to, excess, shortfall }) => {
    let passed = excess === null ? 1 : 0;
    if (excess !== null && shortfall !== null)
      passed = 0.5 + (excess - shortfall) / (2 * Math.max(excess + shortfall, minSeparation));
    return { from, to, passed, excess: excess ?? Infinity, shortfall: shortfall ?? Infinity };
  });
}

function computeCutShares({ chosen }, cuts, measures) {
  const getTieBreaker = (i) => (measures[i].isViolated ? Infinity : measures[i].distance);
  /** Returns those of `indices` with the least `key`, if that is below `limit`. */
  const findLeast = (indices, key, limit) => {
    const least = Math.min(...indices.map((i) => measures[i][key]));
    const tied = indices.filter((i) => least < limit - 1e-9 && measures[i][key] <= least + 1e-9);
    return tied.filter((i) => getTieBreaker(i) <= Math.min(...tied.map(getTieBreaker)) + 1e-9);
  };
  return chosen.map(({ place }, i) => {
    const cutBelow = cuts.find(({ from, to }) => from < place && place <= to);
    const cutAbove = cuts.find(({ from, to }) => from <= place && place < to);
    const levelShare = (cutBelow?.passed ?? 1) - (cutAbove?.passed ?? 0);
    const level = [...chosen.keys()].filter((k) => chosen[k].place === place);
    const groups = [
      findLeast(level, 'excess', cutBelow?.excess ?? Infinity),
      findLeast(level, 'shortfall', cutAbove?.shortfall ?? Infinity),
    ].filter((group) => group.length > 0);
    return sum(groups.map((group) => (group.includes(i) ? levelShare / groups.length / group.length : 0)));
  });
}

/** Returns the trend's sum of terms at `positions`, by input. */
function computePredictor({ trend, inputs }, positions) {
  const z = trend.coordinates.map(({ variable, from, to, labelCount }) => {
    const position = positions[inputs.findIndex((input) => input.variable === variable)];
    if (position === null) return NaN;
    return labelCount > 0
      ? Number(position === from) - 1 / labelCount
      : clamp((2 * (position - from)) / (to - from) - 1, -1, 1);
  });
  const addends = trend.terms.map(({ kind, coordinates: [a, b], coefficient }) => {
    const features = {
      linear: z[a],
      square: z[a] ** 2 - 1 / 3,
      cube: z[a] ** 3 - 0.6 * z[a],
      product: z[a] * z[b],
    };
    return coefficient * features[kind] || 0;
  });
  return trend.intercept + sum(addends);
}

/** Returns what the trend adds to `blend`, and checks its parts. */
function recomputeTrendShift(interpolation, positions, residuals, residualDistance, blend) {
  const { trend, inputs, cuts } = interpolation;
  const {
    curvature,
    range: [min, max],
    trust,
  } = trend;
  const intermediatePositions = positions.map((position, j) =>
    position === null ? null : position + residuals[j] * inputs[j].span,
  );
  const predictors = [positions, intermediatePositions].map((point) =>
    computePredictor(interpolation, point),
  );
  const [observedValue, intermediateValue] = predictors.map(
    (p) =>
      min +
      (max - min) * (Math.abs(curvature) < 1e-6 ? p : Math.expm1(curvature * p) / Math.expm1(curvature)),
  );
  const change = predictors[0] - predictors[1];
  const inputTotal = trust * (observedValue - intermediateValue);
  const contributions = inputs.map(({ contribution }) => contribution);
  expectClose(sum(contributions), inputTotal, 'sum of contributions');
  if (Math.abs(change) > 1e-6) {
    const expectedContributions = inputs.map((_, j) => {
      const movedFirst =
        computePredictor(interpolation, intermediatePositions.with(j, positions[j])) - predictors[1];
      const movedLast =
        predictors[0] - computePredictor(interpolation, positions.with(j, intermediatePositions[j]));
      return (inputTotal * (movedFirst + movedLast)) / 2 / change;
    });
    expectClose(contributions, expectedContributions, 'contributions');
  }
  const pull = cuts ? 1 : residualDistance / (residualDistance + HALF_PULL_DISTANCE);
  const correction = trust * pull * (intermediateValue - blend);
  expectClose(trend.correction, correction, 'correction');
  return inputTotal + correction;
}

function computeBounds({ shift, boundSlope }, cuts, [min, max]) {
  if (!cuts) return [shift.low, shift.high];
  const sumCuts = (getFraction) =>
    clamp(cuts[0].from + sum(cuts.map((cut) => (cut.to - cut.from) * getFraction(cut))), min, max);
  return [
    sumCuts(({ passed, shortfall }) => Math.max(0, passed - boundSlope * shortfall)),
    sumCuts(({ passed, excess }) => Math.min(1, passed + boundSlope * excess)),
  ];
}

/** Returns the centroid of the polygon `aggregate` or, without one, the weighted mean of the active rules. */
function computeFiredValue({ aggregate, firing }) {
  if (!aggregate) {
    const activeRules = firing.filter(({ counts }) => counts);
    return (
      sum(activeRules.map(({ strength, place }) => strength * place)) /
      sum(activeRules.map(({ strength }) => strength))
    );
  }
  const segments = aggregate.slice(1).map((end, index) => [...aggregate[index], ...end]);
  const moment = sum(segments.map(([a, p, b, q]) => ((b - a) * (p * (2 * a + b) + q * (a + 2 * b))) / 6));
  return moment / sum(segments.map(([a, p, b, q]) => ((b - a) * (p + q)) / 2));
}

function computeHalfWidth({ uncertainty, trend }, spreadVariance, meanDistance) {
  const { parts, trendVariance, consequentVariance, overhang } = uncertainty;
  const variance = trend
    ? VARIANCE_FACTORS.spread * spreadVariance +
      (VARIANCE_FACTORS.trend * trendVariance * meanDistance) / (meanDistance + HALF_UNCERTAINTY_DISTANCE)
    : VARIANCE_FACTORS.spreadAlone * spreadVariance +
      VARIANCE_FACTORS.distance * consequentVariance * overhang ** 2;
  return HALF_WIDTH_FACTOR * Math.sqrt(parts.resolution + variance);
}

function computeIntervalLimits(cuts, [min, max]) {
  const floors = cuts.filter(({ passed, shortfall }) => passed === 1 && shortfall === 0).map(({ to }) => to);
  const ceilings = cuts.filter(({ passed, excess }) => passed === 0 && excess === 0).map(({ from }) => from);
  return [Math.max(min, ...floors), Math.min(max, ...ceilings)];
}

/** Returns the votes by label, or the unrounded value and interval before fuzzy and unknown inputs are sampled. */
function recomputeInterpolation(trace) {
  const { interpolation, readings, range } = trace;
  const { inputs, chosen, trend, mixture } = interpolation;
  const positions = inputs.map(({ variable, scale }) => {
    const { outline } = readings.find((reading) => reading.variable === variable);
    return outline && (scale ? computePosition(scale, computeRepresentativeValue(outline)) : outline[0]);
  });
  const measures = chosen.map((rule) => measureRule(rule, inputs, positions));
  expectClose(
    chosen.map(({ distance }) => distance),
    measures.map(({ distance }) => distance),
    'distances',
  );
  const cuts = interpolation.cuts && recomputeCuts(interpolation);
  const shares = cuts
    ? computeCutShares(interpolation, cuts, measures)
    : computeNearbyShares(interpolation, measures);
  expectClose(
    chosen.map(({ share }) => share),
    shares,
    'shares',
  );
  const computeMean = (getValue) => sum(shares.map((share, i) => share * getValue(i)));
  if (interpolation.votes)
    return {
      votes: new Map<number, number>(
        chosen.map(({ place }) => [place, computeMean((i) => Number(chosen[i].place === place))]),
      ),
    };

  const blend = computeMean((i) => chosen[i].place);
  const residuals = inputs.map((_, j) => computeMean((i) => measures[i].offsets[j]));
  const residualDistance = Math.hypot(
    ...inputs.map(({ distanceWeight }, j) => distanceWeight * residuals[j]),
  );
  const shift = trend ? recomputeTrendShift(interpolation, positions, residuals, residualDistance, blend) : 0;
  const [low, high] = computeBounds(interpolation, cuts, range);
  let value = clamp(blend + shift, low, high);
  let halfWidth = computeHalfWidth(
    interpolation,
    computeMean((i) => (chosen[i].place - blend) ** 2),
    computeMean((i) => measures[i].distance),
  );
  if (mixture) {
    const isWeakMatch = mixture.kind === 'weak-match';
    const firedShare = isWeakMatch ? mixture.degree / mixture.match : mixture.firedShare;
    value += firedShare * (computeFiredValue(isWeakMatch ? trace : mixture) - value);
    if (mixture.bounds) value = clamp(value, mixture.bounds[0], mixture.bounds[1]);
    if (isWeakMatch) halfWidth *= 1 - firedShare;
  }
  const [floor, ceiling] = computeIntervalLimits(cuts ?? [], range);
  const interval = [
    Math.min(value, Math.max(floor, value - halfWidth)),
    Math.max(value, Math.min(ceiling, value + halfWidth)),
  ];
  return { value, interval };
}

function findBranches({ interpolation, readings, range }) {
  const { chosen, inputs, cuts, radii, univariate, trend, shift, mixture, uncertainty, pointRange } =
    interpolation;
  return {
    nearby: radii,
    univariate,
    'obscured rule': chosen.some(({ visibility }) => visibility < 1),
    twins: chosen.some(({ twins }) => twins > 1),
    cuts,
    'away from': cuts && inputs.some(({ pivot }) => pivot),
    'passed hard condition': chosen.some(({ conditions }) => conditions.some(({ violated }) => violated)),
    'closest without share': chosen[0].share === 0,
    trend,
    'label coordinate': trend?.coordinates.some(({ labelCount }) => labelCount > 0),
    clamped: shift && Math.abs(shift.value - shift.raw) > 1e-3,
    'limited interval': uncertainty?.limits.some((limit, index) => limit !== range[index]),
    'weak-match': mixture?.kind === 'weak-match',
    border: mixture?.kind === 'border',
    'bounded border': mixture?.bounds,
    'fuzzy input': readings.some(({ outline }) => outline && outline[0] < outline[3]),
    'clamped to points':
      pointRange &&
      !mixture &&
      Math.abs(clamp(shift.value, pointRange[0], pointRange[1]) - shift.value) > 1e-3,
    'unknown input': readings.some(({ outline }) => !outline),
  };
}

test('a continuous conclusion can be recomputed from its exported trace, in every branch', async () => {
  const branchCounts = Object.fromEntries(BRANCHES.map((branch) => [branch, 0]));
  await runSeededProperty(500, (random) => {
    const { text, inputRows, output, hasFormulas } = generateContinuousCase(random);
    const model = compileModelFromText(text);
    for (const inputValues of inputRows) {
      const { value, interval, alternatives, trace } = JSON.parse(
        JSON.stringify(evaluateLastOutput(model, inputValues)),
      );
      if (value === null || !trace.interpolation) continue;
      const branches = { ...findBranches(trace), formula: hasFormulas, [output.scale]: true };
      for (const branch of BRANCHES) if (branches[branch]) branchCounts[branch]++;
      // The samples that widen the interval for these inputs are not in the trace.
      const isSampled = branches['fuzzy input'] || branches['unknown input'];
      const labelNames = model.base.variables.at(-1)!.terms.map(({ name }) => name);
      const actualValue = output.scale === 'numeric' ? value : labelNames.indexOf(value);
      const expected = recomputeInterpolation(trace);

      if (expected.votes) {
        expectClose(expected.votes.get(actualValue), Math.max(...expected.votes.values()), 'winning share');
        const labels = [...expected.votes].flatMap(([label, share]) =>
          label !== actualValue && share >= 0.1 + 1e-9 ? [label] : [],
        );
        expect(alternatives).toEqual(expect.arrayContaining(labels));
        if (!isSampled)
          for (const label of alternatives) expect(expected.votes.get(label)).toBeGreaterThan(0.1 - 1e-9);
        continue;
      }
      const [low, high] = trace.interpolation.pointRange ?? [-Infinity, Infinity];
      // Within 1e-4 of halfway between two labels, an end of the interval takes the outer one.
      const roundValue = (x, bias = 0) => (output.scale === 'ordered' ? Math.round(x + bias * 1e-4) : x);
      const expectedInterval = [roundValue(expected.interval[0], -1), roundValue(expected.interval[1], 1)];
      expectClose(actualValue, clamp(roundValue(expected.value), low, high), 'value');
      if (!isSampled) expectClose(interval, expectedInterval, 'interval');
      expect(interval[0]).toBeLessThan(expectedInterval[0] + 1e-5);
      expect(interval[1]).toBeGreaterThan(expectedInterval[1] - 1e-5);
    }
  });
  for (const branch of BRANCHES) expect(branchCounts[branch], branch).toBeGreaterThanOrEqual(5);
}, 60_000);
