import { CholeskyDecomposition, Matrix } from 'ml-matrix';

export function computeDotProduct(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** Adds `factor` · `source` to `target`, in place. */
export function addScaled(target: Float64Array, factor: number, source: Float64Array): void {
  for (let i = 0; i < target.length; i++) target[i] += factor * source[i];
}

export function createZeroColumns(count: number, length: number): Float64Array[] {
  return Array.from({ length: count }, () => new Float64Array(length));
}

/** Adds Σ factor · column to `target`. Unrolled by four columns, which reduces memory writes to a quarter. */
export function addLinearCombination(
  target: Float64Array,
  factors: Float64Array,
  columns: readonly Float64Array[],
): void {
  let index = 0;
  for (; index + 4 <= columns.length; index += 4) {
    const [a, b, c, d] = [columns[index], columns[index + 1], columns[index + 2], columns[index + 3]];
    const [p, q, r, s] = [factors[index], factors[index + 1], factors[index + 2], factors[index + 3]];
    for (let i = 0; i < target.length; i++) target[i] += p * a[i] + q * b[i] + r * c[i] + s * d[i];
  }
  for (; index < columns.length; index++) addScaled(target, factors[index], columns[index]);
}

/**
 * Calls `callback` with the dot product of each `left` column and each `right` column. Blocks of 3 × 3 reduce
 * memory reads to a third. If `left === right`, most products above the diagonal are skipped.
 */
export function forEachDotProduct(
  left: readonly Float64Array[],
  right: readonly Float64Array[],
  callback: (leftIndex: number, rightIndex: number, product: number) => void,
): void {
  const getBlock = (columns: readonly Float64Array[], first: number): Float64Array[] =>
    [0, 1, 2].map((offset) => columns[Math.min(first + offset, columns.length - 1)]);
  const sums = new Float64Array(9);
  for (let a = 0; a < left.length; a += 3) {
    const leftBlock = getBlock(left, a);
    for (let b = 0; b < (left === right ? a + 1 : right.length); b += 3) {
      computeBlockProducts(leftBlock, getBlock(right, b), sums);
      for (let i = a; i < Math.min(a + 3, left.length); i++) {
        for (let j = b; j < Math.min(b + 3, right.length); j++) callback(i, j, sums[3 * (i - a) + j - b]);
      }
    }
  }
}

export function computeGramMatrix(columns: readonly Float64Array[]): Matrix {
  const result = new Matrix(columns.length, columns.length);
  forEachDotProduct(columns, columns, (i, j, product) => result.set(i, j, product).set(j, i, product));
  return result;
}

// prettier-ignore
function computeBlockProducts([a, b, c]: Float64Array[], [x, y, z]: Float64Array[], sums: Float64Array): void {
  let ax = 0, ay = 0, az = 0, bx = 0, by = 0, bz = 0, cx = 0, cy = 0, cz = 0;
  for (let i = 0; i < a.length; i++) {
    const ai = a[i], bi = b[i], ci = c[i], xi = x[i], yi = y[i], zi = z[i];
    ax += ai * xi; ay += ai * yi; az += ai * zi;
    bx += bi * xi; by += bi * yi; bz += bi * zi;
    cx += ci * xi; cy += ci * yi; cz += ci * zi;
  }
  sums.set([ax, ay, az, bx, by, bz, cx, cy, cz]);
}

/** A Gram matrix with a ridge added to its diagonal, factorised once to be solved many times. */
export class RidgeSystem {
  /**
   * The rows of the Cholesky factor. The optimiser solves at every step, so `solve` works in place on these
   * arrays.
   */
  private readonly choleskyRows: Float64Array[];

  constructor(gramMatrix: Matrix, getRidge: (index: number) => number) {
    const system = gramMatrix.clone();
    // The relative jitter keeps the matrix positive definite despite rounding errors.
    for (let i = 0; i < system.rows; i++) system.set(i, i, system.get(i, i) * (1 + 1e-11) + getRidge(i));
    const lower = new CholeskyDecomposition(system).lowerTriangularMatrix;
    this.choleskyRows = Array.from({ length: system.rows }, (_, row) => {
      const entries = new Float64Array(row + 1);
      for (let column = 0; column <= row; column++) entries[column] = lower.get(row, column);
      return entries;
    });
  }

  /** Replaces `vector` by the solution, and returns it. */
  solve(vector: Float64Array): Float64Array {
    this.substituteForward(vector, 0);
    for (let row = vector.length - 1; row >= 0; row--) {
      const entries = this.choleskyRows[row];
      const value = (vector[row] /= entries[row]);
      for (let column = 0; column < row; column++) vector[column] -= value * entries[column];
    }
    return vector;
  }

  computeInverseDiagonal(): Float64Array {
    const unit = new Float64Array(this.choleskyRows.length);
    return unit.map((_, index) => {
      unit.fill(0)[index] = 1;
      this.substituteForward(unit, index);
      return computeDotProduct(unit, unit);
    });
  }

  private substituteForward(vector: Float64Array, first: number): void {
    for (let row = first; row < vector.length; row++) {
      const entries = this.choleskyRows[row];
      let remainder = vector[row];
      for (let column = first; column < row; column++) remainder -= entries[column] * vector[column];
      vector[row] = remainder / entries[row];
    }
  }
}

/** Returns the factors that minimise |Σ factor · column − `targets`|² + `ridge` · |factors|². */
export function solveLeastSquares(
  columns: readonly Float64Array[],
  targets: Float64Array,
  ridge: number,
): Float64Array {
  const moments = Float64Array.from(columns, (column) => computeDotProduct(column, targets));
  return new RidgeSystem(computeGramMatrix(columns), () => ridge).solve(moments);
}
