// Converts a model from standardised columns to the original units, rounded to as few digits as its accuracy
// allows.
import { predictWithModel, type TskModel } from './model';
import type { NetworkWeights } from './network';
import type { TskRuleSet } from './rule-set';
import { computeMeanSquaredError, type Samples } from './samples';
import type { ColumnScale } from './scaling';

export interface Scales {
  inputs: ColumnScale[];
  target: ColumnScale;
}

/** The rounding step for each kind of parameter, relative to the scale of that parameter. */
interface RoundingSteps {
  terms: number;
  conclusions: number;
  networks: number;
}

const MIN_ROUNDING_STEP = 1e-12;
const CANDIDATE_ROUNDING_STEPS = [0.1, 0.03, 0.01, 3e-3, 1e-3, 3e-4, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9];

/**
 * Rounding may add at most this fraction of the training MSE, which is floored at MIN_RELATIVE_ERROR times
 * the target's variance.
 */
const ROUNDING_ALLOWANCE = 0.002;
const MIN_RELATIVE_ERROR = 1e-8;

/** Rounds `value` to a multiple of the largest power of ten that is at most `roundingStep`. */
function roundToStep(value: number, roundingStep: number): number {
  const power = Math.floor(Math.log10(roundingStep));
  const multiple = Math.round(value / 10 ** power);
  return Math.abs(multiple) < 1e15 ? Number(`${multiple}e${power}`) : value;
}

/**
 * Rewrites `constant` + Σ slope · standardised input in terms of raw inputs. The constant compensates for the
 * rounding of the slopes.
 */
function unstandardiseLinear(
  constant: number,
  slopes: Float64Array,
  inputs: ColumnScale[],
  roundingStep: number,
): { constant: number; slopes: Float64Array } {
  const rawSlopes = slopes.map((slope, index) =>
    roundToStep(slope / inputs[index].deviation, roundingStep / inputs[index].deviation),
  );
  return {
    constant: roundToStep(
      rawSlopes.reduce((remainder, slope, index) => remainder - slope * inputs[index].mean, constant),
      roundingStep,
    ),
    slopes: rawSlopes,
  };
}

function unstandardiseNetwork(
  weights: NetworkWeights,
  { inputs, target }: Scales,
  roundingStep: number,
): NetworkWeights {
  const rawWeights: number[] = [];
  for (let offset = 0; offset < weights.length - 1; offset += inputs.length + 2) {
    const end = offset + inputs.length;
    const { constant, slopes } = unstandardiseLinear(
      weights[end],
      weights.subarray(offset, end),
      inputs,
      roundingStep,
    );
    const gain = roundToStep(weights[end + 1] * target.deviation, roundingStep * target.deviation);
    const hasDecayed = gain === 0 || (constant === 0 && slopes.every((slope) => slope === 0));
    if (!hasDecayed || offset === 0) rawWeights.push(...slopes, constant, gain);
  }
  rawWeights.push(
    roundToStep(
      target.mean + weights[weights.length - 1] * target.deviation,
      roundingStep * target.deviation,
    ),
  );
  return Float64Array.from(rawWeights);
}

function unstandardiseRules(
  rules: TskRuleSet,
  { inputs, target }: Scales,
  roundingSteps: RoundingSteps,
): TskRuleSet {
  const columnCount = rules.centres.length / rules.ruleCount;
  const getScale = (index: number): ColumnScale => inputs[index % columnCount] ?? target;
  const widths = rules.widths.map((width, index) => width * getScale(index).deviation);
  // The centre of a wide term still affects its slope, so the centre's precision is limited by the column's
  // deviation.
  const getCentreRoundingStep = (index: number): number =>
    roundingSteps.terms * Math.min(widths[index], 3 * getScale(index).deviation);
  const conclusions: number[] = [];
  for (let offset = 0; offset < rules.conclusions.length; offset += rules.slopeCount + 1) {
    const coefficients = rules.conclusions
      .slice(offset, offset + rules.slopeCount + 1)
      .map((coefficient) => coefficient * target.deviation);
    const intercept = coefficients[0] + (rules.normalised ? target.mean : 0);
    const { constant, slopes } = unstandardiseLinear(
      intercept,
      coefficients.subarray(1),
      inputs,
      roundingSteps.conclusions * target.deviation,
    );
    conclusions.push(constant, ...slopes);
  }
  return {
    ...rules,
    centres: rules.centres.map((centre, index) =>
      roundToStep(getScale(index).mean + centre * getScale(index).deviation, getCentreRoundingStep(index)),
    ),
    widths: widths.map((width) => roundToStep(width, roundingSteps.terms * width)),
    conclusions: Float64Array.from(conclusions),
  };
}

function unstandardiseWithSteps(
  { networks, rules }: TskModel,
  scales: Scales,
  roundingSteps: RoundingSteps,
): TskModel {
  const { mean, deviation } = scales.target;
  return {
    networks: networks.map((network) => unstandardiseNetwork(network, scales, roundingSteps.networks)),
    rules: unstandardiseRules(rules, scales, roundingSteps),
    offset: rules.normalised ? 0 : roundToStep(mean, roundingSteps.conclusions * deviation),
  };
}

/**
 * Converts `model` to the original units, with the coarsest rounding that ROUNDING_ALLOWANCE permits on
 * `rawSamples`, which are unstandardised training rows. The parameters that users read most are rounded
 * first, and so most coarsely.
 */
export function unstandardiseModel(model: TskModel, scales: Scales, rawSamples: Samples): TskModel {
  const roundingSteps: RoundingSteps = {
    terms: MIN_ROUNDING_STEP,
    conclusions: MIN_ROUNDING_STEP,
    networks: MIN_ROUNDING_STEP,
  };
  const exactPredictions = predictWithModel(unstandardiseWithSteps(model, scales, roundingSteps), rawSamples);
  const error = Math.max(
    computeMeanSquaredError(exactPredictions, rawSamples.targets),
    MIN_RELATIVE_ERROR * scales.target.deviation ** 2,
  );
  for (const [kind, allowanceFraction] of [
    ['terms', 0.6],
    ['conclusions', 0.9],
    ['networks', 1],
  ] as const) {
    const isWithinAllowance = (roundingStep: number): boolean =>
      computeMeanSquaredError(
        predictWithModel(
          unstandardiseWithSteps(model, scales, { ...roundingSteps, [kind]: roundingStep }),
          rawSamples,
        ),
        exactPredictions,
      ) <=
      allowanceFraction * ROUNDING_ALLOWANCE * error;
    roundingSteps[kind] = CANDIDATE_ROUNDING_STEPS.find(isWithinAllowance) ?? MIN_ROUNDING_STEP;
  }
  return unstandardiseWithSteps(model, scales, roundingSteps);
}
