import {
  computeSegmentArea,
  interpolateHeight,
  computeSegmentMoment,
  type Vertex,
  type Curve,
} from './curve';
import type { Outline } from './trapezoid';

const SUBDIVISION_COUNT = 512;

/** Returns the least-squares trapezoid that has the same support as `curve`. */
export function fitTrapezoid(curve: Curve): Outline {
  const firstIndex = curve.findIndex(([, y]) => y > 0);
  const lastIndex = curve.findLastIndex(([, y]) => y > 0);
  const supportCurve = subdivideCurve(curve.slice(Math.max(0, firstIndex - 1), lastIndex + 2));
  const [a, d] = [supportCurve[0][0], supportCurve[supportCurve.length - 1][0]];
  const leftErrors = computeSlopeErrors(supportCurve);
  const rightErrors = computeSlopeErrors(supportCurve.map(([x, y]): Vertex => [-x, y]).reverse()).reverse();

  let bestTrapezoid: Outline = [a, a, d, d];
  let minError = Infinity;
  let coreStartIndex = 0;
  supportCurve.forEach(([c], coreEndIndex) => {
    if (leftErrors[coreEndIndex] < leftErrors[coreStartIndex]) coreStartIndex = coreEndIndex;
    if (leftErrors[coreStartIndex] + rightErrors[coreEndIndex] >= minError) return;
    minError = leftErrors[coreStartIndex] + rightErrors[coreEndIndex];
    bestTrapezoid = [a, supportCurve[coreStartIndex][0], c, d];
  });
  return bestTrapezoid;
}

/**
 * Inserts evenly spaced collinear vertices, because the optimal core can start between two vertices of
 * `curve`.
 */
function subdivideCurve(curve: Curve): Vertex[] {
  const step = (curve[curve.length - 1][0] - curve[0][0]) / SUBDIVISION_COUNT;
  return curve.flatMap((vertex, vertexIndex) => {
    if (vertexIndex === 0 || step === 0) return [vertex];
    const start = curve[vertexIndex - 1][0];
    const segmentCount = Math.max(1, Math.round((vertex[0] - start) / step));
    return Array.from({ length: segmentCount }, (_, segmentIndex): Vertex => {
      const x = start + ((vertex[0] - start) * (segmentIndex + 1)) / segmentCount;
      return segmentIndex === segmentCount - 1
        ? vertex
        : [x, interpolateHeight(curve[vertexIndex - 1], vertex, x)];
    });
  });
}

/**
 * Returns, for each vertex, the squared error of a slope from the first vertex to that vertex, minus the
 * error of a constant height of 1.
 */
function computeSlopeErrors(curve: Curve): number[] {
  const supportStart = curve[0][0];
  let area = 0;
  let moment = 0;
  return curve.map((vertex, vertexIndex) => {
    const width = vertex[0] - supportStart;
    if (width === 0) return 0;
    area += computeSegmentArea(curve[vertexIndex - 1], vertex);
    moment += computeSegmentMoment(curve[vertexIndex - 1], vertex, supportStart);
    return 2 * (area - moment / width - width / 3);
  });
}
