// Partitions the gaps into disjoint cells, each with the value that Lacuna concludes at its centre. A cell's
// rule fires only inside the cell, so the target's value is unchanged where one of the user's rules fires.
import { computeSum } from '../../collections/arrays';
import { findGapBoxes } from '../../regions/gap-boxes';
import { getKnownDomain } from '../../regions/domain';
import { roundToFewestDigits } from '../../math';
import { getConstraintValues } from '../../regions/box';
import { intersectValueSets, toIntervals, type HalfOpenInterval } from '../../regions/value-set';
import type { Model } from '../../inference/model';
import { InputError } from '../../problem';
import { createSeededRandom } from '../../random';
import type { RuleBase, Variable } from '../../rule-base';
import { roundForSpan } from '../../text/numbers';
import { groupDigits } from '../../text/words';

/** A hyperrectangle: one interval per input of the output. */
type GapCell = readonly HalfOpenInterval[];

interface MeasuredCell {
  cell: GapCell;
  value: number | null;
  /** The axis along which the conclusion varies most. */
  axis: number;
  /** The sum over the axes, which add up at a corner, as a fraction of the output's range. */
  variation: number;
  volume: number;
}

export interface GapFilling {
  inputs: number[];
  cells: { cell: GapCell; value: number }[];
  /** True if every gap was enumerated and every cell has a value. */
  isComplete: boolean;
  /**
   * The error of the cell values against Lacuna's at random points, as a fraction of the range. A different
   * label counts as 1.
   */
  meanError: number;
  maxError: number;
}

const MAX_GAP_BOXES = 300;
const MAX_CELLS = 5000;
const MAX_SPLITS = 500;
const VARIATION_TOLERANCE = 0.01;
/**
 * As a fraction of the input's range. Without this bound, a cell with a discontinuity would be split
 * indefinitely.
 */
const MIN_CELL_WIDTH = 0.004;
const ERROR_SAMPLE_COUNT = 1000;

/** Returns disjoint cells that cover `cell` minus `subtrahend`. */
function subtractCell(cell: GapCell, subtrahend: GapCell): GapCell[] {
  if (cell.some(([start, end], axis) => end <= subtrahend[axis][0] || start >= subtrahend[axis][1]))
    return [cell];
  const pieces: GapCell[] = [];
  let remainder = cell;
  for (const [axis, [from, to]] of subtrahend.entries()) {
    const [start, end] = remainder[axis];
    if (start < from) pieces.push(remainder.with(axis, [start, from]));
    if (end > to) pieces.push(remainder.with(axis, [to, end]));
    remainder = remainder.with(axis, [Math.max(start, from), Math.min(end, to)]);
  }
  return pieces;
}

/**
 * Returns disjoint cells that cover the gaps of `output`. Throws `InputError` if there are more than
 * `MAX_CELLS`.
 */
function computeGapCells(
  ruleBase: RuleBase,
  output: number,
  inputs: readonly number[],
): { cells: GapCell[]; isComplete: boolean } {
  const { boxes, complete } = findGapBoxes(ruleBase, output, MAX_GAP_BOXES);
  const { name, source } = ruleBase.variables[output];
  const checkCellLimit = (cells: GapCell[]): GapCell[] => {
    if (cells.length <= MAX_CELLS) return cells;
    throw new InputError(
      `The gaps of ${name} are too scattered to cover with ${groupDigits(MAX_CELLS)} rules.`,
      source?.line,
    );
  };
  const previousBoxCells: GapCell[] = [];
  let cells: GapCell[] = [];
  for (const box of boxes) {
    const boxCells = inputs.reduce<GapCell[]>(
      (partial, input) => {
        const domain = getKnownDomain(ruleBase.variables[input]);
        const intervals = toIntervals(intersectValueSets(getConstraintValues(box, input) ?? domain, domain));
        return checkCellLimit(partial.flatMap((cell) => intervals.map((interval) => [...cell, interval])));
      },
      [[]],
    );
    const newCells = previousBoxCells.reduce(
      (remainingCells, subtrahend) =>
        checkCellLimit(remainingCells.flatMap((cell) => subtractCell(cell, subtrahend))),
      boxCells,
    );
    cells = checkCellLimit([...cells, ...newCells]);
    previousBoxCells.push(...boxCells);
  }
  return { cells, isComplete: complete };
}

/**
 * Returns the value at `fraction` of the half-open interval, rounded down to a label index if the variable is
 * not numeric.
 */
function getPointInInterval({ scale }: Variable, [start, end]: HalfOpenInterval, fraction: number): number {
  const x = start + fraction * (end - start);
  return scale === 'numeric' ? (x < end ? x : start) : Math.floor(x);
}

/**
 * Approximates Lacuna's conclusions in the gaps of `output` with constant cells, by repeatedly bisecting the
 * cell of highest priority.
 */
export function fillGaps(model: Model, output: number): GapFilling {
  const { variables } = model.base;
  const inputs = model.inputsOf(output);
  const outputVariable = variables[output];
  const rangeWidths = inputs
    .map((input) => getKnownDomain(variables[input]))
    .map(([start, end]) => end - start);
  const evaluateInCell = (cell: GapCell, getFraction: (axis: number) => number): number | null => {
    const observation: number[] = [];
    inputs.forEach(
      (input, axis) =>
        (observation[input] = getPointInInterval(variables[input], cell[axis], getFraction(axis))),
    );
    return model.concludeOutput(output, observation, { valuesOnly: true }).value;
  };
  const computeDifference = (a: number | null, b: number | null): number =>
    a === b
      ? 0
      : a === null || b === null || outputVariable.scale !== 'numeric'
        ? 1
        : Math.abs(a - b) / (outputVariable.max - outputVariable.min);

  function measureCell(cell: GapCell): MeasuredCell {
    const value = evaluateInCell(cell, () => 0.5);
    const variations = cell.map(([start, end], axis) => {
      if (
        end - start <=
        (variables[inputs[axis]].scale === 'numeric' ? MIN_CELL_WIDTH * rangeWidths[axis] : 1)
      )
        return 0;
      return Math.max(
        ...[0.02, 0.3, 0.7, 0.98].map((fraction) =>
          computeDifference(
            value,
            evaluateInCell(cell, (otherAxis) => (otherAxis === axis ? fraction : 0.5)),
          ),
        ),
      );
    });
    const variation = computeSum(variations);
    const volume = cell.reduce(
      (product, [start, end], axis) => (product * (end - start)) / rangeWidths[axis],
      1,
    );
    return { cell, value, axis: variations.indexOf(Math.max(...variations)), variation, volume };
  }

  const gaps = computeGapCells(model.base, output, inputs);
  const cells = gaps.cells.map(measureCell);
  // A very narrow gap can matter as much as a wide one, for example if an input is a flag.
  const getSplitPriority = ({ variation, volume }: MeasuredCell): number =>
    variation > VARIATION_TOLERANCE ? variation * (Math.sqrt(volume) + 1e-3) : 0;
  for (let splitCount = 0; splitCount < MAX_SPLITS && cells.length > 0; splitCount++) {
    const cellToSplit = cells.reduce((highest, next) =>
      getSplitPriority(next) > getSplitPriority(highest) ? next : highest,
    );
    if (getSplitPriority(cellToSplit) === 0) break;
    const { cell, axis } = cellToSplit;
    const [start, end] = cell[axis];
    const midpoint = (start + end) / 2;
    const splitPoint =
      variables[inputs[axis]].scale === 'numeric'
        ? roundToFewestDigits(midpoint, (end - start) / 10)
        : Math.floor(midpoint);
    cells.splice(
      cells.indexOf(cellToSplit),
      1,
      measureCell(cell.with(axis, [start, splitPoint])),
      measureCell(cell.with(axis, [splitPoint, end])),
    );
  }

  const hasDefault = model.base.otherwise.some((consequent) => consequent.output === output);
  const filledCells = cells.flatMap(({ cell, value, volume }) =>
    value === null
      ? []
      : [
          {
            cell,
            volume,
            value: hasDefault
              ? Number(value.toPrecision(12))
              : roundForSpan(value, outputVariable.max - outputVariable.min),
          },
        ],
  );
  const random = createSeededRandom(1);
  const totalVolume = filledCells.reduce((sum, { volume }) => sum + volume, 0);
  const errors = Array.from({ length: filledCells.length > 0 ? ERROR_SAMPLE_COUNT : 0 }, () => {
    let remainingVolume = random() * totalVolume;
    const { cell, value } =
      filledCells.find(({ volume }) => (remainingVolume -= volume) <= 0) ?? filledCells[0];
    return computeDifference(value, evaluateInCell(cell, random));
  });
  return {
    inputs,
    cells: filledCells,
    isComplete: gaps.isComplete && filledCells.length === cells.length,
    meanError: computeSum(errors) / ERROR_SAMPLE_COUNT,
    maxError: Math.max(0, ...errors),
  };
}
