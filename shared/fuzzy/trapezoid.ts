import { clamp, TOLERANCE } from '../math';

/** A trapezoid's four vertices. A triangle has b = c, an interval a = b and c = d, a number all equal. */
export type Outline = readonly [a: number, b: number, c: number, d: number];

/** Returns the degenerate trapezoid that represents the crisp number `value`. */
export function createPointTrapezoid(value: number): Outline {
  return [value, value, value, value];
}

export function mapTrapezoid(trapezoid: Outline, transformVertex: (vertex: number) => number): Outline {
  return [
    transformVertex(trapezoid[0]),
    transformVertex(trapezoid[1]),
    transformVertex(trapezoid[2]),
    transformVertex(trapezoid[3]),
  ];
}

export function clampTrapezoid(trapezoid: Outline, low: number, high: number): Outline {
  return mapTrapezoid(trapezoid, (vertex) => clamp(vertex, low, high));
}

/** Returns the representative value, Rep = (a + (b + c) / 2 + d) / 3. */
export function computeRepresentativeValue(trapezoid: Outline): number {
  if (trapezoid[0] === trapezoid[3]) return trapezoid[0];
  return (trapezoid[0] + (trapezoid[1] + trapezoid[2]) / 2 + trapezoid[3]) / 3;
}

/** Returns the lower bound of the alpha-cut of `trapezoid` at `level`. */
export function getAlphaCutStart(trapezoid: Outline, level: number): number {
  return trapezoid[0] + level * (trapezoid[1] - trapezoid[0]);
}

/** Returns the upper bound of the alpha-cut of `trapezoid` at `level`. */
export function getAlphaCutEnd(trapezoid: Outline, level: number): number {
  return trapezoid[3] - level * (trapezoid[3] - trapezoid[2]);
}

/** Returns the vertex-wise weighted mean of `trapezoids`. `weights` must sum to 1. */
export function averageTrapezoids(trapezoids: readonly Outline[], weights: readonly number[]): Outline {
  const averageVertex = (vertexIndex: number): number =>
    trapezoids.reduce((sum, trapezoid, i) => sum + weights[i] * trapezoid[vertexIndex], 0);
  return [averageVertex(0), averageVertex(1), averageVertex(2), averageVertex(3)];
}

/** A translation-invariant description of a trapezoid. */
export interface TrapezoidProportions {
  width: number;
  /** The core's width as a fraction of `width`. */
  coreFraction: number;
  /** The left slope's width as a fraction of the total width of both slopes. */
  leftSlopeFraction: number;
}

export function computeProportions([a, b, c, d]: Outline): TrapezoidProportions {
  const width = d - a;
  const totalSlopeWidth = b - a + (d - c);
  return {
    width,
    coreFraction: width > 0 ? (c - b) / width : 0,
    leftSlopeFraction: totalSlopeWidth > TOLERANCE * width ? (b - a) / totalSlopeWidth : 0.5,
  };
}

export function createTrapezoidFromProportions(
  { width, coreFraction, leftSlopeFraction }: TrapezoidProportions,
  representativeValue: number,
): Outline {
  const b = leftSlopeFraction * (1 - coreFraction) * width;
  const trapezoidAtOrigin: Outline = [0, b, Math.min(width, b + coreFraction * width), width];
  return translateTrapezoid(trapezoidAtOrigin, representativeValue);
}

/** Translates `trapezoid` so that its representative value is `representativeValue`. */
export function translateTrapezoid(trapezoid: Outline, representativeValue: number): Outline {
  const offset = representativeValue - computeRepresentativeValue(trapezoid);
  return mapTrapezoid(trapezoid, (vertex) => vertex + offset);
}
