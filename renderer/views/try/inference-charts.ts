// Builds the input and output charts of a conclusion from its trace.
import { computeBoundedMixedValue } from '../../../shared/explain/continuous/mixture';
import { describeObservedValue, describeConclusionValue } from '../../../shared/explain/explain';
import { describeConclusionInterval } from '../../../shared/explain/interval';
import {
  computeRepresentativeValue,
  translateTrapezoid,
  createPointTrapezoid,
  type Outline,
} from '../../../shared/fuzzy/trapezoid';
import type { Conclusion, FuzzifiedInput } from '../../../shared/inference/conclusion';
import type { Observed, Variable } from '../../../shared/rule-base';
import { formatPercent, formatValue } from '../../../shared/text/numbers';
import { formatList } from '../../../shared/text/words';
import {
  formatAxisTitle,
  getCurvePoints,
  createMembershipChart,
  getTrapezoidPoints,
  createSeries,
  getShapePoints,
  getPeakX,
  type ScatterConfig,
  type Series,
  type ChartPoint,
} from '../../charts/membership';

import type { ObservationEvaluation, ConclusionDetails } from '../../engine/evaluate-observation';
import { getRuleColourToken } from '../../styles/rule-colour';
import { createBandSeries } from './interval-band';
import { STAGES } from './interpolation-steps';

const DASH_LENGTH_PX = 7;
const MAX_BACKGROUND_TERMS = 30;
/** A label has zero width, so it is drawn as a rectangle of this half-width. */
const LABEL_HALF_WIDTH = 0.28;

export interface ChartContext {
  evaluation: ObservationEvaluation;
  details: ConclusionDetails;
  stage: number;
  cutoff: number;
}

export interface VariableChart {
  title: string;
  note: string;
  label: string;
  config: ScatterConfig;
  redrawKey: string;
}

/** Returns the points that plot `set`, which is a term index or a trapezoid. */
function getSetPoints(variable: Variable, set: number | Outline, cutoff: number): ChartPoint[] {
  if (variable.scale === 'numeric') {
    return typeof set === 'number'
      ? getShapePoints(variable.terms[set].shape, variable, cutoff)
      : getTrapezoidPoints(set);
  }
  const labelIndex = typeof set === 'number' ? set : set[0];
  return getRectanglePoints(labelIndex - LABEL_HALF_WIDTH, labelIndex + LABEL_HALF_WIDTH);
}

/**
 * Returns a series for each term of variable `variableIndex` in the leading rules. Rules that share a term
 * get interleaved dashes.
 */
function createRuleSeries({ evaluation, details, cutoff }: ChartContext, variableIndex: number): Series[] {
  const variable = evaluation.variables[variableIndex];
  const ruleTerms = details.topRules.flatMap(({ name, terms, firingShare, interpolationShare }) =>
    terms
      .filter((term) => term.variable === variableIndex)
      .map((term) => ({
        ...term,
        ruleName: name,
        normalisedStrength: interpolationShare === undefined ? firingShare : 1,
      })),
  );
  return ruleTerms.map((ruleTerm) => {
    const identicalTerms = ruleTerms.filter(
      ({ name, set }) => name === ruleTerm.name && String(set) === String(ruleTerm.set),
    );
    const label = ruleTerm.name ? `${ruleTerm.ruleName}: ${ruleTerm.name}` : ruleTerm.ruleName;
    const unscaledPoints = getSetPoints(variable, ruleTerm.set, cutoff);
    // The singleton consequent of a fired rule is scaled to the rule's normalised firing strength.
    const height =
      variableIndex === details.conclusion.output &&
      unscaledPoints.length === 2 &&
      unscaledPoints[0].x === unscaledPoints[1].x
        ? ruleTerm.normalisedStrength
        : 1;
    const points = unscaledPoints.map(({ x, y }) => ({ x, y: y * height }));
    return createSeries(
      label,
      points,
      getRuleColourToken(ruleTerm.rule),
      Math.min(0.14 / identicalTerms.length, 0.3 / ruleTerms.length),
      {
        captions:
          variable.scale === 'numeric' && ruleTerm.name ? [{ text: ruleTerm.name, x: getPeakX(points) }] : [],
        borderDash:
          identicalTerms.length > 1 ? [DASH_LENGTH_PX, DASH_LENGTH_PX * (identicalTerms.length - 1)] : [],
        borderDashOffset: -DASH_LENGTH_PX * identicalTerms.indexOf(ruleTerm),
      },
    );
  });
}

/**
 * Returns all terms of `variable` as one NaN-separated series, because redraw cost grows with the series
 * count.
 */
function createBackgroundTermSeries(variable: Variable, cutoff: number): Series[] {
  if (variable.scale !== 'numeric' || variable.terms.length > MAX_BACKGROUND_TERMS) return [];
  const curves = variable.terms.map((_, term) => getSetPoints(variable, term, cutoff));
  const captions = curves.map((points, term) => ({ text: variable.terms[term].name, x: getPeakX(points) }));
  const joinedPoints = curves.flatMap((points) => [...points, { x: NaN, y: NaN }]);
  return [
    createSeries('Terms', joinedPoints, '--border-strong', 0, {
      borderWidth: 1,
      pointHitRadius: 0,
      captions,
    }),
  ];
}

/** Returns a highlighted series. A crisp value (two points) is drawn as a vertical line with a dot on top. */
function createMarkerSeries(label: string, points: ChartPoint[], colourToken: string): Series {
  return createSeries(label, points, colourToken, 0.16, {
    borderWidth: 2,
    pointRadius: points.length === 2 ? [0, 2.5] : 0,
  });
}

function createIntermediateSeries(trapezoid: Outline, label = 'Intermediate rule'): Series {
  return createSeries(label, getTrapezoidPoints(trapezoid), '--accent', 0, {
    borderWidth: 1.5,
    borderDash: [4, 3],
  });
}

function createVariableChart(
  context: ChartContext,
  variableIndex: number,
  foregroundSeries: Series[],
  valueText: string,
  note: string,
): VariableChart {
  const variable = context.evaluation.variables[variableIndex];
  const ruleSeries = createRuleSeries(context, variableIndex);
  const termsSentence =
    ruleSeries.length > 0
      ? ` The rules’ terms are ${formatList(ruleSeries.map(({ label }) => label ?? ''))}.`
      : '';
  const datasets = [
    ...foregroundSeries,
    ...ruleSeries,
    ...createBackgroundTermSeries(variable, context.cutoff),
  ];
  return {
    title: formatAxisTitle(variable),
    note,
    label: `Chart of ${variable.name}, which is ${valueText}.${termsSentence}`,
    config: createMembershipChart(variable, datasets),
    redrawKey: JSON.stringify([variable.min, variable.max, variable.terms.map(({ name }) => name), datasets]),
  };
}

function getObservedPoints(
  variable: Variable,
  observed: Observed | undefined,
  trapezoid: Outline,
  cutoff: number,
): ChartPoint[] {
  const isFuzzy = observed && typeof observed !== 'number' && trapezoid[0] < trapezoid[3];
  return isFuzzy ? getShapePoints(observed, variable, cutoff) : getTrapezoidPoints(trapezoid);
}

/**
 * Returns the chart of one input: the observation, the intermediate rule's term and the leading rules' terms.
 */
export function createInputChart(
  context: ChartContext,
  { variable: variableIndex, outline }: FuzzifiedInput,
): VariableChart {
  const { evaluation, details, stage, cutoff } = context;
  const variable = evaluation.variables[variableIndex];
  const inputTrace = details.conclusion.trace?.interpolation?.inputs.find(
    (input) => input.variable === variableIndex,
  );
  const foregroundSeries: Series[] = [];
  if (outline)
    foregroundSeries.push(
      createMarkerSeries(
        'Observation',
        getObservedPoints(variable, evaluation.observation[variableIndex], outline, cutoff),
        '--text',
      ),
    );
  if (inputTrace?.intermediate && stage >= STAGES.intermediate)
    foregroundSeries.push(createIntermediateSeries(inputTrace.intermediate));
  const valueText =
    outline && variable.role === 'output'
      ? formatValue(variable, outline[0])
      : describeObservedValue(variable, outline);
  return createVariableChart(
    context,
    variableIndex,
    foregroundSeries,
    valueText,
    inputTrace ? `weight ${inputTrace.weight.toFixed(2)}` : valueText,
  );
}

function getRectanglePoints(left: number, right: number, height = 1): ChartPoint[] {
  return getTrapezoidPoints([left, left, right, right]).map(({ x, y }) => ({ x, y: y * height }));
}

function createValueSeries(label: string, value: number, colourToken: string): Series {
  return createMarkerSeries(label, getTrapezoidPoints(createPointTrapezoid(value)), colourToken);
}

/** Returns the blended consequent and its value. From the shift stage on, both are moved by the shift. */
function createBlendSeries({ trace }: Conclusion, stage: number): Series[] {
  const { shift, transformation } = trace?.interpolation ?? {};
  if (!shift || stage < STAGES.intermediate) return [];
  const value = stage >= STAGES.shift ? shift.value : shift.blend;
  const shape = transformation?.intermediate;
  if (!shape || shape[0] === shape[3]) return [createIntermediateSeries(createPointTrapezoid(value))];
  // A consequent's value may differ from its representative value, so the shape moves by the shift, not to `value`.
  return [
    createIntermediateSeries(
      translateTrapezoid(shape, computeRepresentativeValue(shape) + value - shift.blend),
    ),
    createIntermediateSeries(createPointTrapezoid(value), 'Interpolated value'),
  ];
}

/** Returns the fired set and, if it is only one part of the conclusion, its value. */
function createFiredSeries({ trace }: Conclusion, stage: number): Series[] {
  if (!trace || stage < STAGES.mixture) return [];
  const mixture = trace.interpolation?.mixture;
  const aggregate = mixture?.aggregate ?? trace.aggregate;
  const [label, colourToken] = mixture ? ['Fired set', '--status-matched'] : ['Concluded set', '--accent'];
  return [
    ...(mixture ? [createValueSeries('Fired value', mixture.firedValue, colourToken)] : []),
    ...(aggregate ? [createSeries(label, getCurvePoints(aggregate), colourToken, 0.3)] : []),
  ];
}

/** Returns the conclusion's value, and its set or votes, as far as they are known at `stage`. */
function createResultSeries({ value, trace }: Conclusion, stage: number): Series[] {
  const { shift, mixture, transformation, votes = [] } = trace?.interpolation ?? {};
  if (stage === STAGES.mixture && shift && mixture)
    return [createValueSeries('Conclusion', computeBoundedMixedValue(mixture, shift.value), '--accent')];
  if (stage !== STAGES.result) return [];
  const datasets = value === null ? [] : [createValueSeries('Conclusion', value, '--accent')];
  if (transformation && transformation.set[0] < transformation.set[3])
    datasets.push(createSeries('Concluded set', getTrapezoidPoints(transformation.set), '--accent', 0.25));
  for (const { label, share } of votes) {
    const bar = getRectanglePoints(label - LABEL_HALF_WIDTH, label + LABEL_HALF_WIDTH, share);
    datasets.push(createSeries(`${formatPercent(share)} of the votes`, bar, '--accent', 0.3));
  }
  return datasets;
}

function createIntervalSeries(output: Variable, { interval }: Conclusion, stage: number): Series[] {
  if (!interval || interval[0] === interval[1] || stage !== STAGES.result) return [];
  const margin = output.scale === 'numeric' ? 0 : 0.5;
  const points = getRectanglePoints(interval[0] - margin, interval[1] + margin);
  return [createBandSeries(points)];
}

export function createOutputChart(context: ChartContext): VariableChart {
  const {
    evaluation,
    details: { conclusion },
    stage,
  } = context;
  const output = evaluation.variables[conclusion.output];
  const valueText = describeConclusionValue(evaluation, conclusion);
  const intervalText = describeConclusionInterval(output, conclusion);
  return createVariableChart(
    context,
    conclusion.output,
    [
      ...createResultSeries(conclusion, stage),
      ...createFiredSeries(conclusion, stage),
      ...createBlendSeries(conclusion, stage),
      ...createIntervalSeries(output, conclusion, stage),
    ],
    intervalText ? `${valueText} (${intervalText})` : valueText,
    valueText,
  );
}
