import { inverse, Matrix, solve } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { createSeededRandom } from '../../random';
import { computeDotProduct, computeGramMatrix, solveLeastSquares, RidgeSystem } from './linear-algebra';
import { minimiseWithLbfgs } from './lbfgs';
import { predictWithNetwork } from './network';
import { computeMeanSquaredError } from './samples';
import { solveSupportVectorRegression } from './support-vectors';
import { createRandomVector, generateSamples } from './testing/data';
import { trainNetwork } from './train-network';

const createCloseToMatchers = (values, digits) =>
  Array.from(values, (value) => expect.closeTo(value, digits));

describe('linear algebra', () => {
  const columns = [1, 2, 3, 4, 5, 6, 7].map((seed) => createRandomVector(20, seed));
  const design = new Matrix(columns).transpose();
  const products = design.transpose().mmul(design);

  it('gives the same products as a matrix multiplication', () => {
    expect(computeGramMatrix(columns).to1DArray()).toEqual(createCloseToMatchers(products.to1DArray(), 10));
  });

  it('gives the same least squares as a QR decomposition', () => {
    const targets = createRandomVector(20, 9);
    expect([...solveLeastSquares(columns, targets, 0)]).toEqual(
      createCloseToMatchers(solve(design, Matrix.columnVector(targets)).to1DArray(), 8),
    );
  });

  it("gives the inverse's diagonal", () => {
    const expected = inverse(Matrix.add(products, Matrix.eye(7).mul(0.5))).diag();
    expect([...new RidgeSystem(products, () => 0.5).computeInverseDiagonal()]).toEqual(
      createCloseToMatchers(expected, 9),
    );
  });

  it('splits a coefficient equally between identical columns', () => {
    expect([...solveLeastSquares([columns[0], columns[0]], columns[0], 1e-6)]).toEqual(
      createCloseToMatchers([0.5, 0.5], 4),
    );
  });
});

describe('minimiseWithLbfgs', () => {
  it('finds the minimum of the Rosenbrock function', () => {
    const point = Float64Array.of(-1.2, 1);
    const evaluateRosenbrock = ([x, y], gradient) => {
      gradient.set([-2 * (1 - x) - 400 * x * (y - x * x), 200 * (y - x * x)]);
      return (1 - x) ** 2 + 100 * (y - x * x) ** 2;
    };
    minimiseWithLbfgs(evaluateRosenbrock, point, (steps) => steps < 100);
    expect([...point]).toEqual(createCloseToMatchers([1, 1], 4));
  });
});

describe('solveSupportVectorRegression', () => {
  it.each([false, true])('matches a grid search of the primal objective (squared: %s)', (squared) => {
    const rows = Array.from({ length: 30 }, (_, seed) => createRandomVector(2, seed));
    const targets = createRandomVector(30, 77, 0.5).map(
      (noise, index) => rows[index][0] - 0.5 * rows[index][1] + noise,
    );
    const evaluatePrimal = (factors) =>
      rows.reduce(
        (sum, row, index) =>
          sum +
          2 *
            Math.max(0, Math.abs(computeDotProduct(factors, row) - targets[index]) - 0.1) **
              (squared ? 2 : 1),
        computeDotProduct(factors, factors) / 2,
      );
    let minValue = Infinity;
    for (let a = 0; a <= 2; a += 0.01)
      for (let b = -1; b <= 0; b += 0.01) minValue = Math.min(minValue, evaluatePrimal([a, b]));
    const solution = solveSupportVectorRegression(
      rows,
      targets,
      { cost: 2, epsilon: 0.1, squared },
      createSeededRandom(1),
    );
    expect(evaluatePrimal(solution)).toBeLessThan(minValue * 1.001);
  });
});

describe('trainNetwork', () => {
  it('estimates the noise variance, and has a test error well below it', () => {
    const getTarget = ([a, b]) => 2 * a * b + Math.sin(3 * a);
    const clean = generateSamples(400, 4, getTarget);
    const noisy = {
      ...clean,
      targets: createRandomVector(400, 5, 0.3).map((noise, row) => clean.targets[row] + noise),
    };
    const { weights, noise } = trainNetwork(noisy, 8, createSeededRandom(1), () => {});
    const test = generateSamples(200, 4, getTarget, 2);
    // Uniform noise of ±0.3 has a variance of 0.03.
    expect(noise).toBeCloseTo(0.03, 2);
    expect(computeMeanSquaredError(predictWithNetwork(weights, test), test.targets)).toBeLessThan(0.01);
  });
});
