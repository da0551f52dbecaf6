// Scores an interpolation method against known relations. Every figure is a fraction of the relation's range.
import { computeMean, computeMeanBy } from '../../shared/collections/arrays';
import { compile, type Model } from '../../shared/inference/model';
import { readRuleBase } from '../../shared/language/read';
import type { InterpolationMethodName } from '../../shared/rule-base';
import type { Relation } from './relations';
import { createMulberryRandom, RULE_STYLES, sampleRuleBase, type SampledRuleBase } from './rule-bases';

const POINT_COUNT = 150;
const SWEEP_COUNT = 4;
const SWEEP_STEP_COUNT = 200;

export interface InterpolationScore {
  /** The geometric mean, over rule bases, of the root mean square error. */
  error: number;
  /** That error over plain T-FRI's (`published` with equal weights), without and with the true directions declared. */
  errorRatio: number;
  declaredErrorRatio: number;
  /** The largest change in the value for a move of 0.5% along one input. */
  maxStep: number;
  /** The largest move against a declared direction, between points where no rule fires. */
  gapReversal: number;
  /** Where no rule fires: how often the interval holds the true value, and its mean width. NaN without intervals. */
  coverage: number;
  meanWidth: number;
}

interface RuleBaseScore extends Omit<InterpolationScore, 'coverage' | 'meanWidth'> {
  intervals: { holdsTrueValue: boolean; width: number }[];
}

function compileText(text: string): Model {
  const { base, problems } = readRuleBase(text);
  if (!base) throw new Error(problems[0].message);
  return compile(base);
}

function isInGap(model: Model, point: number[]): boolean {
  return model.conclude(point, { firingOnly: true })[0].value === null;
}

/** Moves one input across its range, in the direction in which the relation rises. */
function sweepInput(
  model: Model,
  origin: number[],
  input: number,
  direction: number,
): { maxStep: number; gapReversal: number } {
  let [maxStep, gapReversal, gapPeak] = [0, 0, -Infinity];
  let previousValue: number | null = null;
  for (let step = 0; step <= SWEEP_STEP_COUNT; step++) {
    const point = origin.with(input, direction < 0 ? 1 - step / SWEEP_STEP_COUNT : step / SWEEP_STEP_COUNT);
    const [{ value }] = model.conclude(point);
    if (previousValue !== null && value !== null)
      maxStep = Math.max(maxStep, Math.abs(value - previousValue));
    previousValue = value;
    if (direction === 0 || value === null || !isInGap(model, point)) continue;
    gapPeak = Math.max(gapPeak, value);
    gapReversal = Math.max(gapReversal, gapPeak - value);
  }
  return { maxStep, gapReversal };
}

function scoreRuleBase(
  { text, directionText, evaluate, directions }: SampledRuleBase,
  method: InterpolationMethodName,
  seed: number,
): RuleBaseScore {
  const random = createMulberryRandom(seed + 1);
  const points = Array.from({ length: POINT_COUNT }, () => directions.map(() => random()));
  const setting = `set interpolation = ${method}\n`;
  const [model, declaredModel, plainModel] = [
    setting,
    setting + directionText,
    'set interpolation = published set weights = equal',
  ].map((suffix) => compileText(text + suffix));
  // An undecided conclusion counts as an error of half the range.
  const computeError = (scoredModel: Model): number =>
    Math.sqrt(
      computeMeanBy(
        points,
        (point) => ((scoredModel.conclude(point)[0].value ?? evaluate(point) + 0.5) - evaluate(point)) ** 2,
      ),
    );
  const [sweeps, declaredSweeps] = [model, declaredModel].map((sweptModel) =>
    points
      .slice(0, SWEEP_COUNT)
      .map((origin, index) =>
        sweepInput(sweptModel, origin, index % directions.length, directions[index % directions.length]),
      ),
  );
  const [error, declaredError, plainError] = [model, declaredModel, plainModel].map(computeError);
  return {
    error,
    errorRatio: error / plainError,
    declaredErrorRatio: declaredError / plainError,
    maxStep: Math.max(...[...sweeps, ...declaredSweeps].map(({ maxStep }) => maxStep)),
    gapReversal: Math.max(...declaredSweeps.map(({ gapReversal }) => gapReversal)),
    intervals: points.flatMap((point) => {
      const { interval } = model.conclude(point)[0];
      if (!interval || !isInGap(model, point)) return [];
      return [
        {
          holdsTrueValue: interval[0] <= evaluate(point) && evaluate(point) <= interval[1],
          width: interval[1] - interval[0],
        },
      ];
    }),
  };
}

/** Scores `method` on one rule base for each of `relations`, each rule style and each of `seeds`. */
export function scoreMethod(
  method: InterpolationMethodName,
  relations: Record<string, Relation>,
  seeds: readonly number[],
): InterpolationScore {
  const scores = Object.values(relations).flatMap((relation, relationIndex) =>
    Object.values(RULE_STYLES).flatMap((style) =>
      seeds.flatMap((seedPrefix) => {
        const seed = 1000 * seedPrefix + relationIndex;
        const ruleBase = sampleRuleBase(relation, style, seed);
        return ruleBase.consequentCount > 1 ? [scoreRuleBase(ruleBase, method, seed)] : [];
      }),
    ),
  );
  const computeGeometricMean = (name: 'error' | 'errorRatio' | 'declaredErrorRatio'): number =>
    Math.exp(computeMeanBy(scores, (score) => Math.log(score[name])));
  const intervals = scores.flatMap((score) => score.intervals);
  return {
    error: computeGeometricMean('error'),
    errorRatio: computeGeometricMean('errorRatio'),
    declaredErrorRatio: computeGeometricMean('declaredErrorRatio'),
    maxStep: Math.max(...scores.map(({ maxStep }) => maxStep)),
    gapReversal: Math.max(...scores.map(({ gapReversal }) => gapReversal)),
    coverage: computeMean(intervals.map(({ holdsTrueValue }) => Number(holdsTrueValue))),
    meanWidth: computeMeanBy(intervals, ({ width }) => width),
  };
}
