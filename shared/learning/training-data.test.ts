import { expect, test } from 'vitest';
import { guessPlan } from './columns/guess';
import { studyOf, addTestTable } from './training-data';
import { parseTrainingData, parseCsvTable } from './testing/data';

const createCsv = (header: string, rowCount: number, getCells: (index: number) => unknown[]) =>
  [header, ...Array.from({ length: rowCount }, (_, index) => getCells(index).join(','))].join('\n');

test('excludes ids, dates, free text and constants, with a note for each', async () => {
  const { dataset, notes } = await parseTrainingData(
    createCsv('No,patientID,Seen,Ward,Number of beds,Sex,Outcome,Story', 40, (index) => [
      index + 1,
      7000 + ((index * 37) % 41),
      `${1 + (index % 28)}/03/2024`,
      'East',
      (index * 13) % 47,
      ['male', 'MALE', 'Female', 'NA'][index % 4],
      index % 3 ? 'well' : 'ill',
      `came in on the ${index}th with a cough`,
    ]),
  );
  expect(dataset.inputs.map(({ name, labels }) => [name, labels])).toEqual([
    ['Number of beds', []],
    ['Sex', ['Female', 'male']],
  ]);
  expect(dataset.target.name).toBe('Outcome');
  expect(notes.map(({ message }) => message)).toEqual([
    'No is left out, because it numbers the rows.',
    'patientID is left out, because it holds ids.',
    'Seen is left out, because it holds dates or times.',
    'Ward is left out, because it is the same in every row.',
    'Story is left out, because it holds free text.',
  ]);
});

test('uses a row counter when it is the only input', async () => {
  const { dataset } = await parseTrainingData(
    createCsv('Load,Site,Y', 20, (index) => [index + 1, 'East', index ** 2]),
  );
  expect([dataset.inputs.length, dataset.target.scale]).toEqual([1, 'numeric']);
});

test('a target of 0 and 1 is read as labels, with a note', async () => {
  const { dataset, notes } = await parseTrainingData('X,Y\n1.5,0\n2.5,1\n3.5,1.0\n');
  expect([dataset.target.labels, [...dataset.target.values]]).toEqual([
    ['0', '1'],
    [0, 1, 1],
  ]);
  expect(notes[0].message).toContain('read as labels');
});

test('warns about labels that differ only in case or punctuation', async () => {
  const { notes } = await parseTrainingData('X,Y\n1.5,high risk\n2.5,High_risk.\n3.5,A+\n4.5,A\n');
  expect(notes).toMatchObject([
    { column: 2, message: expect.stringContaining('"high risk" and "High_risk."') },
  ]);
});

test('treats an infinite value as missing, and skips a row with no target, with a located note for each', async () => {
  const { dataset, lines, notes } = await parseTrainingData('X,Y\n1.5,a\nInfinity,b\n2.5,\n1e999,a\n4,b\n');
  expect([[...dataset.inputs[0].values], lines]).toEqual([
    [1.5, NaN, NaN, 4],
    [2, 3, 5, 6],
  ]);
  expect(notes).toMatchObject([
    { line: 3, column: 1, message: expect.stringContaining('"Infinity" is not a usable number') },
    { line: 4, column: 2, message: '1 row with no value for Y is left out.' },
  ]);
});

test.each([
  ['X,Y\n1.5,a\n2.5,a\n3,a', 'Y is a in every row'],
  ['X,Y\n1.5,a\n1.5,b\n1.5,a', 'to predict Y from. It takes one whose values differ. X is left out'],
  ['X,Y\n1.5,a', 'Only one row has a value for Y'],
  ['X;Y\n1,234;a\n2,345;b', 'could mean 1234 or 1.234'],
])('%j is rejected: %s', async (text, message) => {
  await expect(parseTrainingData(text)).rejects.toThrow(message);
});

test('rejects a label that is absent from the order, with its line', async () => {
  const table = await parseCsvTable('Size,Y\nS,a\nL,b\nM,a');
  const plan = guessPlan(table);
  plan.columns[0] = { ...plan.columns[0], type: 'ordered', order: ['S', ' L'] };
  expect(() => studyOf(table, plan)).toThrow(expect.objectContaining({ line: 4, column: 1 }));
});

test('lags include a row with no target, and trainRows counts rows of the file', async () => {
  const { dataset, split } = await parseTrainingData('X,Y\n10,1.5\n20,2.5\n30,\n40,4.5\n50,5.5\n60,6.5', {
    derivations: [{ column: 'X', lag: 1, difference: false }],
    trainRows: 4,
  });
  expect([...dataset.inputs[1].values]).toEqual([10, 30, 40, 50]);
  expect(split).toEqual({ training: [0, 1], test: [2, 3] });
});

test("a test file's columns and labels are matched by name", async () => {
  const table = await parseCsvTable('X,Y\n1.5,b\n2.5,c');
  const plan = guessPlan(table);
  const trainingData = studyOf(table, plan);
  const { dataset, split } = addTestTable(trainingData, plan, await parseCsvTable('y,Other,x\nC,0,7\na,0,8'));
  expect([...dataset.target.values].map((label) => dataset.target.labels[label])).toEqual([
    'b',
    'c',
    'c',
    'a',
  ]);
  expect([[...dataset.inputs[0].values], split?.test]).toEqual([
    [1.5, 2.5, 7, 8],
    [2, 3],
  ]);
  const incompleteTable = await parseCsvTable('Y,Z\na,1\nb,2');
  expect(() => addTestTable(trainingData, plan, incompleteTable)).toThrow('There is no column "X"');
});
