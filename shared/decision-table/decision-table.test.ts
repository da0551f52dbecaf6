import { expect, test } from 'vitest';
import { generateRuleBase } from '../../bench/workloads';
import { compile } from '../inference/model';
import { compileModelFromText } from '../inference/testing/models';
import {
  generateSmallRuleBase,
  runSeededProperty,
  printGeneratedRuleBase,
  type GeneratedRuleBase,
} from '../inference/testing/random-rule-bases';
import { findFiringOnlyRules } from '../logic/firing-only';

const compileLastOutput = (text: string) => {
  const model = compileModelFromText(text);
  return model.output(model.outputs.at(-1)!);
};

function listAllRows(text: string) {
  const rows = compileLastOutput(text).getTableRows();
  return Array.from({ length: Number(rows.rowCount) }, (_, index) => rows.getRow(BigInt(index)));
}

function materializeTable({ inputs, rules }: GeneratedRuleBase) {
  const termCombinations = inputs.reduce<number[][]>(
    (rows, { terms }) => rows.flatMap((row) => terms.map((_, term) => [...row, term])),
    [[]],
  );
  const rows = rules.flatMap(({ clauses, conclusion }) =>
    termCombinations
      .filter((row) =>
        clauses.some((clause) =>
          clause.every(({ input, term, negated }) => (row[input] === term) !== negated),
        ),
      )
      .map((row) => [...row, conclusion]),
  );
  return [...new Map(rows.map((row) => [row.join(), row])).values()];
}

function computeEntropy(rows: number[][]) {
  const probabilities = [0, 1, 2, 3].map(
    (label) => rows.filter((row) => row.at(-1) === label).length / rows.length,
  );
  return probabilities.reduce(
    (sum, probability) => (probability > 0 ? sum - probability * Math.log2(probability) : sum),
    0,
  );
}

test('row counts and gains match a materialized table', async () => {
  await runSeededProperty(150, (random) => {
    const ruleBase = generateSmallRuleBase(random);
    const { text } = printGeneratedRuleBase(ruleBase);
    const expectedRows = materializeTable(ruleBase);
    const table = compileLastOutput(text).table();
    const listedRows = listAllRows(text);
    expect([table.rows, table.expanded, table.exact]).toEqual([expectedRows.length, listedRows.length, true]);
    expect(
      listedRows
        .filter(({ repeats }) => repeats === null)
        .map(({ terms, conclusion }) => [...terms, conclusion].join())
        .sort(),
    ).toEqual(
      expectedRows
        .map((row) =>
          [...ruleBase.inputs, ruleBase.output].map(({ terms }, index) => terms[row[index]].name).join(),
        )
        .sort(),
    );
    ruleBase.inputs.forEach(({ terms }, input) => {
      const groups = terms.map((_, term) => expectedRows.filter((row) => row[input] === term));
      const conditionalEntropy = groups.reduce(
        (sum, group) => sum + (group.length / expectedRows.length) * computeEntropy(group),
        0,
      );
      expect(table.columns[input].gain).toBeCloseTo(computeEntropy(expectedRows) - conditionalEntropy, 10);
    });
  });
});

test('comparisons and the uncovered intervals between them become terms', () => {
  const text = `input X from 0 to 100 Top = triangle(80, 100, 100) input Unused from 0 to 1 output Y one of P, Q
    if X < 10 then Y is P if not (X < 30) and X <= 40 then Y is Q`;
  const { columns, rows } = compileLastOutput(text).table();
  expect(columns.map(({ terms }) => terms.map(({ name }) => name))).toEqual([
    ['Top', 'below 10', 'at least 10 and below 30', 'at least 30 and at most 40', 'above 40 and at most 80'],
    ['any value'],
  ]);
  expect(rows).toBe(2);
});

test('rows that differ only in their conclusion are both retained and marked as conflicts', () => {
  const rows = listAllRows(
    'input A one of U, V input B one of U, V output Y one of P, Q if A is U then Y is P if B is U then Y is Q',
  );
  expect(rows.map(({ terms, conflicts }) => [terms.join(''), conflicts])).toEqual([
    ['UU', [1]],
    ['UV', []],
    ['UU', [0]],
    ['VU', []],
  ]);
});

test('formulas are binned by their values at the representative values of their terms', () => {
  const text = `input X from 0 to 10 A = 0 B = 1 C = 10 output Y from 0 to 99 if X is A then Y = 5 * X if X is B then Y = 5 * X if X is C then Y = 5 * X`;
  expect(
    compileLastOutput(text)
      .table()
      .conclusions.map(({ name }) => name),
  ).toEqual(['0 to 10', '40 to 50']);
});

test('inputs without an explicit weight divide the remainder, and untested inputs are excluded', () => {
  const output =
    compileLastOutput(`input A one of U, V input B one of U, V input C one of U, V input D one of U, V output Y one of P, Q
    set weight A = 0.25 if A is U and B is U and C is U then Y is P if A is U and B is V and C is U then Y is Q`);
  expect(output.workingWeights().map(({ weight }) => weight)).toEqual(
    [0.25, 0.75, 0.001].map((x) => expect.closeTo(x / 1.001, 12)),
  );
});

test('firing-only rules are reported and produce no rows', () => {
  const text = `input X from 0 to 10 terms L, H Bimodal = points((0, 1), (5, 0), (10, 1)) output Y from 0 to 1 terms P, Q
    if X is unknown then Y is P if X is L and X is H then Y is P if X is Bimodal then Y is P if X is L then Y is not P if X is H then Y is Q`;
  expect(findFiringOnlyRules(compileModelFromText(text).base).map(({ rule }) => rule)).toEqual([0, 1, 2, 3]);
  expect(listAllRows(text).map(({ rule }) => rule)).toEqual([4]);
});

test('a table of 1e21 rows is sampled independently of rule order, and supports random access', () => {
  const ruleBase = generateRuleBase({ inputCount: 30, ruleCount: 200, conditionCount: 3 });
  const output = compile(ruleBase).output(30);
  const table = output.table();
  expect(table).toMatchObject({ exact: false, expanded: expect.closeTo(200 * 5 ** 27, -9) });
  expect(
    compile({ ...ruleBase, rules: ruleBase.rules.toReversed() })
      .output(30)
      .table().columns,
  ).toEqual(table.columns);
  expect(output.getTableRows().rowCount).toBe(200n * 5n ** 27n);
  const lastRow = output.getTableRows().getRow(200n * 5n ** 27n - 1n);
  expect([lastRow.rule, ...new Set(lastRow.terms.filter((_, column) => !lastRow.stated[column]))]).toEqual([
    199,
    'T5',
  ]);
});
