import type { Curve, Vertex } from '../fuzzy/curve';
import { roundForSpan } from '../text/numbers';

const DIGITS = 9;
/** The largest distance from a segment at which a vertex counts as lying on it, with x scaled to [0, 1]. */
const COLLINEARITY_TOLERANCE = 1e-8;

function liesOnSegment(start: Vertex, vertex: Vertex, end: Vertex, span: number): boolean {
  const [inX, inY] = [(vertex[0] - start[0]) / span, vertex[1] - start[1]];
  const [outX, outY] = [(end[0] - vertex[0]) / span, end[1] - vertex[1]];
  return (
    inX * outX + inY * outY >= 0 &&
    Math.abs(inX * outY - inY * outX) <= COLLINEARITY_TOLERANCE * Math.hypot(inX + outX, inY + outY)
  );
}

/**
 * Rounds the vertices of a membership curve whose range has the width `span`, and removes the duplicate and
 * collinear ones that adaptive sampling leaves.
 */
export function simplifyCurve(curve: Curve, span: number): Vertex[] {
  const vertices: Vertex[] = [];
  for (const [x, membership] of curve) {
    const vertex: Vertex = [roundForSpan(x, span, DIGITS), roundForSpan(membership, 1, DIGITS)];
    const { length } = vertices;
    if (length >= 2 && liesOnSegment(vertices[length - 2], vertices[length - 1], vertex, span))
      vertices.pop();
    vertices.push(vertex);
  }
  return vertices;
}
