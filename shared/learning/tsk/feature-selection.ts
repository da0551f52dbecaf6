// Feature selection. With very many inputs, most may be noise, which degrades both clustering and the
// networks.
import type { Random } from '../../random';
import { addLinearCombination, computeDotProduct, solveLeastSquares } from './linear-algebra';
import {
  subsampleRows,
  getSampleColumn,
  computeMeanSquaredError,
  createValidationSplits,
  type Samples,
} from './samples';
import { standardiseValues } from './scaling';

const MAX_INPUTS_WITHOUT_SELECTION = 32;
const MAX_SELECTED_INPUTS = 40;
const MAX_ROWS = 3000;
const RIDGES = [0.01, 3, 100];

/** Returns the design columns of a linear fit for `samples`. */
type Basis = (samples: Samples) => Float64Array[];

function createBasis(inputs: readonly number[], includeSquares: boolean): Basis {
  return (samples) => {
    const columns = inputs.map((input) => getSampleColumn(samples, input));
    const squares = includeSquares ? columns.map((column) => column.map((x) => x * x)) : [];
    return [samples.targets.map(() => 1), ...columns, ...squares];
  };
}

function fitAndPredict(basis: Basis, training: Samples, samples: Samples, ridge: number): Float64Array {
  const predictions = new Float64Array(samples.rowCount);
  addLinearCombination(
    predictions,
    solveLeastSquares(basis(training), training.targets, ridge),
    basis(samples),
  );
  return predictions;
}

/**
 * Forward selection: repeatedly adds the input that explains the most residual variance, while the gain is
 * significant.
 */
function runForwardSelection(samples: Samples): number[] {
  const basisColumns = Array.from({ length: samples.columnCount }, (_, input) => {
    const linear = standardiseValues(getSampleColumn(samples, input));
    return [linear, standardiseValues(linear.map((x) => x * x))];
  });
  // The best of `columnCount` irrelevant inputs exceeds this threshold with a probability of about 0.05.
  const significanceThreshold = 2 * Math.log(20 * samples.columnCount);
  const selectedInputs: number[] = [];
  while (selectedInputs.length < MAX_SELECTED_INPUTS) {
    const residuals = fitAndPredict(createBasis(selectedInputs, true), samples, samples, RIDGES[0]).map(
      (value, row) => samples.targets[row] - value,
    );
    const gains = basisColumns.map(([linear, quadratic], input) =>
      selectedInputs.includes(input)
        ? 0
        : computeDotProduct(residuals, linear) ** 2 + computeDotProduct(residuals, quadratic) ** 2,
    );
    const maxGain = Math.max(...gains);
    if (!(maxGain > significanceThreshold * computeDotProduct(residuals, residuals))) break;
    selectedInputs.push(gains.indexOf(maxGain));
  }
  return selectedInputs.sort((a, b) => a - b);
}

/**
 * Returns the indices of the inputs to use: all of them, unless there are many and a subset has a lower
 * validation error.
 */
export function selectFeatures(samples: Samples, random: Random): number[] {
  const allInputs = [...Array(samples.columnCount).keys()];
  if (allInputs.length <= MAX_INPUTS_WITHOUT_SELECTION) return allInputs;
  const subsample = subsampleRows(samples, MAX_ROWS, random);
  const [{ training, validation }] = createValidationSplits(subsample, 1, random);
  const computeBasisError = (basis: Basis): number =>
    Math.min(
      ...RIDGES.map((ridge) =>
        computeMeanSquaredError(fitAndPredict(basis, training, validation, ridge), validation.targets),
      ),
    );
  if (
    computeBasisError(createBasis(runForwardSelection(training), true)) >=
    computeBasisError(createBasis(allInputs, false))
  )
    return allInputs;
  const selectedInputs = runForwardSelection(subsample);
  return selectedInputs.length > 0 ? selectedInputs : allInputs;
}
