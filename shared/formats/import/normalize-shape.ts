// Rewrites shapes into valid and simpler forms of the same membership function.
import type { Vertex } from '../../fuzzy/curve';
import { getExactTrapezoid, convertTrapezoidToShape, type Shape } from '../../fuzzy/shapes';
import { createTermGeometry } from '../../fuzzy/term-geometry';

const createShapeFromVertices = (vertices: readonly Vertex[]): Shape => ({
  kind: 'points',
  parameters: vertices.flat(),
});

/**
 * Converts to points the trapezoids that only other tools allow: those with a side at infinity, or with sides
 * that cross below membership 1.
 */
export function normalizeShape(shape: Shape): Shape {
  const trapezoid = getExactTrapezoid(shape);
  if (!trapezoid) return shape;
  const [a, b, c, d] = trapezoid;
  if (a === -Infinity && d === Infinity) return createShapeFromVertices([[0, 1]]);
  if (a === -Infinity) return { kind: 'points', parameters: [c, 1, d, 0] };
  if (d === Infinity) return { kind: 'points', parameters: [a, 0, b, 1] };
  if (!(a <= b && b > c && c <= d && a < d && Number.isFinite(b - c))) return shape;
  const height = (d - a) / (b - a + (d - c));
  return { kind: 'points', parameters: [a, 0, Math.min(d, a + height * (b - a)), height, d, 0] };
}

/**
 * Returns the points in `parameters`, without duplicates and without the interior points of constant
 * segments.
 */
function getEssentialVertices(parameters: readonly number[]): Vertex[] {
  const distinctVertices: Vertex[] = [];
  for (let index = 0; index < parameters.length; index += 2) {
    const [x, y] = distinctVertices.at(-1) ?? [];
    if (x !== parameters[index] || y !== parameters[index + 1])
      distinctVertices.push([parameters[index], parameters[index + 1]]);
  }
  const essentialVertices = distinctVertices.filter(
    ([, y], index) =>
      y !== (distinctVertices[index - 1]?.[1] ?? y) || y !== (distinctVertices[index + 1]?.[1] ?? y),
  );
  return essentialVertices.length > 0 ? essentialVertices : distinctVertices.slice(0, 1);
}

/**
 * Converts points that form a triangle or a trapezoid to that shape, and extends an open shoulder to `min` or
 * `max`.
 */
export function simplifyShape(shape: Shape, min: number, max: number): Shape {
  if (shape.kind === 'gaussian2') {
    const [left, leftWidth, right, rightWidth] = shape.parameters;
    const from = left === -Infinity ? Math.min(min, right) : left;
    return {
      ...shape,
      parameters: [from, leftWidth, right === Infinity ? Math.max(max, left) : right, rightWidth],
    };
  }
  if (shape.kind !== 'points') return shape;
  const vertices = getEssentialVertices(shape.parameters);
  const [a, b, c, d] = vertices.map(([x]) => x);
  const [start, end] = [Math.min(min, a), Math.max(max, b)];
  switch (vertices.map(([, y]) => y).join(' ')) {
    case '1':
      return convertTrapezoidToShape([min, min, max, max]);
    case '1 0':
      return convertTrapezoidToShape([start, start, a, b]);
    case '0 1':
      return convertTrapezoidToShape([a, b, end, end]);
    case '0 1 0':
      return convertTrapezoidToShape([a, b, b, c]);
    case '0 1 1 0':
      return convertTrapezoidToShape([a, b, c, d]);
    default:
      return createShapeFromVertices(vertices);
  }
}

/** Returns the piecewise linear `shape` with membership 0 outside [`min`, `max`]. */
export function truncateShape(shape: Shape, min: number, max: number): Shape {
  const trapezoid = getExactTrapezoid(shape);
  if (trapezoid && trapezoid[0] >= min && trapezoid[3] <= max) return shape;
  const { vertices } = createTermGeometry(shape, min, max, 0);
  return simplifyShape(createShapeFromVertices([[min, 0], ...vertices, [max, 0]]), min, max);
}

/**
 * Returns true if a `points` shape has two memberships at one x. Lacuna takes the higher there, and other
 * tools may not.
 */
export function hasVerticalEdge({ kind, parameters: p }: Shape): boolean {
  return (
    kind === 'points' &&
    p.some((x, index) => index % 2 === 0 && x === p[index + 2] && p[index + 1] !== p[index + 3])
  );
}
