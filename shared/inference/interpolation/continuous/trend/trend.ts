import { clamp } from '../../../../math';
import type { TrendTerm } from '../../../interpolation-trace';
import { computeFeature, type FeatureSpace } from './features';
import { SAMPLES_PER_CERTAIN_COEFFICIENT, type TrendFit } from './fit';
import { applyInverseLink, computeInverseLinkSlope } from './link';
import { enforceDirections } from './monotone';
import type { Sample } from './regression';

/** A smooth function of the inputs, fitted to all of an output's rules. */
export class Trend {
  readonly curvature: number;
  readonly misfit: number;
  readonly terms: TrendTerm[];
  private readonly coefficients: Float64Array;
  /** Empty if neither the interval nor a direction needs it. */
  private readonly covariance: Float64Array[];
  private readonly isUncertain: boolean;
  private readonly row: Float64Array;

  /** The fit's targets were normalized from `range`. `knownCovariance` saves computing the posterior's. */
  constructor(
    readonly space: FeatureSpace,
    private readonly fit: TrendFit,
    readonly range: [min: number, max: number],
    private readonly sampleCount: number,
    knownCovariance?: Float64Array[],
  ) {
    const { coefficients, equations, prior } = fit;
    const isUncertain = sampleCount < SAMPLES_PER_CERTAIN_COEFFICIENT * coefficients.length;
    const hasDirections = space.coordinates.some(({ direction }) => direction !== 0);
    this.covariance =
      knownCovariance ?? (isUncertain || hasDirections ? equations.solve(prior).computeCovariance() : []);
    this.coefficients = Float64Array.from(enforceDirections(space, coefficients, this.covariance));
    this.terms = space.features.map((feature, index) => ({
      ...feature,
      coefficient: this.coefficients[index + 1],
    }));
    this.isUncertain = isUncertain;
    this.curvature = equations.curvature;
    this.misfit = fit.hyperparameters.misfit;
    this.row = new Float64Array(coefficients.length).fill(1);
  }

  get intercept(): number {
    return this.coefficients[0];
  }

  /** Returns the trend refitted without `samples`, under the same prior, and with this one's covariance. */
  withoutSamples(samples: readonly Sample[]): Trend {
    const equations = this.fit.equations.clone().addSamples(samples, -1);
    const { coefficients } = equations.solve(this.fit.prior);
    return new Trend(
      this.space,
      { ...this.fit, equations, coefficients },
      this.range,
      this.sampleCount,
      this.covariance,
    );
  }

  /** Returns the polynomial's value at the coordinates `point`. */
  computePredictor(point: readonly number[]): number {
    const { coefficients } = this;
    const { features } = this.space;
    let predictor = coefficients[0];
    for (let index = 0; index < features.length; index++)
      predictor += coefficients[index + 1] * computeFeature(features[index], point);
    return predictor;
  }

  /** Returns the trend's value at the coordinates `point`, in the output's units. */
  computeValue(point: readonly number[]): number {
    const [min, max] = this.range;
    return min + (max - min) * applyInverseLink(this.computePredictor(point), this.curvature);
  }

  /** Returns the derivative of the trend with respect to the polynomial, where the trend has `value`. */
  computeLinkSlope(value: number): number {
    const [min, max] = this.range;
    return (max - min) * computeInverseLinkSlope(clamp((value - min) / (max - min), 0, 1), this.curvature);
  }

  /** Returns the posterior variance of `value`, the trend's value at `point`. */
  computeVariance(point: readonly number[], value: number): number {
    const { covariance, row } = this;
    if (!this.isUncertain) return 0;
    const { features } = this.space;
    for (let index = 0; index < features.length; index++)
      row[index + 1] = computeFeature(features[index], point);
    let variance = 0;
    for (let i = 0; i < row.length; i++) {
      const covariances = covariance[i];
      let sum = (covariances[i] * row[i]) / 2;
      for (let j = 0; j < i; j++) sum += covariances[j] * row[j];
      variance += 2 * sum * row[i];
    }
    return variance * this.computeLinkSlope(value) ** 2;
  }
}
