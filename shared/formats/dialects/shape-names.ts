// Each tool's names and parameter orders for membership function shapes.
import { sampleCurve } from '../../fuzzy/curve';
import { SHAPES, type Shape, type ShapeKind } from '../../fuzzy/shapes';

/** A Lacuna shape under another name. Lacuna's parameter i is the tool's parameter `parameterOrder[i]`. */
interface ShapeAlias {
  kind: ShapeKind;
  parameterOrder: readonly number[];
}

/**
 * A shape that Lacuna lacks and converts to another kind. If `parameterCount` is undefined, the parameters
 * are (x, y) pairs.
 */
interface ShapeConverter {
  parameterCount?: number;
  createShape(parameters: number[]): Shape;
}

type ForeignShape = ShapeAlias | ShapeConverter;
export type ShapeNames = Readonly<Record<string, ForeignShape>>;

function createAlias(
  kind: ShapeKind,
  parameterOrder = SHAPES[kind].parameters.map((_, index) => index),
): ShapeAlias {
  return { kind, parameterOrder };
}

const createPointsShape = (...parameters: number[]): Shape => ({ kind: 'points', parameters });
const POINTS: ShapeConverter = { createShape: (parameters) => ({ kind: 'points', parameters }) };
const RISING: ShapeConverter = { parameterCount: 2, createShape: ([a, b]) => createPointsShape(a, 0, b, 1) };
const FALLING: ShapeConverter = { parameterCount: 2, createShape: ([a, b]) => createPointsShape(a, 1, b, 0) };

/**
 * Runs from membership 0 at `start` to 1 at `end`, in either direction. As in fuzzylite, it is 0 everywhere
 * if `start` equals `end`.
 */
const RAMP: ShapeConverter = {
  parameterCount: 2,
  createShape: ([start, end]) =>
    start === end
      ? createPointsShape(start, 0)
      : start < end
        ? createPointsShape(start, 0, end, 1)
        : createPointsShape(end, 1, start, 0),
};

const STEP: ShapeConverter = {
  parameterCount: 2,
  createShape: ([edge, direction]) =>
    direction > edge ? createPointsShape(edge, 0, edge, 1) : createPointsShape(edge, 1, edge, 0),
};

export const MATLAB_SHAPES: ShapeNames = {
  trimf: createAlias('triangle'),
  trapmf: createAlias('trapezoid'),
  gaussmf: createAlias('gaussian', [1, 0]),
  gauss2mf: createAlias('gaussian2', [1, 0, 3, 2]),
  gbellmf: createAlias('bell', [2, 0, 1]),
  sigmf: createAlias('sigmoid', [1, 0]),
  dsigmf: createAlias('sigmoid_difference', [1, 0, 3, 2]),
  psigmf: createAlias('sigmoid_product', [1, 0, 3, 2]),
  smf: createAlias('s_curve'),
  zmf: createAlias('z_curve'),
  pimf: createAlias('pi_curve'),
  linsmf: RISING,
  linzmf: FALLING,
};

/** MATLAB's shapes, plus the shapes that fuzzylite adds to the .fis format. */
export const FIS_SHAPES: ShapeNames = {
  ...MATLAB_SHAPES,
  rectmf: createAlias('interval'),
  cosinemf: createAlias('cosine'),
  concavemf: createAlias('concave'),
  spikemf: createAlias('spike'),
  rampmf: RAMP,
  binarymf: STEP,
  discretemf: POINTS,
};

export const FUZZYLITE_SHAPES: ShapeNames = {
  Triangle: createAlias('triangle'),
  Trapezoid: createAlias('trapezoid'),
  Rectangle: createAlias('interval'),
  Gaussian: createAlias('gaussian'),
  GaussianProduct: createAlias('gaussian2'),
  Bell: createAlias('bell'),
  Sigmoid: createAlias('sigmoid'),
  SigmoidDifference: createAlias('sigmoid_difference', [0, 1, 3, 2]),
  SigmoidProduct: createAlias('sigmoid_product', [0, 1, 3, 2]),
  SShape: createAlias('s_curve'),
  ZShape: createAlias('z_curve'),
  PiShape: createAlias('pi_curve'),
  Cosine: createAlias('cosine'),
  Concave: createAlias('concave'),
  Spike: createAlias('spike'),
  Ramp: RAMP,
  Binary: STEP,
  Discrete: POINTS,
};

/**
 * jFuzzyLogic clamps a negative sigmoid difference to 0, whereas other tools take its absolute value. If the
 * difference is negative at any knot, returns the clamped curve sampled as points.
 */
function createClampedSigmoidDifference(parameters: number[]): Shape {
  const shape: Shape = { kind: 'sigmoid_difference', parameters };
  const evaluateSigmoid = (parameterOffset: number, x: number): number =>
    SHAPES.sigmoid.computeMembership(parameters.slice(parameterOffset), x);
  const computeDifference = (x: number): number => evaluateSigmoid(0, x) - evaluateSigmoid(2, x);
  const knots = SHAPES.sigmoid_difference.getBreakpoints(parameters).sort((a, b) => a - b);
  if (!knots.every(Number.isFinite) || knots.every((x) => computeDifference(x) > -1e-5)) return shape;
  const curve = sampleCurve((x) => Math.max(0, computeDifference(x)), [...new Set(knots)]);
  return {
    kind: 'points',
    parameters: curve.flatMap(([x, y]) => [Number(x.toPrecision(10)), Number(y.toFixed(6))]),
  };
}

export const JFUZZYLOGIC_SHAPES: ShapeNames = {
  TRIAN: createAlias('triangle'),
  TRAPE: createAlias('trapezoid'),
  GAUSS: createAlias('gaussian'),
  GAUSS2: createAlias('gaussian2'),
  GBELL: createAlias('bell', [2, 0, 1]),
  SIGM: createAlias('sigmoid', [1, 0]),
  DSIGM: {
    parameterCount: 4,
    createShape: ([a1, c1, a2, c2]) => createClampedSigmoidDifference([c1, a1, c2, a2]),
  },
  COSINE: {
    parameterCount: 2,
    createShape: ([halfWidth, centre]) => ({ kind: 'cosine', parameters: [centre, 2 * halfWidth] }),
  },
};

/** An infinite centre makes that side constant at 1; the importer replaces it with the range bound. */
function createHalfGaussianConverter(
  getParameters: (centre: number, width: number) => number[],
): ShapeConverter {
  return {
    parameterCount: 2,
    createShape: ([centre, width]) => ({ kind: 'gaussian2', parameters: getParameters(centre, width) }),
  };
}

export const FML_SHAPES: ShapeNames = {
  triangularShape: createAlias('triangle'),
  trapezoidShape: createAlias('trapezoid'),
  rectangularShape: createAlias('interval'),
  singletonShape: createAlias('number'),
  gaussianShape: createAlias('gaussian'),
  sShape: createAlias('s_curve'),
  zShape: createAlias('z_curve'),
  piShape: {
    parameterCount: 2,
    createShape: ([a, b]) => ({ kind: 'pi_curve', parameters: [a, b, b, 2 * b - a] }),
  },
  leftLinearShape: FALLING,
  rightLinearShape: RISING,
  leftGaussianShape: createHalfGaussianConverter((centre, width) => [-Infinity, width, centre, width]),
  rightGaussianShape: createHalfGaussianConverter((centre, width) => [centre, width, Infinity, width]),
  pointSetShape: POINTS,
};

/** Returns the tool's name and parameters for `shape`, or undefined if `names` has no exact equivalent. */
export function toForeignShape(
  names: ShapeNames,
  shape: Shape,
): { name: string; parameters: number[] } | undefined {
  for (const [name, foreign] of Object.entries(names)) {
    if (foreign === POINTS && shape.kind === 'points') return { name, parameters: shape.parameters };
    if ('kind' in foreign && foreign.kind === shape.kind) {
      return {
        name,
        parameters: foreign.parameterOrder.map(
          (_, index) => shape.parameters[foreign.parameterOrder.indexOf(index)],
        ),
      };
    }
  }
  return undefined;
}
