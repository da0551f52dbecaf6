// Fits the trend to the rules. How curved, interacting and noisy they are is not assumed: a small grid of priors
// is averaged, each in proportion to its evidence.
import { computeSum } from '../../../../collections/arrays';
import type { FeatureSpace } from './features';
import { NormalEquations, type Prior, type Sample } from './regression';

/** The prior variance of all linear terms together, as a multiple of the targets' variance. */
const LINEAR_VARIANCE = 2;
const INTERCEPT_VARIANCE = 10;
/** Grids of prior variances: a square's relative to its linear term, and the others' to the targets' variance. */
const SQUARE_VARIANCES = [0.04, 0.6];
const PRODUCT_VARIANCES = [0.25, 4];
const MISFIT_VARIANCES = [0.005, 0.08, 0.5];
const CUBE_VARIANCE_RATIO = 0.5;
/** A declared linear term's prior mean, in standard deviations, and the factor on its variance. */
const DECLARED_MEAN = 0.7;
const DECLARED_VARIANCE_RATIO = 0.5;
/** An input left undeclared beside declared ones is this many times as likely to turn. */
const UNDECLARED_SQUARE_RATIO = 2;
/** The link's curvatures that are tried, and the variance of the prior on them. */
const CURVATURES = [-2, -1, 0, 1, 2];
const CURVATURE_VARIANCE = 4;
/** Products can imitate the link, so they are damped by this factor while its curvature is estimated. */
const PRODUCT_DAMPING = 0.3;
/**
 * Above this value of samples × coefficients², the first fit is final. With so many rules the priors hardly matter, and
 * the products stand in for the link.
 */
const MAX_REFIT_COST = 5e5;
/** The fraction of a coordinate's refitted importance that is spread evenly. */
const IMPORTANCE_FLOOR = 0.15;
/** Each feature's variance over [−1, 1] relative to a linear term's. A product's is shared by two coordinates. */
const FEATURE_VARIANCES = { linear: 1, square: 0.27, cube: 0.07, product: 0.3 };

/** With this many rules for each coefficient, the priors and the coefficients' own uncertainty are negligible. */
export const SAMPLES_PER_CERTAIN_COEFFICIENT = 8;

interface Hyperparameters {
  square: number;
  product: number;
  /** The fraction of the targets' variance that the trend doesn't explain. */
  misfit: number;
}

export interface TrendFit {
  /** The intercept, followed by one coefficient for each feature. */
  coefficients: number[];
  equations: NormalEquations;
  /** The prior at the averaged hyperparameters. */
  prior: Prior;
  hyperparameters: Hyperparameters;
}

export interface TrendData {
  space: FeatureSpace;
  samples: Sample[];
  mean: number;
  variance: number;
  /** The variance that the coarseness of the output's terms adds to each target. */
  resolutionVariance: number;
  /** By axis: true if the rule base states the input's weight, which the fit then keeps. */
  isWeightStated: boolean[];
}

/** Returns weights that sum to 1, in proportion to exp(`logWeights`). */
function normalizeLogWeights(logWeights: readonly number[]): number[] {
  const max = Math.max(...logWeights);
  const weights = logWeights.map((logWeight) => Math.exp(logWeight - max));
  const total = computeSum(weights);
  return weights.map((weight) => weight / total);
}

function createPrior(
  data: TrendData,
  importances: readonly number[],
  { square, product, misfit }: Hyperparameters,
): Prior {
  const { space, mean, variance, resolutionVariance } = data;
  const hasDirections = space.coordinates.some(({ direction }) => direction !== 0);
  const means = [mean];
  const variances = [INTERCEPT_VARIANCE * variance];
  for (const {
    kind,
    coordinates: [first, second],
  } of space.features) {
    const { direction } = space.coordinates[first];
    const linear = LINEAR_VARIANCE * variance * importances[first];
    const curved = linear * square * (hasDirections && direction === 0 ? UNDECLARED_SQUARE_RATIO : 1);
    means.push(kind === 'linear' ? direction * DECLARED_MEAN * Math.sqrt(linear) : 0);
    if (kind === 'linear') variances.push(linear * (direction === 0 ? 1 : DECLARED_VARIANCE_RATIO));
    else if (kind === 'product')
      variances.push(product * variance * importances[first] * importances[second]);
    else variances.push(kind === 'square' ? curved : curved * CUBE_VARIANCE_RATIO);
  }
  return { means, variances, noiseVariance: resolutionVariance + misfit * variance };
}

/** Returns the evidence-weighted mean of the coefficients, and the geometric one of the hyperparameters. */
function averageOverPriors(
  data: TrendData,
  equations: NormalEquations,
  importances: readonly number[],
): TrendFit {
  const hasManySamples =
    data.samples.length >= SAMPLES_PER_CERTAIN_COEFFICIENT * (data.space.features.length + 1);
  const [squares, products] = [SQUARE_VARIANCES, PRODUCT_VARIANCES].map(([low, high]) =>
    hasManySamples ? [Math.sqrt(low * high)] : [low, high],
  );
  const grid = squares.flatMap((square) =>
    products.flatMap((product) => MISFIT_VARIANCES.map((misfit) => ({ square, product, misfit }))),
  );
  const posteriors = grid.map((point) => equations.solve(createPrior(data, importances, point)));
  const weights = normalizeLogWeights(posteriors.map(({ logEvidence }) => logEvidence));
  const computeWeightedMean = (getValue: (index: number) => number): number =>
    computeSum(weights.map((weight, index) => weight * getValue(index)));
  const averageParameter = (name: keyof Hyperparameters): number =>
    Math.exp(computeWeightedMean((index) => Math.log(grid[index][name])));
  const hyperparameters = {
    square: averageParameter('square'),
    product: averageParameter('product'),
    misfit: averageParameter('misfit'),
  };
  return {
    coefficients: posteriors[0].coefficients.map((_, feature) =>
      computeWeightedMean((index) => posteriors[index].coefficients[feature]),
    ),
    equations,
    hyperparameters,
    prior: createPrior(data, importances, hyperparameters),
  };
}

/** Returns each coordinate's fraction of the fitted variance, or its stated importance. */
function refitImportances({ space, isWeightStated }: TrendData, coefficients: readonly number[]): number[] {
  const effects = space.coordinates.map(() => 0);
  space.features.forEach(({ kind, coordinates }, index) => {
    for (const coordinate of coordinates)
      effects[coordinate] += FEATURE_VARIANCES[kind] * coefficients[index + 1] ** 2;
  });
  const total = computeSum(effects) + 1e-12;
  return space.coordinates.map(({ axisIndex, importance }, index) =>
    isWeightStated[axisIndex]
      ? importance
      : IMPORTANCE_FLOOR / effects.length + ((1 - IMPORTANCE_FLOOR) * effects[index]) / total,
  );
}

/** Fits with a linear link and then, unless that is costly, again with the importances and curvature that it suggests. */
export function fitTrend(data: TrendData): TrendFit {
  const { space, samples } = data;
  const createEquations = (curvature: number): NormalEquations =>
    new NormalEquations(space.features.length + 1, curvature).addSamples(samples);
  const linearEquations = createEquations(0);
  const firstFit = averageOverPriors(
    data,
    linearEquations,
    space.coordinates.map(({ importance }) => importance),
  );
  if (samples.length * firstFit.coefficients.length ** 2 > MAX_REFIT_COST) return firstFit;

  const importances = refitImportances(data, firstFit.coefficients);
  const product = PRODUCT_DAMPING * firstFit.hyperparameters.product;
  const prior = createPrior(data, importances, { ...firstFit.hyperparameters, product });
  const weights = normalizeLogWeights(
    CURVATURES.map(
      (curvature) =>
        (curvature === 0 ? linearEquations : createEquations(curvature)).solve(prior).logEvidence -
        curvature ** 2 / (2 * CURVATURE_VARIANCE),
    ),
  );
  const curvature = computeSum(weights.map((weight, index) => weight * CURVATURES[index]));
  return averageOverPriors(data, createEquations(curvature), importances);
}
