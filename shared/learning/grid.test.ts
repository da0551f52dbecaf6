import { expect, test } from 'vitest';
import { printRule } from '../language/print';
import { createDefaultSettings } from '../rule-base';
import { GRID_METHOD } from './grid';
import { createDataset, DEFAULT_LEARN_OPTIONS } from './testing/data';

const createGridDataset = (...cells: [number, number, string][]) =>
  createDataset(cells.map(([X, Y, Class]) => ({ X, Y, Class })));
const printRules = (ruleBase: ReturnType<typeof GRID_METHOD.learn>) =>
  ruleBase.rules.map((rule) => printRule(ruleBase, rule));

test("uses the paper's triangles, and creates a rule per cell with at least two rows, by descending row count", () => {
  const ruleBase = GRID_METHOD.learn(
    createGridDataset(
      [0, 0, 'a'],
      [10, 1, 'b'],
      [100, 10, 'a'],
      [90, 9, 'b'],
      [80, 10, 'b'],
      [50, 5, 'c'],
      [20, 0, 'a'],
      [25, 2, 'a'],
    ),
    DEFAULT_LEARN_OPTIONS,
  );
  expect(ruleBase.variables[0].terms.map(({ shape }) => shape.parameters)).toEqual([
    [0, 0, 40],
    [20, 50, 80],
    [60, 100, 100],
  ]);
  expect(printRules(ruleBase)).toEqual([
    'if X is Low and Y is Low then Class is a',
    'if X is High and Y is High then Class is b',
  ]);
  expect(ruleBase.settings).toEqual(createDefaultSettings());
});

test('creates the requested number of evenly spaced terms, and omits a missing input from its rule', () => {
  const ruleBase = GRID_METHOD.learn(
    createGridDataset([0, NaN, 'a'], [1, NaN, 'a'], [8, 1, 'b'], [9, 0, 'b']),
    {
      seed: 1,
      parameters: { terms: 4 },
    },
  );
  expect(ruleBase.variables[0].terms.map(({ shape }) => shape.parameters[1])).toEqual([0, 3, 6, 9]);
  expect(printRules(ruleBase)).toEqual(['if X is Lowest then Class is a']);
});

test('defaults to the most frequent label when no cell has two rows', () => {
  const ruleBase = GRID_METHOD.learn(
    createGridDataset([0, 0, 'a'], [5, 5, 'b'], [10, 10, 'b']),
    DEFAULT_LEARN_OPTIONS,
  );
  expect([ruleBase.rules, ruleBase.otherwise]).toEqual([[], [{ kind: 'term', output: 2, term: 1 }]]);
});
