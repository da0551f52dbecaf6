import { describeObservedValue, describeConclusionValue, getRuleShares } from '../explain/explain';
import { getRuleTerms } from '../explain/rule-terms';
import type { Curve } from '../fuzzy/curve';
import type { Outline } from '../fuzzy/trapezoid';
import type { Conclusion, Trace } from '../inference/conclusion';
import type { InterpolatedInput } from '../inference/interpolation-trace';
import type { Model } from '../inference/model';
import { getRuleName, type Variable } from '../rule-base';
import { formatNumber, formatPercent, formatValue } from '../text/numbers';
import { getIntervalBands } from './axis';
import { renderChart, renderConclusionMarks, type ChartSeries } from './chart';
import type { ConclusionId } from './fields';
import { markup, type HtmlContent, type Markup } from './html';
import { RULE_COLOURS } from './style';

const MAX_CHARTED_RULES = 6;
const MAX_CHARTED_INPUTS = 11;
const MAX_BACKGROUND_TERMS = 12;
/** A label is a single point on the axis, so it is drawn as a bar of this half-width. */
const LABEL_HALF_WIDTH = 0.28;

const trapezoidToCurve = (trapezoid: Outline, height = 1): Curve =>
  trapezoid.map((x, vertexIndex) => [x, vertexIndex === 1 || vertexIndex === 2 ? height : 0]);
const createLabelBar = (label: number, height = 1): Curve =>
  trapezoidToCurve(
    [label - LABEL_HALF_WIDTH, label - LABEL_HALF_WIDTH, label + LABEL_HALF_WIDTH, label + LABEL_HALF_WIDTH],
    height,
  );

export const getReportColourClass = (rule: number): string => `rule-${rule % RULE_COLOURS.length}`;

function createConclusionSeries({ aggregate, interpolation }: Trace): ChartSeries[] {
  const { transformation, votes = [] } = interpolation ?? {};
  return [
    ...(aggregate ? [{ curve: aggregate, className: 'concluded' }] : []),
    ...votes.map(({ label, share }) => ({ curve: createLabelBar(label, share), className: 'concluded' })),
    ...(transformation
      ? [
          { curve: trapezoidToCurve(transformation.intermediate), className: 'intermediate' },
          { curve: trapezoidToCurve(transformation.set), className: 'concluded' },
        ]
      : []),
  ];
}

/** Renders a chart for each of the highest-weighted inputs and for the output, followed by the legend. */
export function renderConclusionCharts(
  model: Model,
  id: ConclusionId,
  conclusion: Conclusion,
  trace: Trace,
): Markup {
  const { base } = model;
  const { geometries } = model.output(conclusion.output).outputRules.termTable;
  const topRules = getRuleShares(trace).slice(0, MAX_CHARTED_RULES);
  const usedTerms = topRules.flatMap(({ rule }) => getRuleTerms(model, trace, conclusion.output, rule));

  const renderVariableChart = (
    variableIndex: number,
    formatTitleValue: (variable: Variable) => string,
    foregroundSeries: ChartSeries[],
    marks?: HtmlContent,
  ): Markup => {
    const variable = base.variables[variableIndex];
    const isNumeric = variable.scale === 'numeric';
    const setToCurve = (set: number | Outline): Curve => {
      if (!isNumeric) return createLabelBar(typeof set === 'number' ? set : set[0]);
      return typeof set === 'number' ? geometries[variableIndex][set].vertices : trapezoidToCurve(set);
    };
    const backgroundTerms = isNumeric && variable.terms.length <= MAX_BACKGROUND_TERMS ? variable.terms : [];
    const variableTerms = usedTerms.filter(
      (term) =>
        term.variable === variableIndex && !(typeof term.set !== 'number' && Number.isNaN(term.set[0])),
    );
    return renderChart(
      variable,
      `${variable.name} = ${formatTitleValue(variable)}`,
      [
        ...backgroundTerms.map(({ name }, term) => ({
          curve: setToCurve(term),
          className: 'term',
          caption: name,
        })),
        ...variableTerms.map(({ rule, name, set }, termIndex) => ({
          curve: setToCurve(set),
          className: `used ${getReportColourClass(rule)}${variableTerms.slice(0, termIndex).some((earlier) => earlier.name === name) ? ' shared' : ''}`,
          caption: isNumeric ? name : undefined,
        })),
        ...foregroundSeries,
      ],
      marks,
    );
  };

  const findInterpolatedInput = (variable: number): InterpolatedInput | undefined =>
    trace.interpolation?.inputs.find((input) => input.variable === variable);
  const inputsByWeight = trace.readings.toSorted(
    (a, b) =>
      (findInterpolatedInput(b.variable)?.weight ?? 0) - (findInterpolatedInput(a.variable)?.weight ?? 0),
  );
  const inputCharts = inputsByWeight
    .slice(0, MAX_CHARTED_INPUTS)
    .map(({ variable: variableIndex, outline }) => {
      const interpolatedInput = findInterpolatedInput(variableIndex);
      const formatTitleValue = (variable: Variable): string =>
        (outline && variable.role === 'output'
          ? formatValue(variable, outline[0])
          : describeObservedValue(variable, outline)) +
        (interpolatedInput ? `, weight ${formatNumber(interpolatedInput.weight, 2)}` : '');
      return renderVariableChart(variableIndex, formatTitleValue, [
        ...(interpolatedInput?.intermediate
          ? [{ curve: trapezoidToCurve(interpolatedInput.intermediate), className: 'intermediate' }]
          : []),
        ...(outline ? [{ curve: trapezoidToCurve(outline), className: 'observed' }] : []),
      ]);
    });
  const output = base.variables[conclusion.output];
  const outputChart = renderVariableChart(
    conclusion.output,
    () => describeConclusionValue(base, conclusion),
    createConclusionSeries(trace),
    renderConclusionMarks(output, id, conclusion),
  );

  const renderLegendItem = (className: string, text: string): Markup =>
    markup`<li class="${className}">${text}</li>`;
  const legend = [
    ...topRules.map(({ rule, share }) =>
      renderLegendItem(getReportColourClass(rule), `${getRuleName(base, rule)} ${formatPercent(share)}`),
    ),
    renderLegendItem('observed', 'Observation'),
    trace.interpolation && renderLegendItem('intermediate', 'Intermediate rule'),
    renderLegendItem('concluded', 'Conclusion'),
    getIntervalBands(output, conclusion).length > 0 &&
      renderLegendItem('band', output.scale === 'numeric' ? 'Likely range' : 'Plausible'),
    inputsByWeight.length > MAX_CHARTED_INPUTS &&
      renderLegendItem('plain', `${MAX_CHARTED_INPUTS} of ${inputsByWeight.length} inputs are drawn`),
  ];
  return markup`<div class="charts">\n${inputCharts}${outputChart}</div>\n<ul class="legend">${legend}</ul>\n`;
}
