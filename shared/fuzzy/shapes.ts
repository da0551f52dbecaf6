// The membership function of every shape kind. The language, the importers and the engine all read SHAPES.
import { createPointTrapezoid, type Outline } from './trapezoid';

export interface Shape {
  kind: ShapeKind;
  /** In the order of `ShapeDefinition.parameters`. For `points`: x, y, x, y, … */
  parameters: number[];
}

export type ShapeKind =
  | 'number'
  | 'triangle'
  | 'trapezoid'
  | 'interval'
  | 'points'
  | 'gaussian'
  | 'gaussian2'
  | 'bell'
  | 'sigmoid'
  | 'sigmoid_difference'
  | 'sigmoid_product'
  | 's_curve'
  | 'z_curve'
  | 'pi_curve'
  | 'cosine'
  | 'concave'
  | 'spike';

type ShapeParameters = readonly number[];

export interface ShapeDefinition {
  parameters: readonly string[];
  description: string;
  /** True for a curved shape, whose membership is treated as 0 below `cutoff`. */
  isSmooth: boolean;
  computeMembership(p: ShapeParameters, x: number): number;
  /** Returns the x values that sampling must include: vertices, peaks and points of high curvature. */
  getBreakpoints(p: ShapeParameters): number[];
  /** Returns an error message if the parameters `p` are invalid, otherwise `undefined`. */
  validateParameters(p: ShapeParameters): string | undefined;
}

export function computeTrapezoidMembership(a: number, b: number, c: number, d: number, x: number): number {
  if (x < b) return x <= a ? 0 : (x - a) / (b - a);
  if (x > c) return x >= d ? 0 : (d - x) / (d - c);
  return 1;
}

/**
 * Interpolates linearly between the points in `p`, and is constant beyond the first and last. Where points
 * share an x, the maximum applies.
 */
function computePointsMembership(p: ShapeParameters, x: number): number {
  if (x < p[0]) return p[1];
  let maxDegree = -1;
  for (let i = 0; i < p.length; i += 2) {
    if (p[i] === x) maxDegree = Math.max(maxDegree, p[i + 1]);
    else if (p[i] > x) {
      return maxDegree >= 0
        ? maxDegree
        : p[i - 1] + ((p[i + 1] - p[i - 1]) * (x - p[i - 2])) / (p[i] - p[i - 2]);
    }
  }
  return maxDegree >= 0 ? maxDegree : p[p.length - 1];
}

export function computeLogGaussian(centre: number, width: number, x: number): number {
  return -0.5 * ((x - centre) / width) ** 2;
}

function computeGaussian(centre: number, width: number, x: number): number {
  return Math.exp(computeLogGaussian(centre, width, x));
}

function computeSigmoid(centre: number, slope: number, x: number): number {
  return 1 / (1 + Math.exp(-slope * (x - centre)));
}

function computeSCurve(start: number, end: number, x: number): number {
  if (x >= end) return 1;
  if (x <= start) return 0;
  const t = (x - start) / (end - start);
  return t <= 0.5 ? 2 * t * t : 1 - 2 * (1 - t) ** 2;
}

function computeZCurve(start: number, end: number, x: number): number {
  return computeSCurve(-end, -start, -x);
}

/** Returns `centre`, and points on both sides of it at 1, 2, 4, 8 and 16 times `step`. */
function getBreakpointsAround(centre: number, step: number): number[] {
  return [-16, -8, -4, -2, -1, 0, 1, 2, 4, 8, 16].map((multiple) => centre + multiple * step);
}

function validateAscending(p: ShapeParameters): string | undefined {
  if (p.every((value, i) => i === 0 || p[i - 1] <= value)) return undefined;
  return `its numbers must run from low to high, as in ${p.toSorted((a, b) => a - b).join(', ')}`;
}

function validatePositive(name: string, ...values: number[]): string | undefined {
  return values.every((value) => value > 0) ? undefined : `its ${name} must be above 0`;
}

function validateNonZeroSlopes(...slopes: number[]): string | undefined {
  return slopes.includes(0) ? 'its slope must not be 0' : undefined;
}

const getCoordinates = (p: ShapeParameters, axis: number): number[] => p.filter((_, i) => i % 2 === axis);

function validatePoints(p: ShapeParameters): string | undefined {
  if (p.length < 2 || p.length % 2 === 1) return 'it needs points written as (value, membership)';
  if (validateAscending(getCoordinates(p, 0))) return 'its points must run from left to right';
  if (getCoordinates(p, 1).some((y) => y < 0 || y > 1)) return 'each membership must lie between 0 and 1';
  return undefined;
}

function definePolygon(
  parameters: string[],
  description: string,
  computeMembership: ShapeDefinition['computeMembership'],
): ShapeDefinition {
  return {
    parameters,
    description,
    computeMembership,
    isSmooth: false,
    getBreakpoints: (p) => [...p],
    validateParameters: validateAscending,
  };
}

function defineSpline(...definition: Parameters<typeof definePolygon>): ShapeDefinition {
  return { ...definePolygon(...definition), isSmooth: true };
}

function defineSigmoidPair(
  description: string,
  combineDegrees: (a: number, b: number) => number,
): ShapeDefinition {
  return {
    parameters: ['first centre', 'first slope', 'second centre', 'second slope'],
    description,
    isSmooth: true,
    computeMembership: (p, x) => combineDegrees(computeSigmoid(p[0], p[1], x), computeSigmoid(p[2], p[3], x)),
    getBreakpoints: (p) => [...getBreakpointsAround(p[0], 1 / p[1]), ...getBreakpointsAround(p[2], 1 / p[3])],
    validateParameters: (p) => validateNonZeroSlopes(p[1], p[3]),
  };
}

function definePeak(description: string, getHeight: (normalizedDistance: number) => number): ShapeDefinition {
  return {
    parameters: ['centre', 'width'],
    description,
    isSmooth: true,
    computeMembership: (p, x) => getHeight(Math.abs(x - p[0]) / p[1]),
    getBreakpoints: (p) => getBreakpointsAround(p[0], p[1] / 2),
    validateParameters: (p) => validatePositive('width', p[1]),
  };
}

export const SHAPES: Record<ShapeKind, ShapeDefinition> = {
  number: definePolygon(['value'], 'Exactly one value.', (p, x) => (x === p[0] ? 1 : 0)),
  triangle: definePolygon(['start', 'peak', 'end'], 'Rises to a peak, then falls.', (p, x) =>
    computeTrapezoidMembership(p[0], p[1], p[1], p[2], x),
  ),
  trapezoid: definePolygon(
    ['start', 'top start', 'top end', 'end'],
    'Rises, holds fully, then falls.',
    (p, x) => computeTrapezoidMembership(p[0], p[1], p[2], p[3], x),
  ),
  interval: definePolygon(['start', 'end'], 'Holds fully between two values, ends included.', (p, x) =>
    x >= p[0] && x <= p[1] ? 1 : 0,
  ),
  points: {
    ...definePolygon(
      ['(value, membership)'],
      'Straight lines through points, level beyond the ends.',
      computePointsMembership,
    ),
    getBreakpoints: (p) => getCoordinates(p, 0),
    validateParameters: validatePoints,
  },
  gaussian: definePeak('A bell curve whose width is its standard deviation.', (distance) =>
    computeGaussian(0, 1, distance),
  ),
  gaussian2: {
    parameters: ['left centre', 'left width', 'right centre', 'right width'],
    description: 'Two halves of bell curves with a flat top between them.',
    isSmooth: true,
    computeMembership: (p, x) =>
      computeGaussian(p[0], p[1], Math.min(x, p[0])) * computeGaussian(p[2], p[3], Math.max(x, p[2])),
    getBreakpoints: (p) => [...getBreakpointsAround(p[0], p[1]), ...getBreakpointsAround(p[2], p[3])],
    validateParameters: (p) => validatePositive('widths', p[1], p[3]),
  },
  bell: {
    parameters: ['centre', 'width', 'slope'],
    description: 'A flat-topped bell that is at half height one width from its centre.',
    isSmooth: true,
    computeMembership: (p, x) => 1 / (1 + Math.abs((x - p[0]) / p[1]) ** (2 * p[2])),
    getBreakpoints: (p) => getBreakpointsAround(p[0], p[1] / 2),
    validateParameters: (p) => validatePositive('width', p[1]) ?? validateNonZeroSlopes(p[2]),
  },
  sigmoid: {
    parameters: ['centre', 'slope'],
    description: 'A smooth step at half height on its centre. A negative slope falls.',
    isSmooth: true,
    computeMembership: (p, x) => computeSigmoid(p[0], p[1], x),
    getBreakpoints: (p) => getBreakpointsAround(p[0], 1 / p[1]),
    validateParameters: (p) => validateNonZeroSlopes(p[1]),
  },
  sigmoid_difference: defineSigmoidPair('The difference of two smooth steps.', (a, b) => Math.abs(a - b)),
  sigmoid_product: defineSigmoidPair('The product of two smooth steps.', (a, b) => a * b),
  s_curve: defineSpline(['start', 'end'], 'Rises smoothly from 0 to 1.', (p, x) =>
    computeSCurve(p[0], p[1], x),
  ),
  z_curve: defineSpline(['start', 'end'], 'Falls smoothly from 1 to 0.', (p, x) =>
    computeZCurve(p[0], p[1], x),
  ),
  pi_curve: {
    ...defineSpline(
      ['start', 'top start', 'top end', 'end'],
      'Rises smoothly, holds, then falls smoothly.',
      (p, x) => computeSCurve(p[0], p[1], x) * computeZCurve(p[2], p[3], x),
    ),
    validateParameters: (p) => validateAscending(p.slice(0, 2)) ?? validateAscending(p.slice(2)),
  },
  cosine: definePeak('One wave of a cosine, as wide as its width.', (distance) =>
    distance < 0.5 ? (1 + Math.cos(2 * Math.PI * distance)) / 2 : 0,
  ),
  concave: {
    parameters: ['half way', 'top'],
    description: 'Climbs ever faster, through half height, to its top, and stays there.',
    isSmooth: true,
    computeMembership: (p, x) => 1 / (1 + Math.max(0, (p[1] - x) / (p[1] - p[0]))),
    getBreakpoints: (p) => getBreakpointsAround(p[1], p[1] - p[0]),
    validateParameters: (p) => (p[0] === p[1] ? 'its two numbers must differ' : undefined),
  },
  spike: definePeak('A sharp peak with long tails.', (distance) => Math.exp(-10 * distance)),
};

/** Returns the membership degree of `x` in `shape`, without applying a cutoff. */
export function computeShapeMembership(shape: Shape, x: number): number {
  return SHAPES[shape.kind].computeMembership(shape.parameters, x);
}

export function areShapesEqual(a: Shape, b: Shape): boolean {
  const { kind, parameters } = a;
  return (
    kind === b.kind &&
    parameters.length === b.parameters.length &&
    parameters.every((value, index) => value === b.parameters[index])
  );
}

/** Returns the vertices of a number, triangle, trapezoid or interval, and `undefined` for any other shape. */
export function getExactTrapezoid({ kind, parameters: p }: Shape): Outline | undefined {
  if (kind === 'number') return createPointTrapezoid(p[0]);
  if (kind === 'triangle') return [p[0], p[1], p[1], p[2]];
  if (kind === 'trapezoid') return [p[0], p[1], p[2], p[3]];
  if (kind === 'interval') return [p[0], p[0], p[1], p[1]];
  return undefined;
}

/** Returns the simplest shape that has the given vertices. */
export function convertTrapezoidToShape([a, b, c, d]: Outline): Shape {
  if (a === d) return { kind: 'number', parameters: [a] };
  if (a === b && c === d) return { kind: 'interval', parameters: [a, d] };
  return b === c
    ? { kind: 'triangle', parameters: [a, b, d] }
    : { kind: 'trapezoid', parameters: [a, b, c, d] };
}

/**
 * Returns `count` triangles with evenly spaced peaks from `min` to `max`. Each support ends at the adjacent
 * peaks.
 */
export function createUniformTriangles(min: number, max: number, count: number): Shape[] {
  if (count === 1) return [{ kind: 'triangle', parameters: [min, (min + max) / 2, max] }];
  const getPeak = (i: number): number =>
    i <= 0 ? min : i >= count - 1 ? max : min + ((max - min) * i) / (count - 1);
  return Array.from({ length: count }, (_, i) => ({
    kind: 'triangle',
    parameters: [getPeak(i - 1), getPeak(i), getPeak(i + 1)],
  }));
}
