import { expect, test } from 'vitest';
import { runSeededProperty } from '../../inference/testing/random-rule-bases';
import { sampleIndex, createSeededRandom, toShuffled, type Random } from '../../random';
import { estimateCoverages } from '../estimate-coverages';
import { computeInformationGains } from '../information-gain';
import { countByMasks } from './by-masks';
import { countBySplitting } from './by-splitting';
import { RowSpace, type RowBox } from './row-space';

function generateBoxes(random: Random, space: RowSpace, boxCount: number, getLength: () => number): RowBox[] {
  return Array.from({ length: boxCount }, () =>
    toShuffled([...space.termCounts.keys()], random)
      .slice(0, getLength())
      .map((column) => space.firstCellByColumn[column] + sampleIndex(random, space.termCounts[column]))
      .sort((a, b) => a - b),
  );
}

function countByEnumeration(space: RowSpace, boxes: RowBox[]) {
  const rows = space.termCounts.reduce<number[][]>(
    (partialRows, termCount, column) =>
      partialRows.flatMap((row) =>
        Array.from({ length: termCount }, (_, term) => [...row, space.firstCellByColumn[column] + term]),
      ),
    [[]],
  );
  const coveredRows = rows.filter((row) => boxes.some((box) => box.every((cell) => row.includes(cell))));
  const fraction = coveredRows.length / rows.length;
  const excess = [...space.columnByCell].map(
    (column, cell) =>
      (coveredRows.filter((row) => row.includes(cell)).length * space.termCounts[column]) / rows.length -
      fraction,
  );
  return { fraction, excess };
}

test.each([countByMasks, countBySplitting])('%o matches brute-force enumeration', async (countCoverage) => {
  await runSeededProperty(80, (random) => {
    const space = new RowSpace(
      Array.from({ length: 1 + sampleIndex(random, 8) }, () => 1 + sampleIndex(random, 4)),
    );
    const boxes = generateBoxes(random, space, 1 + sampleIndex(random, 16), () => 1 + sampleIndex(random, 5));
    const expected = countByEnumeration(space, boxes);
    const coverage = countCoverage(space, boxes, Infinity)!;
    expect([coverage.fraction, ...coverage.excess]).toEqual(
      [expected.fraction, ...expected.excess].map((x) => expect.closeTo(x, 12)),
    );
  });
});

test('mask counting and splitting agree on a table too large to enumerate', () => {
  const space = new RowSpace(Array(9).fill(4));
  const boxes = generateBoxes(createSeededRandom(1), space, 60, () => 3);
  const splittingCoverage = countBySplitting(space, boxes, Infinity)!;
  expect([...countByMasks(space, boxes, Infinity)!.excess]).toEqual(
    [...splittingCoverage.excess].map((x) => expect.closeTo(x, 12)),
  );
  expect([countByMasks(space, boxes, 1000), countBySplitting(space, boxes, 1000)]).toEqual([
    undefined,
    undefined,
  ]);
});

test('sampling error is below 5% of the largest exact weight', async () => {
  await runSeededProperty(5, (random) => {
    const space = new RowSpace(Array(10).fill(5));
    const boxes = [0, 1, 2].map(() => generateBoxes(random, space, 50, () => 3));
    const computeWeights = (coverages) =>
      computeInformationGains(space, coverages).columns.map(({ weight }) => weight);
    const exactWeights = computeWeights(boxes.map((classBoxes) => countByMasks(space, classBoxes, Infinity)));
    const { coverages, uncertainty } = estimateCoverages(
      space,
      boxes,
      [undefined, undefined, undefined],
      [0, 1, 2],
    );
    const maxError = Math.max(
      ...computeWeights(coverages).map((weight, index) => Math.abs(weight - exactWeights[index])),
    );
    expect(Math.max(maxError / Math.max(...exactWeights), uncertainty)).toBeLessThan(0.05);
  });
});
