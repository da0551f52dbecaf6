// Samples an output along one input with the other inputs fixed. The jump and direction checks use these scan
// lines.
import { computeMedian } from '../collections/arrays';
import { sampleIndex, createSeededRandom, toShuffled, type Random } from '../random';
import {
  collectPropositions,
  type Observation,
  type Observed,
  type RuleBase,
  type Variable,
} from '../rule-base';
import { getRepresentativeBoxes, pickObservation } from './witnesses';
import { roundToFewestDigits } from '../math';
import { getTermBreakpoints } from '../regions/proposition-values';
import type { OutputAuditContext } from './audit-context';
import type { StepBudget } from '../step-budget';

/**
 * Two input values are adjacent if they differ by no more than these fractions of the input's range and of
 * the median distance between its terms' breakpoints.
 */
const ADJACENCY_FRACTIONS = { ofRange: 0.001, ofSegmentWidth: 0.02 };
/**
 * The minimum difference between two output values that counts as a jump, as a fraction of the output's
 * range.
 */
export const MIN_JUMP_FRACTION = 0.1;
const UNIFORM_POINT_COUNT = 8;
const MAX_POINTS_PER_LINE = 60;

export interface LineSample {
  /** Value of the scanned input. */
  inputValue: number;
  outputValue: number;
  rules: number[];
}

export interface ScanLine {
  fixedInputs: Observation;
  /** Sorted by `inputValue`, and densest where the output changes fastest. Undecided points are omitted. */
  samples: LineSample[];
}

/** Returns, for each variable, the constants that rules compare it with. */
function collectComparisonValues(ruleBase: RuleBase): Set<number>[] {
  const valuesByVariable = ruleBase.variables.map(() => new Set<number>());
  for (const { condition } of ruleBase.rules) {
    for (const proposition of collectPropositions(condition))
      if (proposition.kind === 'compare') valuesByVariable[proposition.variable].add(proposition.value);
  }
  return valuesByVariable;
}

/**
 * Returns the largest distance at which two values of `variable` are adjacent. It depends on the terms'
 * widths, so that the slopes of narrow terms in a wide range are not reported as jumps.
 */
function computeResolution(variable: Variable): number {
  if (variable.scale !== 'numeric') return Infinity;
  const breakpoints = getTermBreakpoints(variable, variable.terms);
  const widths = breakpoints.slice(1).map((breakpoint, index) => breakpoint - breakpoints[index]);
  const medianWidth = computeMedian(widths);
  return Math.min(
    ADJACENCY_FRACTIONS.ofRange * (variable.max - variable.min),
    ADJACENCY_FRACTIONS.ofSegmentWidth * medianWidth,
  );
}

/**
 * Returns the sorted values at which to sample `variable`: every label, or else the terms' breakpoints, both
 * sides of each comparison value, midpoints and a uniform grid.
 */
function computeScanPoints(variable: Variable, comparisonValues: ReadonlySet<number>): number[] {
  const { min, max, terms } = variable;
  if (variable.scale !== 'numeric') return [...terms.keys()];
  const step = 10 ** Math.floor(Math.log10(computeResolution(variable)));
  const breakpoints = [...getTermBreakpoints(variable, terms), ...comparisonValues].sort((a, b) => a - b);
  const extraPoints = [
    ...breakpoints
      .slice(1)
      .map((breakpoint, index) =>
        roundToFewestDigits((breakpoint + breakpoints[index]) / 2, (breakpoint - breakpoints[index]) / 10),
      ),
    ...[...comparisonValues].flatMap((comparisonValue) => [
      roundToFewestDigits(comparisonValue - step, step / 100),
      roundToFewestDigits(comparisonValue + step, step / 100),
    ]),
    ...Array.from({ length: UNIFORM_POINT_COUNT }, (_, index) =>
      roundToFewestDigits(min + ((max - min) * index) / UNIFORM_POINT_COUNT, step),
    ),
  ];
  return [...new Set([...breakpoints, ...extraPoints])]
    .filter((x) => x >= min && x <= max)
    .sort((a, b) => a - b);
}

export class LineScanner {
  readonly comparisonValues: Set<number>[];
  /** For each variable, the largest distance at which two values are adjacent. */
  readonly resolutions: number[];
  private readonly scanPoints: number[][];

  constructor(private readonly context: OutputAuditContext) {
    this.comparisonValues = collectComparisonValues(context.ruleBase);
    this.resolutions = context.ruleBase.variables.map(computeResolution);
    this.scanPoints = context.ruleBase.variables.map((variable, variableIndex) =>
      computeScanPoints(variable, this.comparisonValues[variableIndex]),
    );
  }

  /**
   * Yields scan lines along `input` until none remain or `budget` is exhausted. Each inference costs one
   * step.
   */
  *scanLines(input: number, budget: StepBudget): Generator<ScanLine> {
    const random = createSeededRandom(input + 1);
    const otherInputs = this.context.inputs.filter((otherInput) => otherInput !== input);
    for (const fixedInputs of this.generateFixedInputs(otherInputs, random)) {
      const allPoints = this.scanPoints[input];
      // If the scan points are subsampled, the value in `fixedInputs` is included, since it lies in the
      // selected rule's box.
      const useAllPoints = allPoints.length <= MAX_POINTS_PER_LINE || otherInputs.length === 0;
      const scanPoints = useAllPoints
        ? allPoints
        : [
            Number(fixedInputs[input] ?? allPoints[0]),
            ...toShuffled(allPoints, random).slice(0, MAX_POINTS_PER_LINE),
          ].sort((a, b) => a - b);
      yield { fixedInputs, samples: this.sampleLine(fixedInputs, input, scanPoints, budget) };
      if (budget.exhausted) return;
    }
  }

  /**
   * Yields values for `otherInputs`: every combination of their scan points if there are at most 1000,
   * otherwise an endless mix of points in rules' boxes and random scan points.
   */
  private *generateFixedInputs(otherInputs: readonly number[], random: Random): Generator<Observation> {
    const { ruleBase, rules } = this.context;
    const combinationCount = otherInputs.reduce(
      (product, otherInput) => product * this.scanPoints[otherInput].length,
      1,
    );
    if (combinationCount <= 1000) {
      for (const combinationIndex of toShuffled([...Array(combinationCount).keys()], random)) {
        const fixedInputs = pickObservation(ruleBase, []);
        let remainingIndex = combinationIndex;
        for (const otherInput of otherInputs) {
          fixedInputs[otherInput] =
            this.scanPoints[otherInput][remainingIndex % this.scanPoints[otherInput].length];
          remainingIndex = Math.floor(remainingIndex / this.scanPoints[otherInput].length);
        }
        yield fixedInputs;
      }
      return;
    }
    const ruleBoxes = toShuffled(rules.flatMap(getRepresentativeBoxes), random);
    for (let iteration = 0; ; iteration++) {
      const ruleBox =
        iteration % 3 < 2 && ruleBoxes.length > 0
          ? ruleBoxes[(iteration - Math.floor(iteration / 3)) % ruleBoxes.length]
          : [];
      const fixedInputs: Observed[] = pickObservation(ruleBase, ruleBox);
      for (const otherInput of otherInputs) {
        if (ruleBox.some(({ variable }) => variable === otherInput)) continue;
        fixedInputs[otherInput] =
          this.scanPoints[otherInput][sampleIndex(random, this.scanPoints[otherInput].length)];
      }
      yield fixedInputs;
    }
  }

  /**
   * Evaluates the output at `scanPoints`, and bisects each interval over which it changes by
   * `MIN_JUMP_FRACTION` or more, down to the input's resolution.
   */
  private sampleLine(
    fixedInputs: Observation,
    input: number,
    scanPoints: readonly number[],
    budget: StepBudget,
  ): LineSample[] {
    const output = this.context.ruleBase.variables[this.context.output];
    const samples: LineSample[] = [];
    const evaluateSample = (inputValue: number): LineSample | undefined => {
      budget.spend(1);
      const { value, rules } = this.context.concludeOutput(fixedInputs.with(input, inputValue));
      return value === null ? undefined : { inputValue, outputValue: value, rules };
    };
    const bisectInterval = (low: LineSample, high: LineSample): void => {
      const width = high.inputValue - low.inputValue;
      if (
        width <= this.resolutions[input] ||
        Math.abs(high.outputValue - low.outputValue) < MIN_JUMP_FRACTION * (output.max - output.min)
      )
        return;
      const middle = evaluateSample(roundToFewestDigits(low.inputValue + width / 2, width / 5));
      if (!middle || middle.inputValue <= low.inputValue || middle.inputValue >= high.inputValue) return;
      bisectInterval(low, middle);
      samples.push(middle);
      bisectInterval(middle, high);
    };
    for (const inputValue of scanPoints) {
      const [previous, next] = [samples.at(-1), evaluateSample(inputValue)];
      if (previous && next) bisectInterval(previous, next);
      if (next) samples.push(next);
    }
    return samples;
  }
}
