// Finds regions in which conclusions change. Points are sampled uniformly and inside the changed rules. A box
// is then grown around each changed point for as long as samples from it have the same change key.
import type { Box } from '../regions/box';
import { describeInputValues, describeRegion } from '../regions/describe-region';
import { RegionBuilder } from '../regions/region-builder';
import { getPreviousFloat, toIntervals } from '../regions/value-set';
import { StepBudget } from '../step-budget';
import { clamp } from '../math';
import { sampleIndex, createSeededRandom, toShuffled } from '../random';
import { formatValue, roundForSpan } from '../text/numbers';
import { createInputPartitions, UNKNOWN_CELL, type InputPartition } from './input-partition';
import type { ModelPair, OutcomeChange, PointChange, SharedOutput } from './model-pair';

/** Changes smaller than this fraction of the output's range are ignored. */
const CHANGE_TOLERANCE = 0.002;
const UNIFORM_SAMPLE_COUNT = 4000;
const MAX_SAMPLED_RULES = 200;
const SAMPLES_PER_RULE_BOX = 8;
const MAX_REGION_COUNT = 8;
const MAX_SAMPLES_PER_CELL = 24;
const PROBE_COUNT = 24;
const RATE_SAMPLE_COUNT = 200;
/**
 * Limit on the inferences spent growing regions, before division by the input count and the square root of
 * the total rule count.
 */
const GROWTH_STEP_BUDGET = 3e7;
const MAX_MISS_COUNT = 3;
/** A region with a lower `rate` is reported only if no region reaches this one. */
const MIN_CHANGE_RATE = 0.5;

/** Values indexed by variable, with one for each input that the output depends on. */
type Point = (number | null)[];

export interface ChangedRegion extends OutcomeChange {
  region: string;
  /**
   * The observation at which `before` and `after` were computed, indexed by the new rule base's variables.
   */
  observation: Point;
  example: string;
  /** Fraction of the points sampled in the region that have this kind of change. */
  rate: number;
}

export interface OutputChangeSummary {
  output: string;
  /** Fraction of the `points` uniform samples of the input space whose conclusion changes. */
  part: number;
  /** The fraction in which the value or label changes, and not only the status. */
  valuePart: number;
  points: number;
  /** For a numeric output: the mean and the largest absolute change, over the samples whose value changes. */
  moves?: { mean: number; max: number; text: string };
  regions: ChangedRegion[];
}

/** A box, as the inclusive range of cell indices in each input's partition. */
type CellRanges = [first: number, last: number][];

export class ChangedRegionSearch {
  private readonly random = createSeededRandom(1);
  private readonly inputs: number[];
  private readonly partitions: InputPartition[];
  private readonly growthBudget: StepBudget;

  /** `changedRules` has the indices of the changed rules in the old and the new rule base. */
  constructor(
    private readonly pair: ModelPair,
    private readonly output: SharedOutput,
    private readonly changedRules: [number[], number[]],
  ) {
    const { before, after, indexByOldVariable } = pair;
    const oldInputs = before.inputsOf(output.before).map((input) => indexByOldVariable[input]);
    this.inputs = [...new Set([...after.inputsOf(output.after), ...oldInputs])].sort((a, b) => a - b);
    this.partitions = createInputPartitions(pair, this.inputs, changedRules);
    const costFactor = Math.sqrt(before.base.rules.length + after.base.rules.length);
    this.growthBudget = new StepBudget(GROWTH_STEP_BUDGET / (this.inputs.length * costFactor));
  }

  /** Estimates the fraction of the input space whose conclusion changes, and finds the changed regions. */
  summariseChanges(): OutputChangeSummary {
    const fullRanges = this.partitions.map(({ lastCell }): CellRanges[number] => [0, lastCell]);
    // Sorted by descending move, so that the first regions and their examples show the largest changes.
    const selectChangedPoints = (points: Point[]): (PointChange & { point: Point })[] =>
      points
        .flatMap((point) => {
          const change = this.pair.findChange(this.output, CHANGE_TOLERANCE, point);
          return change ? [{ ...change, point }] : [];
        })
        .sort((a, b) => (b.move ?? 0) - (a.move ?? 0) || Number(b.changesValue) - Number(a.changesValue));
    const uniformChanges = selectChangedPoints(
      Array.from({ length: UNIFORM_SAMPLE_COUNT }, () => this.samplePoint(fullRanges)),
    );
    let pendingChanges = [
      ...selectChangedPoints(this.sampleChangedRules(fullRanges)),
      ...uniformChanges,
      ...selectChangedPoints(this.sampleEachCell(fullRanges)),
    ];

    const regions: ChangedRegion[] = [];
    while (pendingChanges.length > 0 && regions.length < MAX_REGION_COUNT && !this.growthBudget.exhausted) {
      const [{ point, key: changeKey }] = pendingChanges;
      const cellRanges = this.growRegion(point, changeKey);
      regions.push(this.describeChangedRegion(cellRanges, point, changeKey));
      pendingChanges = pendingChanges
        .slice(1)
        .filter((other) => other.key !== changeKey || !this.containsPoint(cellRanges, other.point));
    }
    const highRateRegions = regions.filter(({ rate }) => rate >= MIN_CHANGE_RATE);
    const changedFraction = uniformChanges.length / UNIFORM_SAMPLE_COUNT;
    return {
      output: this.output.name,
      part: changedFraction,
      valuePart: uniformChanges.filter(({ changesValue }) => changesValue).length / UNIFORM_SAMPLE_COUNT,
      points: UNIFORM_SAMPLE_COUNT,
      moves: this.summariseMoves(uniformChanges.flatMap(({ move }) => move ?? [])),
      regions: highRateRegions.length > 0 ? highRateRegions : regions,
    };
  }

  private summariseMoves(moves: number[]): OutputChangeSummary['moves'] {
    if (moves.length === 0) return undefined;
    const [mean, max] = [moves.reduce((sum, move) => sum + move) / moves.length, Math.max(...moves)];
    const variable = this.pair.variables[this.output.after];
    return {
      mean,
      max,
      text: `by ${formatValue(variable, mean)} on average, and by up to ${formatValue(variable, max)}`,
    };
  }

  private getPointChangeKey(point: Point): string | undefined {
    return this.pair.findChange(this.output, CHANGE_TOLERANCE, point)?.key;
  }

  /** Samples a value of `input` from [`from`, `to`), rounded if the rounded value is inside the interval. */
  private sampleInputValue(input: number, from: number, to: number): number {
    const { scale, min, max } = this.pair.variables[input];
    const value = from + this.random() * (to - from);
    if (scale !== 'numeric') return clamp(Math.floor(value), min, max);
    const rounded = roundForSpan(value, max - min);
    return rounded > from && rounded < to ? rounded : clamp(value, from, getPreviousFloat(to));
  }

  private samplePoint(cellRanges: CellRanges): Point {
    const point: Point = [];
    this.partitions.forEach((partition, partitionIndex) => {
      const isUnknown = cellRanges[partitionIndex][0] === UNKNOWN_CELL;
      point[partition.input] = isUnknown
        ? null
        : this.sampleInputValue(partition.input, ...partition.getInterval(...cellRanges[partitionIndex]));
    });
    return point;
  }

  /**
   * Samples points in every cell of every input, because uniform sampling misses narrow cells and never
   * produces unknown values.
   */
  private sampleEachCell(fullRanges: CellRanges): Point[] {
    const slabs = this.partitions.flatMap(({ lastCell, mayBeUnknown }, partitionIndex) =>
      [...(mayBeUnknown ? [UNKNOWN_CELL] : []), ...Array(lastCell + 1).keys()].map((cell) =>
        fullRanges.with(partitionIndex, [cell, cell]),
      ),
    );
    const samplesPerSlab = Math.min(MAX_SAMPLES_PER_CELL, Math.ceil(UNIFORM_SAMPLE_COUNT / slabs.length));
    return slabs.flatMap((slab) => Array.from({ length: samplesPerSlab }, () => this.samplePoint(slab)));
  }

  /**
   * Samples points in the firing regions of the changed rules, which in a high-dimensional space are too
   * small for uniform sampling to hit.
   */
  private sampleChangedRules(fullRanges: CellRanges): Point[] {
    const { before, after, indexByOldVariable } = this.pair;
    return [before, after].flatMap((model, side) => {
      const regionBuilder = new RegionBuilder(model.base);
      const output = side === 0 ? this.output.before : this.output.after;
      const boxes = toShuffled(this.changedRules[side], this.random)
        .slice(0, MAX_SAMPLED_RULES)
        .flatMap((rule) => regionBuilder.computeFiringRegion(rule, output).boxes.slice(0, 4));
      return boxes.flatMap((box) =>
        Array.from({ length: SAMPLES_PER_RULE_BOX }, () => {
          const point = this.samplePoint(fullRanges);
          for (const { variable, values } of box) {
            const input = side === 0 ? indexByOldVariable[variable] : variable;
            const intervals = toIntervals(values).filter(([start]) => Number.isFinite(start));
            if (intervals.length === 0 || !this.inputs.includes(input)) continue;
            point[input] = this.sampleInputValue(
              input,
              ...intervals[sampleIndex(this.random, intervals.length)],
            );
          }
          return point;
        }),
      );
    });
  }

  private containsPoint(cellRanges: CellRanges, point: Point): boolean {
    return this.partitions.every((partition, partitionIndex) => {
      const cell = partition.findCell(point[partition.input]);
      return cell >= cellRanges[partitionIndex][0] && cell <= cellRanges[partitionIndex][1];
    });
  }

  /**
   * Starts at the cell of `point`, and extends each input's range while the adjacent slab's samples have
   * `changeKey`.
   */
  private growRegion(point: Point, changeKey: string): CellRanges {
    const cellRanges = this.partitions.map((partition): CellRanges[number] => {
      const cell = partition.findCell(point[partition.input]);
      return [cell, cell];
    });
    const hasSameChangeInSlab = (partitionIndex: number, range: CellRanges[number]): boolean => {
      const slab = cellRanges.with(partitionIndex, range);
      if (!this.growthBudget.spend(PROBE_COUNT)) return false;
      let missCount = 0;
      for (let probeIndex = 0; probeIndex < PROBE_COUNT && missCount <= MAX_MISS_COUNT; probeIndex++) {
        if (this.getPointChangeKey(this.samplePoint(slab)) !== changeKey) missCount++;
      }
      return missCount <= MAX_MISS_COUNT;
    };
    cellRanges.forEach((range, partitionIndex) => {
      if (range[0] === UNKNOWN_CELL) return;
      while (range[0] > 0 && hasSameChangeInSlab(partitionIndex, [range[0] - 1, range[0] - 1])) range[0]--;
      while (
        range[1] < this.partitions[partitionIndex].lastCell &&
        hasSameChangeInSlab(partitionIndex, [range[1] + 1, range[1] + 1])
      )
        range[1]++;
    });
    return cellRanges;
  }

  private describeChangedRegion(cellRanges: CellRanges, point: Point, changeKey: string): ChangedRegion {
    const { variables } = this.pair;
    const box: Box = this.partitions.flatMap((partition, partitionIndex) => {
      const [first, last] = cellRanges[partitionIndex];
      return first === 0 && last === partition.lastCell
        ? []
        : [{ variable: partition.input, values: partition.getDisplayInterval(first, last) }];
    });
    const samples = [
      point,
      ...Array.from({ length: RATE_SAMPLE_COUNT - 1 }, () => this.samplePoint(cellRanges)),
    ];
    return {
      ...this.pair.describeChange(this.pair.concludeInBothModels(this.output, point)),
      region: describeRegion(variables, box),
      observation: point,
      example: describeInputValues(variables, point, this.inputs),
      rate: samples.filter((other) => this.getPointChangeKey(other) === changeKey).length / samples.length,
    };
  }
}
