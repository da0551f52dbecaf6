// The laws of `continuous`, as docs/method.md states them. The explanations' part of law 9 is tested in explain/.
import { describe, expect, test } from 'vitest';
import { sampleIndex } from '../random';
import { compileModelFromText } from './testing/models';
import { runSeededProperty } from './testing/random-rule-bases';
import {
  computeRuleDegrees,
  generatePoint,
  generateSmoothRuleBase,
  printSmoothRuleBase,
} from './testing/smooth-rule-bases';

const RUN_COUNT = Number(process.env.LAW_RUN_COUNT ?? 60);
const createRange = (count) => [...Array(count).keys()];
const compileSmooth = (...parameters) => compileModelFromText(printSmoothRuleBase(...parameters));
const conclude = (model, point, options?) => model.conclude(point, options)[0];
const hasTwoConclusions = ({ rules }) => new Set(rules.map(({ conclusion }) => conclusion)).size > 1;
const declareRising = (inputs) => inputs.map((input) => `expect Y rises with X${input}`).join('\n');

/** Runs `property` on seeded rule bases that have something to interpolate between. */
function runOnSmoothRuleBases(options, property) {
  return runSeededProperty(RUN_COUNT, (random) => {
    const ruleBase = generateSmoothRuleBase(
      random,
      typeof options === 'function' ? options(random) : options,
    );
    if (hasTwoConclusions(ruleBase)) property(ruleBase, random);
  });
}

/** Returns the largest change of `getValue` that survives bisection, over 100 steps from 0 to 100. */
function findLargestJump(getValue) {
  const values = createRange(101).map(getValue);
  const steps = createRange(100).sort(
    (a, b) => Math.abs(values[b + 1] - values[b]) - Math.abs(values[a + 1] - values[a]),
  );
  return Math.max(
    ...steps.slice(0, 12).map((step) => {
      let [from, to, fromValue, toValue] = [step, step + 1, values[step], values[step + 1]];
      while (to - from > 1e-7) {
        const middle = (from + to) / 2;
        const middleValue = getValue(middle);
        if (Math.abs(middleValue - fromValue) > Math.abs(toValue - middleValue))
          [to, toValue] = [middle, middleValue];
        else [from, fromValue] = [middle, middleValue];
      }
      return Math.abs(toValue - fromValue);
    }),
  );
}

describe('law 1: no jumps', () => {
  test.each([
    '',
    'set match = 1',
    'set closest = 1',
    'set closest = 2',
    'expect Y rises with X0',
    'expect Y falls with X0 away from T1',
    'set match = 0',
    'set and = product',
  ])('the value is continuous in each input, with %j', (setting) =>
    runOnSmoothRuleBases({}, (ruleBase, random) => {
      const model = compileSmooth(ruleBase, setting);
      for (const input of ruleBase.inputs.keys()) {
        const point = generatePoint(random, ruleBase);
        expect(findLargestJump((x) => conclude(model, point.with(input, x)).value)).toBeLessThan(0.01);
      }
    }),
  );

  test('the ends of the interval are continuous too', () =>
    runOnSmoothRuleBases({}, (ruleBase, random) => {
      const model = compileSmooth(ruleBase);
      const point = generatePoint(random, ruleBase);
      const getHigh = (x) => {
        const { value, interval } = conclude(model, point.with(0, x));
        return interval?.[1] ?? value;
      };
      expect(findLargestJump(getHigh)).toBeLessThan(0.05);
    }));

  test.each([
    ['a negated condition', 'A = trapezoid(20, 40, 60, 80) B = triangle(90, 100, 100)', 'X is not A'],
    ['a smooth term', 'A = gaussian(20, 4) B = triangle(90, 100, 100)', 'X is A'],
    ['a hedge', 'A = triangle(0, 20, 40) B = triangle(90, 100, 100)', 'X is very A'],
  ])('with match = 0, the gap meets the fired value at the border of %s', (_, terms, condition) => {
    const model = compileModelFromText(`input X from 0 to 100 ${terms} input Z from 0 to 100 terms Low, High
      output Y from 0 to 100 Small = triangle(0, 0, 40) Large = triangle(60, 100, 100) set match = 0
      if ${condition} and Z is Low then Y is Small  if X is B and Z is High then Y is Large`);
    expect(findLargestJump((x) => conclude(model, [x, 30]).value)).toBeLessThan(0.01);
  });
});

describe('law 2: weak matches give way', () => {
  test('the value is the fired one from match upward, and λ · fired + (1 − λ) · interpolated below', async () => {
    let weakCount = 0;
    await runOnSmoothRuleBases({}, (ruleBase, random) => {
      const match = [0.5, 0.3, 1][sampleIndex(random, 3)];
      const model = compileSmooth(ruleBase, match === 0.5 ? '' : `set match = ${match}`);
      for (const point of createRange(20).map(() => generatePoint(random, ruleBase))) {
        const degrees = computeRuleDegrees(ruleBase, point);
        const maxDegree = Math.max(...degrees);
        if (maxDegree === 0) continue;
        const firedValue =
          degrees.reduce((sum, degree, index) => sum + degree * ruleBase.rules[index].conclusion, 0) /
          degrees.reduce((sum, degree) => sum + degree);
        const { value, status, interval, trace } = conclude(model, point, { trace: true });
        const firedShare = Math.min(1, maxDegree / match);
        expect(status).toBe(firedShare < 1 ? 'interpolated' : 'matched');
        expect(interval !== undefined).toBe(firedShare < 1);
        expect(value).toBeCloseTo(
          firedShare * firedValue + (1 - firedShare) * (trace.interpolation?.shift.value ?? 0),
          9,
        );
        weakCount += Number(firedShare < 1);
      }
    });
    expect(weakCount).toBeGreaterThan(100);
  });

  const DECLARATIONS = 'input Heat from 0 to 40 terms Cold, Mild, Hot output Vent from 0 to 100';
  const RULES = 'if Heat is Cold then Vent = 0 if Heat is Hot then Vent = 100';

  test.each([
    ['an otherwise', `${DECLARATIONS} ${RULES} otherwise Vent = 50`, 0],
    ['a lone conclusion', `${DECLARATIONS} if Heat is Cold then Vent = 30`, 30],
    [
      'a rule of lower priority that holds well',
      `${DECLARATIONS} if Heat is Cold then Vent = 0 priority 1 if Heat is Mild then Vent = 50`,
      0,
    ],
    [
      'a rule that holds well but has a small weight',
      `${DECLARATIONS} if Heat is Mild then Vent = 50 with 0.1 if Heat is Hot then Vent = 100`,
      50,
    ],
    [
      'labels',
      'input Heat from 0 to 40 terms Cold, Mild, Hot output Vent ordered Shut, Half, Open if Heat is Cold then Vent is Shut if Heat is Hot then Vent is Open',
      0,
    ],
  ])('the fired value stands with %s', (_, text, value) => {
    expect(conclude(compileModelFromText(text), [19])).toMatchObject({ status: 'matched', value });
  });
});

describe('law 3: stated firing is exact', () => {
  test.each([
    'and = min',
    'or Y = max',
    'implication = product',
    'aggregation = max',
    'defuzzifier Y = centroid',
    'cutoff = 0.001',
    'threshold = 0',
  ])('with set %s, a rule that fires at all gives the same value as under directed', (setting) =>
    runSeededProperty(8, (random) => {
      const ruleBase = generateSmoothRuleBase(random);
      const model = compileSmooth(ruleBase, `set ${setting}`);
      for (const point of createRange(30).map(() => generatePoint(random, ruleBase))) {
        if (Math.max(...computeRuleDegrees(ruleBase, point)) > 0)
          expect(conclude(model, point)).toEqual(conclude(model, point, { interpolation: 'directed' }));
      }
    }),
  );
});

describe('law 4: one input is simple', () => {
  test.each(['', 'set match = 0'])(
    'between neighbouring rules the value is monotone, and constant if they agree, with %j',
    (setting) =>
      runOnSmoothRuleBases(
        (random) => ({ inputCount: 1, getConclusion: () => 50 * sampleIndex(random, 3) }),
        (ruleBase) => {
          const model = compileSmooth(ruleBase, setting);
          const rules = ruleBase.rules.toSorted((a, b) => a.terms[0] - b.terms[0]);
          for (const [left, right] of rules.slice(1).map((rule, index) => [rules[index], rule])) {
            const [from, to] = [ruleBase.inputs[0][left.terms[0]][2], ruleBase.inputs[0][right.terms[0]][1]];
            const values = createRange(101).map(
              (step) => conclude(model, [from + (step / 100) * (to - from)]).value,
            );
            expect([values[0], values[100]]).toEqual([
              expect.closeTo(left.conclusion, 6),
              expect.closeTo(right.conclusion, 6),
            ]);
            const direction = Math.sign(right.conclusion - left.conclusion);
            const changes = values.slice(1).map((value, index) => value - values[index]);
            expect(
              Math.min(...changes.map((change) => (direction ? direction * change : -Math.abs(change)))),
            ).toBeGreaterThan(-1e-6);
          }
        },
      ),
  );
});

describe('law 5: declared directions bind', () => {
  /** Options for rules that rise with the first two inputs, and vary freely with the third. */
  function createRisingOptions(random, getRank = (term) => term) {
    const [factors, offsets] = [createRange(3).map(random), createRange(5).map(random)];
    const getConclusion = ([first, second, third]) =>
      Math.round(
        8 * factors[0] * getRank(first) +
          8 * factors[1] * second +
          factors[2] * getRank(first) * second +
          20 * offsets[third],
      );
    return { inputCount: 3, omissionRate: 0, getConclusion };
  }

  test('an observation past a rule is never interpolated below it, nor one short of it above', async () => {
    let checkCount = 0;
    await runOnSmoothRuleBases(createRisingOptions, (ruleBase, random) => {
      const model = compileSmooth(ruleBase, declareRising([0, 1]));
      for (const { terms, conclusion } of ruleBase.rules) {
        for (const side of [1, -1]) {
          const point = terms.map((term, input) => {
            const [, start, end] = ruleBase.inputs[input][term];
            if (input === 2) return start + random() * (end - start);
            return side > 0 ? start + random() * (100 - start) : random() * end;
          });
          const { value, interval } = conclude(model, point);
          expect(side * (value - conclusion)).toBeGreaterThan(-1e-9);
          checkCount += Number(interval !== undefined);
        }
      }
    });
    expect(checkCount).toBeGreaterThan(200);
  });

  test('between points where no rule fires, the value never moves against the direction, even if rules contradict it', () =>
    runOnSmoothRuleBases({}, (ruleBase, random) => {
      const model = compileSmooth(ruleBase, declareRising([0]));
      const point = generatePoint(random, ruleBase);
      const values = createRange(101)
        .map((x) => point.with(0, x))
        .filter((sample) => Math.max(...computeRuleDegrees(ruleBase, sample)) === 0)
        .map((sample) => conclude(model, sample).value);
      values.slice(1).forEach((value, index) => expect(value).toBeGreaterThan(values[index] - 1e-7));
    }));

  test('away from a term, the value rises on both sides', () =>
    runOnSmoothRuleBases(
      (random) => createRisingOptions(random, (term) => Math.abs(term - 1)),
      (ruleBase, random) => {
        const model = compileSmooth(ruleBase, 'expect Y rises with X0 away from T1');
        const point = generatePoint(random, ruleBase);
        const centre = ruleBase.inputs[0][1][1];
        for (const end of [0, 100]) {
          const values = createRange(51)
            .map((step) => point.with(0, centre + (step / 50) * (end - centre)))
            .filter((sample) => Math.max(...computeRuleDegrees(ruleBase, sample)) === 0)
            .map((sample) => conclude(model, sample).value);
          values.slice(1).forEach((value, index) => expect(value).toBeGreaterThan(values[index] - 1e-7));
        }
      },
    ));

  test('a comparison that the observation has passed still bounds the value', () => {
    const model = compileModelFromText(`input Age from 0 to 100 Old = triangle(80, 100, 100)
      input Load from 0 to 10 terms Light, Medium, Heavy  output Risk from 0 to 100  expect Risk rises with Age
      if Age < 40 and Load is Heavy then Risk = 70
      if Age is Old and Load is Light then Risk = 10
      if Age is Old and Load is Medium then Risk = 20`);
    for (const age of [40, 41, 60]) expect(conclude(model, [age, 10]).value).toBeGreaterThanOrEqual(70);
  });
});

test.each(['', 'set match = 0', 'expect Y rises with X0'])(
  "law 6: moving a range's ends changes no conclusion within the old range, with %j",
  (setting) =>
    runOnSmoothRuleBases({}, (ruleBase, random) => {
      const [model, widenedModel] = [
        [0, 100],
        [-500 * random(), 100 + 5000 * random()],
      ].map((range) => compileSmooth(ruleBase, setting, range));
      for (const point of createRange(15).map(() => generatePoint(random, ruleBase))) {
        const { value, interval, ...rest } = conclude(model, point);
        expect(conclude(widenedModel, point)).toEqual({
          ...rest,
          value: expect.closeTo(value, 7),
          interval: interval?.map((x) => expect.closeTo(x, 7)),
        });
      }
    }),
);

test('law 7: nearly equal conclusions give nearly the weights that equal ones give', () =>
  runOnSmoothRuleBases(
    (random) => ({ inputCount: 3, omissionRate: 0, getConclusion: () => 45 * sampleIndex(random, 3) }),
    (ruleBase, random) => {
      const rules = ruleBase.rules.map((rule) => ({
        ...rule,
        conclusion: rule.conclusion + 0.01 * random(),
      }));
      const [exact, perturbed] = [ruleBase, { ...ruleBase, rules }].map((variant) =>
        compileSmooth(variant).output(3).workingWeights(),
      );
      expect(perturbed).toEqual(
        exact.map(({ variable, weight }) => ({ variable, weight: expect.closeTo(weight, 1) })),
      );
    },
  ));

describe('law 8: a fuzzy or unknown input is honest', () => {
  test('an interpolated value for a range lies among the values for its points, and its interval includes them', () =>
    runOnSmoothRuleBases({}, (ruleBase, random) => {
      const model = compileSmooth(ruleBase);
      for (const point of createRange(5).map(() => generatePoint(random, ruleBase))) {
        const [from, to] = [0.8 * point[0], 0.8 * point[0] + 20 * random()];
        const values = createRange(201).map(
          (step) => conclude(model, point.with(0, from + (step / 200) * (to - from))).value,
        );
        const { value, interval, status } = conclude(
          model,
          point.with(0, { kind: 'interval', parameters: [from, to] }),
        );
        if (status === 'matched') continue;
        const [min, max] = [Math.min(...values), Math.max(...values)];
        expect(value).toBeGreaterThan(min - 0.5);
        expect(value).toBeLessThan(max + 0.5);
        expect([interval[0] < min + 1, interval[1] > max - 1]).toEqual([true, true]);
      }
    }));

  test('the status is incomplete exactly if some value of the unknown input moves the number by over 5%', async () => {
    const counts = { complete: 0, incomplete: 0 };
    await runOnSmoothRuleBases({ inputCount: 3, omissionRate: 0.6 }, (ruleBase, random) => {
      const model = compileSmooth(ruleBase);
      for (const point of createRange(6).map(() => generatePoint(random, ruleBase))) {
        const { value, status } = conclude(model, point.with(0, null));
        if (value === null) continue;
        const maxChange = Math.max(
          ...createRange(201).map((step) => Math.abs(conclude(model, point.with(0, step / 2)).value - value)),
        );
        // Both sides sample, so a change close to the limit may be seen by only one.
        if (Math.abs(maxChange - 5) < 0.5) continue;
        expect(status === 'incomplete').toBe(maxChange > 5);
        counts[maxChange > 5 ? 'incomplete' : 'complete']++;
      }
    });
    expect(Math.min(counts.complete, counts.incomplete)).toBeGreaterThan(30);
  });

  const CHAIN = `input A from 0 to 10 terms Low, High  input B from 0 to 10 terms Low, High
    output Wear from 0 to 100  output Action ordered Run, Stop
    if A is Low then Wear = 40  if A is High and B is Low then Wear = 49  if A is High and B is High then Wear = 53`;

  test.each([
    [51, 'incomplete'],
    [90, 'interpolated'],
  ])('with a limit of %d on an earlier output that hardly moves, the label is %s', (limit, status) => {
    const model = compileModelFromText(
      `${CHAIN} if Wear < ${limit} then Action is Run if Wear >= ${limit} then Action is Stop`,
    );
    expect(model.conclude([10, null]).map((conclusion) => conclusion.status)).toEqual([
      'interpolated',
      status,
    ]);
  });
});

test.each(['', 'set closest = 1', 'expect Y rises with X0'])(
  'law 9: the closest rule is among those named, with %j',
  (setting) =>
    runOnSmoothRuleBases({}, (ruleBase, random) => {
      const model = compileSmooth(ruleBase, setting);
      for (const point of createRange(10).map(() => generatePoint(random, ruleBase))) {
        const { rules, trace } = conclude(model, point, { trace: true });
        if (!trace.interpolation) continue;
        const distances = ruleBase.rules.map(({ terms }) =>
          Math.hypot(
            ...trace.interpolation.inputs.map(({ variable, position, span, distanceWeight }) =>
              // These terms' cores are one step apart, so term n lies at position n.
              terms[variable] === null ? 0 : (distanceWeight * (terms[variable] - position)) / span,
            ),
          ),
        );
        expect(Math.min(...rules.map((rule) => distances[rule]))).toBeCloseTo(Math.min(...distances), 9);
      }
    }),
);
