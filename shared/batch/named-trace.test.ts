import { expect, test } from 'vitest';
import { observationOf } from './named-observation';
import { nameTrace } from './named-trace';
import { KILN } from './testing/kiln';
import { compileWateringModel } from './testing/watering';

/** Returns the named trace of each output, as it is printed. */
function computeTraces(text: string, values: Record<string, number>) {
  const model = compileWateringModel(text);
  return model
    .conclude(observationOf(model.base, values), { trace: true })
    .map(({ output, trace }) => JSON.parse(JSON.stringify(nameTrace(model, output, trace!))));
}

const RULES = `input X from 0 to 4  Low = triangle(0, 0, 4)  High = triangle(0, 4, 4)
output Y from 0 to 10  Small = triangle(0, 2, 4)  Middle = triangle(4, 5, 6)  Large = trapezoid(8, 8, 9, 9)
rule low: if X is Low then Y is Small
rule half: if X is Low then Y is Small with 0.5
rule high: if X is High then Y is Large
rule never: if X > 3 then Y is Middle
`;

test("gives every rule's strength, each term's degree and the vertices of the fired set", () => {
  const [trace] = computeTraces(RULES, { X: 1 });
  expect(trace.readings.X.degrees).toEqual({ Low: 0.75, High: 0.25 });
  expect(trace.strengths).toEqual([
    { rule: 'low', strength: 0.75 },
    { rule: 'half', strength: 0.375 },
    { rule: 'high', strength: 0.25 },
    { rule: 'never', strength: 0 },
  ]);
  expect(trace.termDegrees).toEqual({ Small: 0.75, Middle: 0, Large: 0.25 });
  expect(trace.firedSet.join(' ')).toBe('0,0 1.5,0.75 2.5,0.75 4,0 8,0 8,0.25 9,0.25 9,0 10,0');
  expect(trace).not.toHaveProperty('interpolation');
});

test.each([
  ['set aggregation = sum', { Small: 1.125, Middle: 0, Large: 0.25 }],
  ['set threshold = 0.3', { Small: 0.75, Middle: 0, Large: 0 }],
  ['if X is High then Y is not Middle', { Small: 0.75, Middle: 0, Large: 0.25, 'not Middle': 0.25 }],
])('the term degrees account for `%s`', (statement, expected) => {
  expect(computeTraces(RULES + statement, { X: 1 })[0].termDegrees).toEqual(expected);
});

test.each([
  ['', ['inputs', 'chosen', 'trend']],
  ['expect Time falls with Heat', ['cuts']],
  ['set match = 0', ['mixture']],
  ['set interpolation = directed', ['inputs', 'chosen']],
])('with `%s`, the interpolation refers to every rule, variable and label by name', (statement, fields) => {
  const [time, , defect] = computeTraces(KILN + statement, { Heat: 20.1, Damp: 12 });
  expect(Object.keys(time.interpolation)).toEqual(expect.arrayContaining(fields));
  expect(time.firedSet).toBeNull();
  expect(time.interpolation.chosen[0].rule).toBe('cold_dry');
  expect(defect.interpolation.votes[0].label).toBe('Mould');
  expect(JSON.stringify([time, defect])).not.toMatch(/"(rule|variable|label|\w+Rules)":\[?\d/);
});
