// Bayesian linear regression with independent Gaussian priors.
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { applyLink, computeInverseLinkSlope } from './link';

export interface Sample {
  /** The intercept's 1, followed by the features' values. */
  row: Float64Array;
  /** From 0 to 1. */
  target: number;
  weight: number;
}

export interface Prior {
  means: number[];
  variances: number[];
  noiseVariance: number;
}

export interface Posterior {
  coefficients: number[];
  /** The logarithm of the marginal likelihood, up to a constant that depends only on the samples. */
  logEvidence: number;
  computeCovariance(): Float64Array[];
}

/** The weighted sums of squares and products of samples, whose targets are passed through the link. */
export class NormalEquations {
  /** Row-major. Only the lower triangle is filled. */
  private gram: Float64Array;
  private moments: Float64Array;
  private sumOfSquares = 0;
  private sampleCount = 0;

  constructor(
    private readonly size: number,
    readonly curvature: number,
  ) {
    this.gram = new Float64Array(size * size);
    this.moments = new Float64Array(size);
  }

  /** Adds `samples` or, if `sign` is −1, removes them. Returns this. */
  addSamples(samples: Iterable<Sample>, sign: 1 | -1 = 1): this {
    const { size, gram, moments, curvature } = this;
    for (const { row, target, weight } of samples) {
      // The noise is uniform in the target, so the link scales it.
      const precision = sign * weight * computeInverseLinkSlope(target, curvature) ** 2;
      const response = applyLink(target, curvature);
      for (let i = 0; i < size; i++) {
        const factor = precision * row[i];
        if (factor === 0) continue;
        moments[i] += factor * response;
        for (let j = 0, offset = i * size; j <= i; j++) gram[offset + j] += factor * row[j];
      }
      this.sumOfSquares += precision * response * response;
      this.sampleCount += sign;
    }
    return this;
  }

  clone(): NormalEquations {
    const copy = Object.assign(new NormalEquations(0, this.curvature), this);
    copy.gram = this.gram.slice();
    copy.moments = this.moments.slice();
    return copy;
  }

  solve({ means, variances, noiseVariance }: Prior): Posterior {
    const { size, gram, moments } = this;
    const precision = new Matrix(size, size);
    const rightSide = new Matrix(size, 1);
    let quadraticForm = this.sumOfSquares / noiseVariance;
    let logDeterminant = this.sampleCount * Math.log(noiseVariance);
    for (let i = 0; i < size; i++) {
      for (let j = 0; j <= i; j++) {
        const element = gram[i * size + j] / noiseVariance + (i === j ? 1 / variances[i] : 0);
        precision.set(i, j, element).set(j, i, element);
      }
      rightSide.set(i, 0, moments[i] / noiseVariance + means[i] / variances[i]);
      quadraticForm += means[i] ** 2 / variances[i];
    }
    const decomposition = new CholeskyDecomposition(precision);
    const coefficients = decomposition.solve(rightSide).getColumn(0);
    for (let i = 0; i < size; i++) {
      quadraticForm -= coefficients[i] * rightSide.get(i, 0);
      logDeterminant += Math.log(variances[i] * decomposition.lowerTriangularMatrix.get(i, i) ** 2);
    }
    return {
      coefficients,
      logEvidence: -(quadraticForm + logDeterminant) / 2,
      computeCovariance: () =>
        decomposition
          .solve(Matrix.eye(size))
          .to2DArray()
          .map((row) => Float64Array.from(row)),
    };
  }
}
