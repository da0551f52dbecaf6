// Worked cases of `continuous`. The rule bases in testing/cases are illustrations, and their data is generated.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runCases } from './cases';
import { compileModelFromText, evaluateLastOutput } from './testing/models';

const readCaseFile = (name) => readFileSync(new URL(`testing/cases/${name}`, import.meta.url), 'utf8');
const compileCase = (name) => compileModelFromText(readCaseFile(`${name}.frb`));
const computeRate = (rows, predicate) => rows.filter(predicate).length / rows.length;
const evaluateUntraced = (model, inputValues, options = {}) =>
  evaluateLastOutput(model, inputValues, { trace: false, ...options });
const isInGap = (model, inputValues) =>
  evaluateUntraced(model, inputValues, { firingOnly: true }).rules.length === 0;

function readRows(name) {
  const [header, ...rows] = readCaseFile(name)
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  return rows.map((cells) => Object.fromEntries(header.map((column, index) => [column, cells[index]])));
}

test.each(['missing-middle-rule', 'ramp-across-gap', 'beyond-last-term'])('the cases of %s pass', (name) => {
  const results = runCases(compileCase(name));
  expect(results.length).toBeGreaterThan(1);
  expect(results.filter(({ passed }) => !passed)).toEqual([]);
});

test('an input that only separates nearly equal conclusions gets little weight', () => {
  expect(compileCase('near-equal-conclusions').output(2).workingWeights()[1].weight).toBeLessThan(0.01);
});

test('an unused term hardly moves a value', () => {
  const text = readCaseFile('unused-term.frb');
  const [withTerm, withoutTerm] = [text, text.replace(/ {2}Warm = .*\n/, '')].map(
    (variant) => evaluateLastOutput(variant, { Moisture: 21, Heat: 40, Rain: 12, Soil: 'Sand' }).value,
  );
  expect(withTerm).not.toBe(withoutTerm);
  expect(Math.abs(withTerm - withoutTerm)).toBeLessThan(2);
});

test('a diagnosis is the same for either range, and right in 78% of gap rows', () => {
  const models = ['gas-range-20', 'gas-range-200'].map(compileCase);
  const results = readRows('gas-samples.csv').map(({ Fault, ...ratios }) => ({
    expected: Fault,
    labels: models.map((model) => evaluateUntraced(model, ratios).value),
    isGap: isInGap(models[0], ratios),
  }));
  expect(results.filter(({ labels }) => labels[0] !== labels[1])).toEqual([]);
  expect(
    computeRate(
      results.filter(({ isGap }) => isGap),
      ({ expected, labels }) => labels[0] === expected,
    ),
  ).toBeGreaterThanOrEqual(0.78);
});

test('raising a rating never lowers the action priority', () => {
  const model = compileCase('action-priority');
  const getPriority = (ratings) => model.conclude(ratings)[0].value;
  const grid = readRows('action-priority.csv').map(({ S, O, D }) => [S, O, D].map(Number));
  expect(grid.filter((ratings) => getPriority(ratings) === null)).toEqual([]);
  expect(
    grid.filter((ratings) =>
      ratings.some(
        (rating, input) => rating < 10 && getPriority(ratings.with(input, rating + 1)) < getPriority(ratings),
      ),
    ),
  ).toEqual([]);
});

describe('triage from 15 rules', () => {
  const model = compileCase('ward-15-rules');
  const { variables, rules, directions } = model.base;
  const labels = variables.at(-1).terms.map(({ name }) => name);
  const results = readRows('ward-patients.csv').flatMap((row) => {
    const vitals = Object.fromEntries(variables.slice(0, -1).map(({ name }) => [name, row[name]]));
    if (!isInGap(model, vitals)) return [];
    const { value, interval, trace } = evaluateLastOutput(model, vitals);
    const terms = trace.readings.map(({ degrees }) => degrees.indexOf(1));
    return [{ expected: labels.indexOf(row.Risk), actual: labels.indexOf(value), interval, terms }];
  });

  test('under-triages under 22% of patients, and its interval holds the true label in 85%', () => {
    expect(computeRate(results, ({ expected, actual }) => actual < expected)).toBeLessThan(0.22);
    expect(
      computeRate(results, ({ expected, interval }) => interval[0] <= expected && expected <= interval[1]),
    ).toBeGreaterThan(0.85);
  });

  test('no patient is below a rule that they are at least as ill as', () => {
    const isAtLeastAsIll = (terms, { variable, term }) => {
      const { trend, awayFrom } = directions.find(({ input }) => input === variable);
      const side = awayFrom === undefined ? (trend === 'rises' ? 1 : -1) : Math.sign(term - awayFrom);
      return terms[variable] >= 0 && side * (terms[variable] - term) >= 0;
    };
    const margins = results.flatMap(({ actual, terms }) =>
      rules
        .filter(({ condition }) => condition.operands.every((operand) => isAtLeastAsIll(terms, operand)))
        .map(({ consequents }) => actual - consequents[0].term),
    );
    expect(margins.length).toBeGreaterThan(1000);
    expect(Math.min(...margins)).toBe(0);
  });
});

describe('with one input', () => {
  const TEXT = `input X from 0 to 10 Lo = triangle(0, 1, 2) Mid = triangle(2.5, 3, 3.5) Hi = triangle(8, 9, 10)
    output Y from 0 to 100 rule lo: if X is Lo then Y = 10 rule hi: if X is Hi then Y = 90\n`;

  test('the value is linear in steps between terms, so an unused middle term is halfway', () => {
    expect([2, 3, 6].map((X) => evaluateLastOutput(TEXT, { X }).value)).toEqual(
      [30, 50, 70].map((y) => expect.closeTo(y, 9)),
    );
  });

  test('the search radius stays finite over many observations that need every rule', () => {
    const model = compileModelFromText(TEXT);
    const values = new Set(Array.from({ length: 30_000 }, () => model.conclude([3])[0].value));
    expect([...values]).toEqual([expect.closeTo(50, 9)]);
  });

  test('a range that reaches a rule keeps the fired value, with an interval over its other points', () => {
    const text = `${TEXT} output Z ordered Run, Stop if Y < 20 then Z is Run if Y >= 20 then Z is Stop`;
    const [number, label] = compileModelFromText(text).conclude([{ kind: 'interval', parameters: [1, 3] }]);
    expect(number).toMatchObject({ status: 'matched', value: 10 });
    expect(number.interval[1]).toBeGreaterThan(50);
    expect(label).toMatchObject({ status: 'matched', value: 0, interval: [0, 1] });
    expect(evaluateLastOutput(TEXT, { X: '0.9 .. 1.1' }).interval).toBeUndefined();
  });

  test('a with weight scales a share', () => {
    expect(evaluateLastOutput(`${TEXT} with 0.25`, { X: 3 }).value).toBeCloseTo((10 + 0.25 * 90) / 1.25, 9);
  });

  test('a repeated rule has no more say', () => {
    expect(evaluateLastOutput(`${TEXT} if X is Hi then Y = 90`, { X: 3 }).value).toBeCloseTo(50, 9);
  });

  test('a special case that concludes the same has no more say', () => {
    const text = `${TEXT} input W one of A, B if X is Hi and W is A then Y = 90`;
    expect(['A', 'B'].map((W) => evaluateLastOutput(text, { X: 3, W }).value)).toEqual([
      expect.closeTo(50, 9),
      expect.closeTo(50, 9),
    ]);
  });

  test('of rules with identical conditions, only the highest priority counts', () => {
    expect(evaluateLastOutput(`${TEXT} rule top: if X is Hi then Y = 50 priority 1`, { X: 3 })).toMatchObject(
      { rules: ['lo', 'top'], value: expect.closeTo(30, 9) },
    );
  });

  test('reach is a fraction of the steps from the first term to the last', () => {
    expect([2.1, 2.3].map((X) => evaluateLastOutput(`${TEXT} set reach = 0.3`, { X }).status)).toEqual([
      'interpolated',
      'undecided',
    ]);
  });

  test('closest = 1 takes the closest rule alone, except near a tie', () => {
    expect([2.5, 3, 5].map((X) => evaluateLastOutput(`${TEXT} set closest = 1`, { X }).value)).toEqual(
      [10, 50, 90].map((y) => expect.closeTo(y, 9)),
    );
  });

  test('below a threshold a rule does not fire, and the value is interpolated', () => {
    expect([1.3, 1.5].map((X) => evaluateLastOutput(`${TEXT} set threshold = 0.6`, { X }).value)).toEqual([
      10,
      expect.closeTo(20, 9),
    ]);
  });

  test('formulas are evaluated at the observation', () => {
    expect(
      evaluateLastOutput(TEXT.replace('= 10', '= 2 * X').replace('= 90', '= 50 + X'), { X: 6 }).value,
    ).toBeCloseTo(0.25 * 12 + 0.75 * 56, 9);
  });

  test('a later output has the labels that it would take over the interval of an earlier one', () => {
    const text = `${TEXT} output Z ordered A, B, C, D if Y < 45 then Z is A if Y >= 45 and Y < 55 then Z is B if Y >= 55 and Y < 100 then Z is C if Y >= 100 then Z is D`;
    expect(evaluateLastOutput(text, { X: 3 })).toMatchObject({
      status: 'interpolated',
      value: 'B',
      interval: [0, 2],
    });
  });

  test('a one of output lists the other plausible labels', () => {
    const text = TEXT.replace('from 0 to 100', 'one of P, Q').replace('= 10', 'is P').replace('= 90', 'is Q');
    expect([2.2, 7.9].map((X) => evaluateLastOutput(text, { X }))).toMatchObject([
      { value: 'P', alternatives: [1] },
      { value: 'Q', alternatives: [] },
    ]);
  });
});

describe('input weights', () => {
  const TEXT = `input A from 0 to 10 Lo = triangle(0, 0, 1) Hi = triangle(9, 10, 10)
    input B from 0 to 10 Lo = triangle(0, 0, 1) Hi = triangle(9, 10, 10) output Y from 0 to 100
    if A is Lo and B is Lo then Y = 0 if A is Hi and B is Hi then Y = 100\n`;
  const evaluateCorner = (setting) => evaluateLastOutput(TEXT + setting, { A: 10, B: 0 }).value;

  test('an input with all the weight decides between conflicting evidence', () => {
    expect(evaluateCorner('')).toBeCloseTo(50, 6);
    expect(evaluateCorner('set weight A = 1')).toBeGreaterThan(90);
    expect(evaluateCorner('set weight A = 0')).toBeLessThan(10);
  });

  test('set weights = equal gives what the option gives, and not what gain gives', () => {
    const text = readCaseFile('unused-term.frb');
    const observation = { Moisture: 20, Heat: 20, Rain: 12, Soil: 'Sand' };
    const { value } = evaluateLastOutput(`${text} set weights = equal`, observation);
    expect(value).toBeCloseTo(evaluateLastOutput(text, observation, { weights: 'equal' }).value, 9);
    expect(value).not.toBeCloseTo(evaluateLastOutput(text, observation).value, 2);
  });
});

test('leaving a rule out also removes it from the trend', () => {
  const createText = (
    middleValue,
  ) => `input A from 0 to 2 terms L, M, H input B from 0 to 2 terms L, M, H output Y from 0 to 100
    if A is M and B is M then Y = ${middleValue}  if A is L and B is L then Y = 0  if A is H and B is L then Y = 50
    if A is L and B is H then Y = 50  if A is H and B is H then Y = 100  expect Y rises with A  expect Y rises with B`;
  const [low, high] = [30, 70].map(
    (value) => evaluateLastOutput(createText(value), { A: 1, B: 1 }, { without: 0 }).value,
  );
  expect([low, high].map((value) => Math.abs(value - 50) < 8)).toEqual([true, true]);
});
