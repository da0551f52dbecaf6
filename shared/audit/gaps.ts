import type { Conclusion } from '../inference/conclusion';
import { createSeededRandom } from '../random';
import type { Observation, RuleBase, Variable } from '../rule-base';
import { formatPercent } from '../text/numbers';
import { formatList } from '../text/words';
import { findWitness, pickObservation, satisfiesOutputConstraints } from './witnesses';
import type { Finding, CheckResult } from './finding';
import { findUncoveredBoxes } from '../regions/gap-boxes';
import { computeBoxVolume } from '../regions/domain';
import type { Box } from '../regions/box';
import { describeInputValues, describeRegion } from '../regions/describe-region';
import { getNextFloat, createPointInterval } from '../regions/value-set';
import type { OutputAuditContext } from './audit-context';
import { describeConclusionOrigin, formatValueOrUndecided } from './messages';
import { computeSum } from '../collections/arrays';
import { describeClosestRuleDistance } from '../explain/continuous/term-distance';
import { describeConclusionInterval } from '../explain/interval';
import { formatRuleReference } from '../text/rule-references';

export interface Gap extends Finding {
  /** Outputs with an identical gap share one finding. */
  outputs: number[];
  region: Box;
  /** Description of `region`, as in "Moisture 18 to 22 %". */
  words: string;
  /**
   * Volume as a fraction of the input space. Gaps may overlap, so the sum can exceed the uncovered fraction.
   */
  share: number;
  /** `share`, formatted for display. */
  size: string;
  /** For each output, a sentence that describes the conclusion at the gap's centre. */
  answers: string[];
  /** Distance from the gap's centre to the nearest rule; `null` if interpolation is not possible. */
  distance: number | null;
  /** Under `continuous`, the same in terms, as in "rule low is two terms away on Pulse". */
  distanceText?: string;
  /** Disagreement among the rules used for interpolation, from 0 (they agree) to 1. */
  disagreement: number;
}

const MAX_GAP_COUNT = 40;
const MAX_POINT_SAMPLE_ATTEMPTS = 500;
/** Added to the distance and disagreement factors of a gap's score, so that neither makes the product 0. */
const SCORE_FACTOR_OFFSET = 0.25;

/**
 * Returns the spread of the interpolated rules' consequents, from 0 to 1. It is 1 if nothing was
 * interpolated.
 */
function computeDisagreement(output: Variable, { value, trace }: Conclusion): number {
  const interpolation = trace?.interpolation;
  if (value === null || !interpolation) return 1;
  if (interpolation.votes) return Math.min(1, 2 * (1 - interpolation.votes[0].share));
  if (interpolation.method === 'continuous') {
    // Twice the standard deviation by share, which for two equal shares is the difference between the consequents.
    const mean = computeSum(interpolation.chosen.map(({ share, place }) => share * place));
    const variance = computeSum(interpolation.chosen.map(({ share, place }) => share * (place - mean) ** 2));
    return Math.min(1, (2 * Math.sqrt(variance)) / (output.max - output.min || 1));
  }
  const consequentValues = interpolation.chosen.map(({ place }) => place).sort((a, b) => a - b);
  return Math.min(
    1,
    (consequentValues[consequentValues.length - 1] - consequentValues[0]) / (output.max - output.min || 1),
  );
}

/** A gap of one output, with a witness observation and the conclusion at that observation. */
interface GapSample {
  region: Box;
  observation: Observation;
  conclusion: Conclusion;
  /** True if the gap's extent is unknown, and `region` is a single sampled point. */
  isPointSample?: boolean;
}

/**
 * Creates one finding from `gapSamples`, which have the same region and observation and different outputs.
 */
function createGapFinding(ruleBase: RuleBase, gapSamples: readonly GapSample[]): Gap {
  const [{ region, observation, isPointSample }] = gapSamples;
  const conclusions = gapSamples.map(({ conclusion }) => conclusion);
  const outputs = conclusions.map(({ output }) => output);
  const regionText = isPointSample
    ? `Around ${describeInputValues(
        ruleBase.variables,
        observation,
        region.map(({ variable }) => variable),
      )}`
    : region.length > 0
      ? describeRegion(ruleBase.variables, region)
      : 'With every input known';
  const hasZeroWidth = region.some(
    ({ variable, values }) =>
      ruleBase.variables[variable].scale === 'numeric' && values[1] === getNextFloat(values[0]),
  );
  const volumeFraction = hasZeroWidth ? 0 : computeBoxVolume(ruleBase.variables, region);
  const sizeText = isPointSample
    ? 'size unknown'
    : hasZeroWidth
      ? 'a single value'
      : `${formatPercent(volumeFraction)} of all situations`;
  const conclusionTexts = conclusions.map((conclusion) => {
    const variable = ruleBase.variables[conclusion.output];
    const origin = conclusion.value === null ? '' : `, ${describeConclusionOrigin(ruleBase, conclusion)}`;
    const intervalText = describeConclusionInterval(variable, conclusion);
    return `${hasZeroWidth ? 'There' : 'In the middle'}, ${variable.name} is ${formatValueOrUndecided(variable, conclusion.value)}${intervalText ? ` (${intervalText})` : ''}${origin}.`;
  });
  const outputNames = formatList(
    outputs.map((output) => ruleBase.variables[output].name),
    'or',
  );
  const farthest = conclusions
    .flatMap(({ trace }) => (trace?.interpolation?.chosen.length ? [trace.interpolation] : []))
    .sort((a, b) => b.chosen[0].distance - a.chosen[0].distance)
    .at(0);
  return {
    code: 'gap',
    severity: 'info',
    message: `${regionText}: no rule for ${outputNames} fires here (${sizeText}). ${conclusionTexts.join(' ')}`,
    source: ruleBase.variables[outputs[0]].source,
    rules: [...new Set(conclusions.flatMap(({ rules }) => rules))],
    output: outputs[0],
    observations: [observation],
    remedies: region.length > 0 ? [{ kind: 'draft-rule', title: 'Draft a rule', outputs, region }] : [],
    outputs,
    region,
    words: regionText,
    share: volumeFraction,
    size: sizeText,
    answers: conclusionTexts,
    distance: farthest?.chosen[0].distance ?? null,
    ...(farthest?.method === 'continuous' && {
      distanceText: `${formatRuleReference(ruleBase, farthest.chosen[0].rule)} ${describeClosestRuleDistance(ruleBase, farthest)}`,
    }),
    disagreement: Math.max(
      ...conclusions.map((conclusion) =>
        computeDisagreement(ruleBase.variables[conclusion.output], conclusion),
      ),
    ),
  };
}

/**
 * Sorts `gaps` by descending score, which increases with volume, distance from the rules and disagreement.
 */
function rankGaps(gaps: readonly Gap[]): Gap[] {
  const maxDistance = gaps.reduce((max, { distance }) => Math.max(max, distance ?? 0), Number.MIN_VALUE);
  const computeScore = ({ share, distance, disagreement }: Gap): number =>
    Math.sqrt(share + Number.EPSILON ** 8) *
    (SCORE_FACTOR_OFFSET + (distance ?? maxDistance) / maxDistance) *
    (SCORE_FACTOR_OFFSET + disagreement);
  return gaps.toSorted((a, b) => computeScore(b) - computeScore(a));
}

function isInGap(context: OutputAuditContext, observation: Observation): boolean {
  return !context.getFiredRules(observation).some(({ counts }) => counts);
}

/**
 * Samples random observations and returns the first one in a gap, if any. This is the fallback for operators
 * that produce curved boundaries, where the box search may find nothing.
 */
function sampleGapPoint(context: OutputAuditContext): GapSample[] {
  const random = createSeededRandom(1);
  for (let attempt = 0; attempt < MAX_POINT_SAMPLE_ATTEMPTS; attempt++) {
    const observation = pickObservation(context.ruleBase, [], random);
    if (!isInGap(context, observation)) continue;
    const region = context.inputs.map((variable) => {
      const value = Number(observation[variable]);
      return {
        variable,
        values:
          context.ruleBase.variables[variable].scale === 'numeric'
            ? createPointInterval(value)
            : [value, value + 1],
      };
    });
    return [{ region, observation, conclusion: context.concludeWithTrace(observation), isPointSample: true }];
  }
  return [];
}

/** Returns a sample for each gap box of the context's output. `complete` is false if more gaps may exist. */
function findGapSamples(context: OutputAuditContext): { gapSamples: GapSample[]; complete: boolean } {
  const coveredBoxes = context.rules.flatMap(({ firing }) => firing.boxes);
  if (context.hasOtherwise || coveredBoxes.length === 0) return { gapSamples: [], complete: true };
  const { boxes, complete } = findUncoveredBoxes(context.ruleBase.variables, coveredBoxes, MAX_GAP_COUNT);
  const gapSamples = boxes.flatMap((region) => {
    const observation = findWitness(
      context,
      region,
      (candidate) => satisfiesOutputConstraints(context, region, candidate) && isInGap(context, candidate),
    );
    return observation ? [{ region, observation, conclusion: context.concludeWithTrace(observation) }] : [];
  });
  if (context.rules.every(({ firing }) => firing.exact)) return { gapSamples, complete };
  return { gapSamples: gapSamples.length > 0 ? gapSamples : sampleGapPoint(context), complete: false };
}

/**
 * Finds the regions where no rule fires, ordered by `rankGaps`. An output with an `otherwise` has no gaps.
 */
export function findGaps(ruleBase: RuleBase, contexts: readonly OutputAuditContext[]): CheckResult<Gap> {
  const results = contexts.map(findGapSamples);
  const samplesByRegion = Map.groupBy(
    results.flatMap(({ gapSamples }) => gapSamples),
    ({ region, observation }) => JSON.stringify([region, observation]),
  );
  const gaps = [...samplesByRegion.values()].map((gapSamples) => createGapFinding(ruleBase, gapSamples));
  return { findings: rankGaps(gaps), truncated: results.some(({ complete }) => !complete) };
}
