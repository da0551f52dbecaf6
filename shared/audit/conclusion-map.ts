import type { Model } from '../inference/model';
import { STATUSES, type Observation, type Variable } from '../rule-base';
import { clamp, roundToFewestDigits } from '../math';
import type { Conclusion } from '../inference/conclusion';

export interface MapRequest {
  output: number;
  xInput: number;
  /** Absent for a map of one input. */
  yInput?: number;
  /** The values of the other inputs. */
  fixedInputs: Observation;
}

/** A grid of conclusions in row-major order, starting with the bottom row. */
export interface ConclusionMap {
  columnCount: number;
  rowCount: number;
  /** NaN for undecided cells. */
  values: Float64Array;
  /** Indices into `STATUSES`. */
  statuses: Uint8Array;
  /** The low end of each cell's interval, or its value if it has none. */
  lows: Float64Array;
  /** The width of each cell's interval: 0 if it has none, NaN if undecided. For labels, how many others are plausible. */
  widths: Float64Array;
}

const NUMERIC_CELL_COUNT = 200;
/** A preview evaluates one cell in this many along each numeric axis. */
export const PREVIEW_STRIDE = 4;
/** The block size for a chained output, and for 1, 2, and 3 or more unknown inputs, which need ever more evaluations. */
const BLOCK_SIZES = [2, 4, 8, 10];

function getCellCount(variable: Variable): number {
  return variable.scale === 'numeric' ? NUMERIC_CELL_COUNT : variable.terms.length;
}

/**
 * Returns the input value at which cell `cellIndex` is evaluated: a round number near its centre, or its
 * label index.
 */
export function getCellValue({ scale, min, max }: Variable, cellIndex: number): number {
  const width = (max - min) / NUMERIC_CELL_COUNT;
  return scale === 'numeric' ? roundToFewestDigits(min + (cellIndex + 0.5) * width, width / 4) : cellIndex;
}

/**
 * Returns the side of the squares within which similar cells share a status and interval. It is 1 unless a full
 * conclusion takes many evaluations (see `ConcludeOptions.valuesOnly`) and the map has two numeric axes.
 */
function selectBlockSize(model: Model, { output, xInput, yInput, fixedInputs }: MapRequest): number {
  const { variables, settings } = model.base;
  if (settings.interpolation !== 'continuous') return 1;
  if (yInput === undefined || [xInput, yInput].some((input) => variables[input].scale !== 'numeric'))
    return 1;
  const unknownCount = model
    .inputsOf(output)
    .filter((input) => input !== xInput && input !== yInput && (fixedInputs[input] ?? null) === null).length;
  const isChained = model
    .output(output)
    .antecedentVariables.some((variable) => variables[variable].role === 'output');
  return unknownCount > 0 || isChained ? BLOCK_SIZES[Math.min(unknownCount, BLOCK_SIZES.length - 1)] : 1;
}

/** Stores `value`, with the status of `conclusion` and its interval, which is moved by the difference in value. */
function setCell(
  map: ConclusionMap,
  cellIndex: number,
  { min, max }: Variable,
  value: number | null,
  conclusion: Conclusion,
): void {
  const { status, interval, alternatives } = conclusion;
  map.values[cellIndex] = map.lows[cellIndex] = value ?? NaN;
  map.statuses[cellIndex] = STATUSES.indexOf(status);
  map.widths[cellIndex] = value === null ? NaN : (alternatives?.length ?? 0);
  if (value === null || !interval) return;
  const offset = value - (conclusion.value ?? value);
  map.lows[cellIndex] = clamp(interval[0] + offset, min, max);
  map.widths[cellIndex] = clamp(interval[1] + offset, min, max) - map.lows[cellIndex];
}

/** Runs inference for `output` at every cell of the grid. A preview is coarser, and only has its values exact. */
export function computeConclusionMap(model: Model, request: MapRequest, isPreview = false): ConclusionMap {
  const { output, xInput, yInput, fixedInputs } = request;
  const outputVariable = model.base.variables[output];
  const getAxisValues = (input: number): number[] => {
    const variable = model.base.variables[input];
    return Array.from({ length: getCellCount(variable) }, (_, cellIndex) =>
      getCellValue(variable, cellIndex),
    );
  };
  const xs = getAxisValues(xInput);
  const ys = yInput === undefined ? [NaN] : getAxisValues(yInput);
  const cellCount = xs.length * ys.length;
  const blockSize = isPreview ? 1 : selectBlockSize(model, request);
  const [columnStride, rowStride] = [xs, ys].map(({ length }) =>
    isPreview && length === NUMERIC_CELL_COUNT ? PREVIEW_STRIDE : 1,
  );
  const map: ConclusionMap = {
    columnCount: xs.length,
    rowCount: ys.length,
    values: new Float64Array(cellCount),
    statuses: new Uint8Array(cellCount),
    lows: new Float64Array(cellCount),
    widths: new Float64Array(cellCount),
  };
  const observation = [...fixedInputs];
  const options = { valuesOnly: isPreview || blockSize > 1 };
  const fullConclusions = new Map<string, Conclusion>();
  for (let row = 0; row < ys.length; row += rowStride) {
    if (yInput !== undefined) observation[yInput] = ys[row + (rowStride >> 1)];
    if (row % blockSize === 0) fullConclusions.clear();
    for (let column = 0; column < xs.length; column += columnStride) {
      observation[xInput] = xs[column + (columnStride >> 1)];
      let conclusion = model.concludeOutput(output, observation, options);
      const { value, status } = conclusion;
      if (blockSize > 1 && status !== 'undecided') {
        const key = `${Math.floor(column / blockSize)} ${status} ${outputVariable.scale === 'numeric' ? '' : value}`;
        conclusion = fullConclusions.getOrInsertComputed(key, () =>
          model.concludeOutput(output, observation),
        );
      }
      for (let cellRow = row; cellRow < row + rowStride; cellRow++) {
        for (let cellColumn = column; cellColumn < column + columnStride; cellColumn++)
          setCell(map, cellRow * xs.length + cellColumn, outputVariable, value, conclusion);
      }
    }
  }
  return map;
}
