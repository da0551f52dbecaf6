// Drag handles for every kind of membership function.
import { computeShapeMembership, SHAPES, type Shape } from '../../../shared/fuzzy/shapes';

export interface ShapeHandle {
  /** Index of the shape parameter that the handle sets. */
  parameterIndex: number;
  name: string;
  x: number;
  y: number;
}

type ParameterRole = 'position' | 'width' | 'fixed';

const POLYGON_HEIGHTS: Partial<Record<Shape['kind'], number[]>> = {
  triangle: [0, 1, 0],
  trapezoid: [0, 1, 1, 0],
};

function getParameterName({ kind }: Shape, parameterIndex: number): string {
  return kind === 'points'
    ? `point ${Math.floor(parameterIndex / 2) + 1}`
    : SHAPES[kind].parameters[parameterIndex];
}

function getParameterRole(shape: Shape, parameterIndex: number): ParameterRole {
  if (shape.kind === 'points') return parameterIndex % 2 === 0 ? 'position' : 'fixed';
  const name = getParameterName(shape, parameterIndex);
  return name.endsWith('slope') ? 'fixed' : name.endsWith('width') ? 'width' : 'position';
}

/**
 * Returns the factor `k` that puts a width handle at centre + k × width, where the centre is the preceding
 * parameter. Negative for a left width; 0.25 for a cosine or spike, whose width spans the whole base.
 */
function getWidthHandleFactor(shape: Shape, parameterIndex: number): number {
  return getParameterName(shape, parameterIndex).startsWith('left')
    ? -1
    : shape.kind === 'cosine' || shape.kind === 'spike'
      ? 0.25
      : 1;
}

/** Returns a handle for each position and width parameter of `shape`. */
export function getShapeHandles(shape: Shape): ShapeHandle[] {
  const { kind, parameters } = shape;
  return parameters.flatMap((value, parameterIndex) => {
    const role = getParameterRole(shape, parameterIndex);
    if (role === 'fixed') return [];
    const x =
      role === 'width'
        ? parameters[parameterIndex - 1] + getWidthHandleFactor(shape, parameterIndex) * value
        : value;
    const y =
      kind === 'points'
        ? parameters[parameterIndex + 1]
        : (POLYGON_HEIGHTS[kind]?.[parameterIndex] ?? computeShapeMembership(shape, x));
    return [{ parameterIndex, name: getParameterName(shape, parameterIndex), x, y }];
  });
}

/** Rounds to 12 significant digits, removing floating-point error from a sum of short decimals. */
function roundFloatError(value: number): number {
  return Number(value.toPrecision(12));
}

/**
 * Returns `shape` with the handle of `parameterIndex` moved to `x`. Vertices that it crosses move to `x` too,
 * so that they stay in order.
 */
export function moveHandle(shape: Shape, parameterIndex: number, x: number): Shape {
  const { kind, parameters } = shape;
  if (getParameterRole(shape, parameterIndex) === 'width') {
    return {
      kind,
      parameters: parameters.with(
        parameterIndex,
        roundFloatError((x - parameters[parameterIndex - 1]) / getWidthHandleFactor(shape, parameterIndex)),
      ),
    };
  }
  const candidate = { kind, parameters: parameters.with(parameterIndex, x) };
  if (!SHAPES[kind].validateParameters(candidate.parameters)) return candidate;
  const orderedParameters = candidate.parameters.map((value, index) =>
    getParameterRole(shape, index) === 'position'
      ? (index < parameterIndex ? Math.min : Math.max)(value, x)
      : value,
  );
  return { kind, parameters: orderedParameters };
}

/**
 * Returns `shape` translated by `distance`. A trapezoid's side stays pinned if its core reaches `min` or
 * `max`, so that no gap opens at that boundary.
 */
export function translateShape(shape: Shape, distance: number, min: number, max: number): Shape {
  const { kind, parameters } = shape;
  const isPinned = (index: number): boolean =>
    kind === 'trapezoid' && (index < 2 ? parameters[1] <= min : parameters[2] >= max);
  return {
    kind,
    parameters: parameters.map((value, index) =>
      getParameterRole(shape, index) === 'position' && !isPinned(index)
        ? roundFloatError(value + distance)
        : value,
    ),
  };
}
