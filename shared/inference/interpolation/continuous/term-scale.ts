// The coordinate on which `continuous` measures one input. It counts steps between the input's terms, so it
// depends on neither the unit nor the ends of the range.
import { countLessOrEqual } from '../../../collections/arrays';
import { isInterval, type ColumnTerm } from '../../../decision-table/columns';
import { getExactTrapezoid } from '../../../fuzzy/shapes';
import type { Outline } from '../../../fuzzy/trapezoid';
import { clamp } from '../../../math';
import type { Variable } from '../../../rule-base';
import type { ScaleTail } from '../../interpolation-trace';

/** A smooth term's core is where its degree is at least this fraction of its maximum. */
const SMOOTH_CORE_LEVEL = 0.99;
/** Core edges closer than this fraction of their magnitude are one knot. */
const KNOT_TOLERANCE = 1e-12;

/** A term as the scale sees it. A core edge at an end of the range is infinite. */
interface ScaleTerm {
  vertices: Outline;
  computeDegree(x: number): number;
}

function getVertices(set: ColumnTerm['set']): Outline {
  if (isInterval(set)) return [set.from, set.from, set.to, set.to];
  const exactTrapezoid = getExactTrapezoid(set.shape);
  if (exactTrapezoid) return exactTrapezoid;
  const height = set.vertices.reduce((max, [, y]) => Math.max(max, y), 0);
  const level =
    set.shape.kind === 'points'
      ? height * (1 - 1e-9)
      : SMOOTH_CORE_LEVEL * (height > SMOOTH_CORE_LEVEL ? 1 : height);
  const core = set.getSupportIntervals(level).flat();
  return [set.trapezoid[0], core[0], core[core.length - 1], set.trapezoid[3]];
}

function createScaleTerm(set: ColumnTerm['set'], { min, max }: Variable): ScaleTerm {
  const [a, b, c, d] = getVertices(set);
  return {
    vertices: [a, b <= min ? -Infinity : Math.min(b, max), c >= max ? Infinity : Math.max(c, min), d],
    computeDegree: isInterval(set) ? (x) => Number(x >= a && x <= d) : (x) => set.computeDegree(x),
  };
}

/** Returns the position that `tail` adds at `distance` beyond the outermost knot. */
function computeTailPosition({ steps, width }: ScaleTail, distance: number): number {
  return (steps * distance) / (distance + width);
}

/**
 * A monotone, piecewise linear map from an input's values to positions, in steps. The knots are the edges of
 * the terms' cores. The length between two knots is the largest change in any term's degree between them: 1
 * from one term to the next, and 0 where a single term holds throughout.
 */
export class TermScale {
  /** Ascending values, and their positions. The first position is 0. */
  readonly knots: number[] = [];
  readonly positions: number[] = [];
  /** The last position, or 1 if that is 0. */
  readonly stepCount: number;
  /** The shortest non-zero length between two knots. */
  readonly minStep: number = 1;
  readonly tails: [lower: ScaleTail, upper: ScaleTail];

  /** `terms` are all that define the scale; multimodal ones are ignored. */
  constructor(
    private readonly variable: Variable,
    terms: readonly ColumnTerm[],
  ) {
    const scaleTerms = terms
      .filter(({ set }) => isInterval(set) || !set.isMultimodal)
      .map(({ set }) => createScaleTerm(set, variable));
    const edges = scaleTerms.flatMap(({ vertices }) => vertices.slice(1, 3)).filter(Number.isFinite);
    const { knots, positions } = this;
    for (const edge of edges.length > 0 ? edges.sort((a, b) => a - b) : [variable.min]) {
      const previous = knots.at(-1) ?? edge;
      if (knots.length > 0 && edge - previous <= KNOT_TOLERANCE * Math.abs(edge)) continue;
      let length = 0;
      for (const { vertices, computeDegree } of scaleTerms) {
        if (vertices[0] > edge || vertices[3] < previous) continue;
        length = Math.max(length, Math.abs(computeDegree(edge) - computeDegree(previous)));
      }
      if (length > 0) this.minStep = Math.min(this.minStep, length);
      knots.push(edge);
      positions.push((positions.at(-1) ?? 0) + length);
    }
    this.stepCount = positions[positions.length - 1] || 1;
    this.tails = [this.createTail(scaleTerms, -1), this.createTail(scaleTerms, 1)];
  }

  getPosition(x: number): number {
    const { knots, positions } = this;
    const last = knots.length - 1;
    if (x < knots[0]) return 0 - computeTailPosition(this.tails[0], knots[0] - x);
    if (x > knots[last]) return positions[last] + computeTailPosition(this.tails[1], x - knots[last]);
    const index = countLessOrEqual(knots, x) - 1;
    if (index === last) return positions[last];
    const fraction = (x - knots[index]) / (knots[index + 1] - knots[index]);
    return positions[index] + fraction * (positions[index + 1] - positions[index]);
  }

  /** Returns the positions between which the term holds fully. An open end is infinite. */
  getCore({ set }: ColumnTerm): [start: number, end: number] {
    const [, start, end] = createScaleTerm(set, this.variable).vertices;
    return [
      Number.isFinite(start) ? this.getPosition(start) : start,
      Number.isFinite(end) ? this.getPosition(end) : end,
    ];
  }

  /** Returns the middle of the core from `start` to `end`, within the outermost knots. */
  getCentre(start: number, end: number): number {
    return (this.clampPosition(start) + this.clampPosition(end)) / 2;
  }

  /** Limits `position` to the span between the outermost knots. */
  clampPosition(position: number): number {
    return clamp(position, 0, this.positions[this.positions.length - 1]);
  }

  /**
   * Describes the scale beyond the outermost knot on `side`. Its length is the largest degree that a term still has to
   * lose, and half of it is reached halfway to that term's foot or, for a vertical side, as far out as half the last
   * step. An open-ended term with a vertical side counts too: its edge is a threshold, not a typical value.
   */
  private createTail(terms: readonly ScaleTerm[], side: -1 | 1): ScaleTail {
    const [knot, innerKnot = knot] = side < 0 ? this.knots : this.knots.slice(-2).reverse();
    let steps = 0;
    let width = 0;
    for (const { vertices, computeDegree } of terms) {
      const [coreEdge, foot] = side < 0 ? [vertices[1], vertices[0]] : [vertices[2], vertices[3]];
      const isOpenEnded = !Number.isFinite(coreEdge);
      const hasThreshold = side < 0 ? vertices[2] === vertices[3] : vertices[0] === vertices[1];
      if (!isOpenEnded || hasThreshold) steps = Math.max(steps, computeDegree(knot));
      if (!isOpenEnded) width = Math.max(width, side * (foot - knot));
    }
    return { steps, width: (width || Math.abs(knot - innerKnot)) / 2 };
  }
}
