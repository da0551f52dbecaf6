import {
  computeCurveArea,
  countModes,
  findBoundary,
  computeIntersectionHeight,
  getKnotsInRange,
  restrictCurve,
  sampleCurve,
  type Vertex,
  type Curve,
} from './curve';
import { fitTrapezoid } from './fit-trapezoid';
import { clampTrapezoid, computeRepresentativeValue, type Outline } from './trapezoid';
import { TOLERANCE } from '../math';
import {
  getExactTrapezoid,
  computeLogGaussian,
  computeShapeMembership,
  SHAPES,
  computeTrapezoidMembership,
  type Shape,
} from './shapes';

/** Lower bound for a mathematically positive degree, so that it doesn't underflow to 0. */
export const MIN_POSITIVE_DEGREE = 1e-300;

/** A shape restricted to a variable's range. Properties that require sampling are computed lazily. */
export class TermGeometry {
  private readonly exactTrapezoid: Outline | undefined;
  private cachedVertices: Curve | undefined;
  private cachedTrapezoid: Outline | undefined;
  private modeCount: number | undefined;

  constructor(
    readonly shape: Shape,
    private readonly min: number,
    private readonly max: number,
    private readonly cutoff: number,
  ) {
    this.exactTrapezoid = getExactTrapezoid(shape);
    this.cachedTrapezoid = this.exactTrapezoid && clampTrapezoid(this.exactTrapezoid, min, max);
  }

  computeDegree(x: number): number {
    const { exactTrapezoid } = this;
    return exactTrapezoid
      ? snapDegree(
          computeTrapezoidMembership(
            exactTrapezoid[0],
            exactTrapezoid[1],
            exactTrapezoid[2],
            exactTrapezoid[3],
            x,
          ),
        )
      : this.computeNonTrapezoidDegree(x);
  }

  private computeNonTrapezoidDegree(x: number): number {
    const { shape } = this;
    const degree = computeShapeMembership(shape, x);
    if (shape.kind === 'points') return snapDegree(degree);
    if (degree < this.cutoff) return 0;
    return degree < MIN_POSITIVE_DEGREE && shape.kind === 'gaussian' ? MIN_POSITIVE_DEGREE : degree;
  }

  /**
   * Returns the natural logarithm of the degree at `x`. It is exact for a Gaussian without a cutoff, even
   * where the degree underflows.
   */
  computeLogDegree(x: number): number {
    const { kind, parameters } = this.shape;
    const isExact = kind === 'gaussian' && this.cutoff === 0;
    return isExact ? computeLogGaussian(parameters[0], parameters[1], x) : Math.log(this.computeDegree(x));
  }

  /** Returns the degree of a crisp `value`, or the height of the intersection with a fuzzy `value`. */
  computeMatchDegree(value: number | TermGeometry): number {
    if (typeof value === 'number') return this.computeDegree(value);
    return snapDegree(computeIntersectionHeight(this.vertices, value.vertices));
  }

  /** The membership function over the whole range, with the cutoff applied. */
  get vertices(): Curve {
    return (this.cachedVertices ??= SHAPES[this.shape.kind].isSmooth
      ? this.createSampledCurve()
      : this.createPolygonCurve());
  }

  /** The trapezoid used for interpolation, clamped to the range. */
  get trapezoid(): Outline {
    return (this.cachedTrapezoid ??= fitTrapezoid(this.vertices));
  }

  /** True if `trapezoid` approximates a smooth or `points` shape. */
  get isFitted(): boolean {
    return !this.exactTrapezoid;
  }

  get representativeValue(): number {
    return computeRepresentativeValue(this.trapezoid);
  }

  get isNumber(): boolean {
    return this.exactTrapezoid !== undefined && this.exactTrapezoid[0] === this.exactTrapezoid[3];
  }

  get isMultimodal(): boolean {
    this.modeCount ??= this.exactTrapezoid ? 1 : countModes(this.getBreakpointHeights());
    return this.modeCount > 1;
  }

  /**
   * Returns the intervals in which the degree exceeds `level`. Use `computeDegree` to test whether an
   * endpoint is included.
   */
  getSupportIntervals(level = 0): [from: number, to: number][] {
    const intervals: [number, number][] = [];
    let previousVertex: Vertex = [this.min, level];
    for (const vertex of [...this.vertices, [this.max, level] as Vertex]) {
      const [[x0, y0], [x1, y1]] = [previousVertex, vertex];
      const crossingX = y1 === level ? x1 : x0 + ((x1 - x0) * (level - y0)) / (y1 - y0);
      if (y0 <= level && y1 > level) intervals.push([crossingX, this.max]);
      if (y0 > level && y1 <= level) intervals[intervals.length - 1][1] = crossingX;
      previousVertex = vertex;
    }
    return intervals;
  }

  /** A message that completes "Term X …" if the term is invalid in this range, otherwise `undefined`. */
  get validationError(): string | undefined {
    const rangeText = `the range from ${this.min} to ${this.max}`;
    if (this.getBreakpointHeights().every((height) => height === 0)) {
      return `holds nowhere in ${rangeText}. Move the term or widen the range`;
    }
    if (this.isNumber || SHAPES[this.shape.kind].isSmooth || computeCurveArea(this.vertices) > 0)
      return undefined;
    return `has no area inside ${rangeText}. Move the term, widen the range, or make it a single number`;
  }

  private getBreakpointHeights(): number[] {
    const isSmooth = SHAPES[this.shape.kind].isSmooth;
    return isSmooth ? this.getKnots().map((x) => this.computeDegree(x)) : this.vertices.map(([, y]) => y);
  }

  private getKnots(): number[] {
    return getKnotsInRange(SHAPES[this.shape.kind].getBreakpoints(this.shape.parameters), this.min, this.max);
  }

  private createPolygonCurve(): Curve {
    const p = this.shape.parameters;
    const vertices = this.exactTrapezoid
      ? this.exactTrapezoid.map((x, index): Vertex => [x, index === 1 || index === 2 ? 1 : 0])
      : Array.from({ length: p.length / 2 }, (_, index): Vertex => [p[2 * index], p[2 * index + 1]]);
    return restrictCurve(vertices, this.min, this.max);
  }

  private createSampledCurve(): Curve {
    const isInSupport = (x: number): boolean => this.computeDegree(x) > 0;
    const curve: Vertex[] = [];
    const knots = this.getKnots();
    for (let index = 1; index < knots.length; index++) {
      let [from, to] = [knots[index - 1], knots[index]];
      if (!isInSupport(from) && !isInSupport(to)) continue;
      if (!isInSupport(from)) curve.push([(from = this.findSupportBoundary(to, from)), 0]);
      const leavesSupport = !isInSupport(to);
      if (leavesSupport) to = this.findSupportBoundary(from, to);
      if (to > from)
        for (const vertex of sampleCurve((x) => this.computeDegree(x), [from, to])) curve.push(vertex);
      if (leavesSupport) curve.push([to, 0]);
    }
    return restrictCurve(curve.length > 0 ? curve : [[this.min, 0]], this.min, this.max);
  }

  private findSupportBoundary(inside: number, outside: number): number {
    return findBoundary((x) => this.computeDegree(x) > 0, inside, outside);
  }
}

/**
 * Snaps `degree` to 0 or 1 within TOLERANCE, so that rounding error doesn't decide whether a rule fires at a
 * support boundary.
 */
function snapDegree(degree: number): number {
  return degree < TOLERANCE ? 0 : degree > 1 - TOLERANCE ? 1 : degree;
}

export function createTermGeometry(shape: Shape, min: number, max: number, cutoff: number): TermGeometry {
  return new TermGeometry(shape, min, max, cutoff);
}

export function createTermGeometries(
  { terms, min, max }: { terms: readonly { shape: Shape }[]; min: number; max: number },
  cutoff: number,
): TermGeometry[] {
  return terms.map(({ shape }) => createTermGeometry(shape, min, max, cutoff));
}

/**
 * Returns an error message if `shape` has no membership or no area between `min` and `max`, otherwise
 * `undefined`.
 */
export function validateTerm(shape: Shape, min: number, max: number, cutoff: number): string | undefined {
  return createTermGeometry(shape, min, max, cutoff).validationError;
}
