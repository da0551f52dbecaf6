// The regressors of the trend: low-order polynomials of coordinates that run from −1 to 1.
import type { ConjunctiveRule, ConjunctiveRules } from '../../../../decision-table/conjunctive-rules';
import { clamp } from '../../../../math';
import type { RuleBase } from '../../../../rule-base';
import type { TrendTerm } from '../../../interpolation-trace';
import type { RuleGeometry } from '../axes';

/** The trend uses this many of the most important coordinates, and products among the first few. */
const MAX_COORDINATES = 24;
const MAX_PRODUCT_COORDINATES = 8;
/** A cubic term needs four terms to be determined. */
const MIN_CUBIC_STEP_COUNT = 2.5;

/** An input's position, one side of an `away from` pivot, or the indicator of a `one of` label. */
export interface Coordinate {
  axisIndex: number;
  /** The positions at which the coordinate is −1 and 1. For a label, both are its index. */
  from: number;
  to: number;
  /** For a label: the number of labels of its input. Otherwise 0. */
  labelCount: number;
  /** The sign that the trend's slope must have, or 0. */
  direction: -1 | 0 | 1;
  /** The coordinate's expected fraction of the trend's variance. */
  importance: number;
}

export type Feature = Omit<TrendTerm, 'coefficient'>;

/** Returns the coordinate's value at `position`, or NaN if that is NaN. */
export function computeCoordinate({ from, to, labelCount }: Coordinate, position: number): number {
  if (labelCount === 0) return clamp((2 * (position - from)) / (to - from) - 1, -1, 1);
  return Number.isNaN(position) ? NaN : Number(position === from) - 1 / labelCount;
}

/** Returns the feature's value. Each has mean 0 over [−1, 1], so an unknown coordinate (NaN) gives 0. */
export function computeFeature(
  { kind, coordinates: [first, second] }: Feature,
  point: readonly number[],
): number {
  const z = point[first];
  if (kind === 'linear') return z || 0;
  if (kind === 'product') return z * point[second] || 0;
  return (kind === 'square' ? z * z - 1 / 3 : z * (z * z - 0.6)) || 0;
}

export class FeatureSpace {
  /** In descending order of importance. */
  readonly coordinates: Coordinate[];
  readonly features: Feature[] = [];
  private readonly axisByColumn: number[] = [];

  /** `importances` is indexed by axis. */
  constructor(
    { variables }: RuleBase,
    { columns }: ConjunctiveRules,
    private readonly geometry: RuleGeometry,
    importances: readonly number[],
  ) {
    const { axes, coreStarts } = geometry;
    const namedCoordinates = axes.flatMap(
      ({ column, variable, scale, conditionIds, direction, pivot }, axisIndex) => {
        this.axisByColumn[column] = axisIndex;
        const { terms } = columns[column];
        const end = scale?.clampPosition(Infinity) ?? 0;
        const spans = !scale
          ? conditionIds.map((id) => [coreStarts[id], coreStarts[id]])
          : (pivot
              ? [
                  [pivot[0], 0],
                  [pivot[1], end],
                ]
              : [[0, end]]
            ).filter(([from, to]) => Number.isFinite(from) && from !== to);
        return spans.map(([from, to]) => ({
          name: `${variables[variable].name} ${scale ? '' : terms[from].name}`,
          coordinate: {
            axisIndex,
            from,
            to,
            labelCount: scale ? 0 : terms.length,
            direction,
            importance: importances[axisIndex] * (pivot ? Math.abs(to - from) / end : 1),
          },
        }));
      },
    );
    // Names break ties, so that the order of the file doesn't matter.
    this.coordinates = namedCoordinates
      .sort(
        (a, b) =>
          Math.round(1e9 * (b.coordinate.importance - a.coordinate.importance)) || (a.name < b.name ? -1 : 1),
      )
      .slice(0, MAX_COORDINATES)
      .map(({ coordinate }) => coordinate);

    this.coordinates.forEach(({ axisIndex, from, to, labelCount }, index) => {
      this.features.push({ kind: 'linear', coordinates: [index] });
      if (labelCount === 0) this.features.push({ kind: 'square', coordinates: [index] });
      if (Math.abs(to - from) > MIN_CUBIC_STEP_COUNT)
        this.features.push({ kind: 'cube', coordinates: [index] });
      for (let other = 0; index < MAX_PRODUCT_COORDINATES && other < index; other++) {
        if (this.coordinates[other].axisIndex !== axisIndex)
          this.features.push({ kind: 'product', coordinates: [other, index] });
      }
    });
  }

  /** Returns the coordinates at `positions`, which is indexed by axis. */
  createPoint(positions: ArrayLike<number>): number[] {
    return this.coordinates.map((coordinate) =>
      computeCoordinate(coordinate, positions[coordinate.axisIndex]),
    );
  }

  /** Returns the coordinates of the middle of the rule's cores, with NaN for an input that it doesn't test. */
  createRulePoint({ conditions }: ConjunctiveRule): number[] {
    const { axes, coreStarts, coreEnds } = this.geometry;
    const positions = axes.map(() => NaN);
    for (const { id, column } of conditions) {
      const axisIndex = this.axisByColumn[column];
      const { scale } = axes[axisIndex];
      positions[axisIndex] = scale ? scale.getCentre(coreStarts[id], coreEnds[id]) : coreStarts[id];
    }
    return this.createPoint(positions);
  }
}
