// Renders the detailed section for one observation: conclusions, explanations, charts and calculation steps.
import { describeConclusionValue, getRuleShares } from '../explain/explain';
import { firmnessOf } from '../explain/firmness';
import { createCalculationTables } from '../explain/calculation-steps';
import { CAUTION_TEXTS } from '../explain/cautions';
import { describeConclusionInterval } from '../explain/interval';
import type { Model } from '../inference/model';
import { printRule } from '../language/print';
import { getVariableIndicesByRole, type RuleBase } from '../rule-base';
import { getReportColourClass, renderConclusionCharts } from './conclusion-charts';
import type { ReportRowResult } from './results';
import { markup, renderHtmlTable, type HtmlContent, type Markup } from './html';
import { getConclusionId, renderField } from './fields';

const MAX_QUOTED_RULES = 6;

/** Renders the value, interval, status and cautions of the row's conclusion at `outputIndex`. */
export function renderHeadline(ruleBase: RuleBase, row: ReportRowResult, outputIndex: number): HtmlContent {
  const conclusion = row.conclusions[outputIndex];
  const output = ruleBase.variables[conclusion.output];
  const id = getConclusionId(row.rowNumber - 1, conclusion.output);
  const valueText = conclusion.value === null ? '' : ` ${describeConclusionValue(ruleBase, conclusion)}`;
  const intervalText = describeConclusionInterval(output, conclusion);
  return [
    renderField(`${id}/value`, `${output.name}:${valueText}`),
    intervalText && [' ', renderField(`${id}/interval`, intervalText, 'interval')],
    [' ', renderField(`${id}/status`, conclusion.status, `status ${conclusion.status}`)],
    row.cautions[outputIndex].map((caution) => [
      ' ',
      renderField(`${id}/caution/${caution}`, CAUTION_TEXTS[caution], 'status caution'),
    ]),
  ];
}

/** Describes the row's input values as provided, before clamping. */
export function describeRowInputs(ruleBase: RuleBase, { values = [], observation }: ReportRowResult): string {
  const descriptions = getVariableIndicesByRole(ruleBase, 'input').map((input, valueIndex) => {
    const { name, unit } = ruleBase.variables[input];
    if (observation[input] === null) return `${name} unknown`;
    return `${name}\u00a0=\u00a0${values[valueIndex]}${unit && /[\d)]$/.test(values[valueIndex]) ? `\u00a0${unit}` : ''}`;
  });
  return descriptions.join(', ');
}

export function renderRowInputs(ruleBase: RuleBase, row: ReportRowResult): Markup {
  return renderField(`row/${row.rowNumber - 1}/inputs`, describeRowInputs(ruleBase, row));
}

function renderConclusionSection(model: Model, row: ReportRowResult, outputIndex: number): HtmlContent {
  const { base } = model;
  const conclusion = row.conclusions[outputIndex];
  const { trace } = conclusion;
  if (!trace) return undefined;
  const { facts } = firmnessOf(model, row.observation, conclusion);
  const quotedRules = getRuleShares(trace)
    .slice(0, MAX_QUOTED_RULES)
    .map(
      ({ rule }) =>
        markup`<p class="quoted ${getReportColourClass(rule)}"><code>${renderField(`rule/${rule}`, printRule(base, base.rules[rule]))}</code></p>\n`,
    );
  const firmnessItems = facts.map(
    ({ title, text, caution }) =>
      markup`<dt>${title}</dt><dd>${caution && markup`<strong class="caution">Take care. </strong>`}${text}</dd>\n`,
  );
  const calculationSteps = createCalculationTables(model, conclusion).map(
    ({ title, text, header, rows }) =>
      markup`<section><h4>${title}</h4>\n<p class="muted">${text}</p>\n${renderHtmlTable(header, rows, header.length < 5 ? 'narrow' : '')}</section>\n`,
  );
  return markup`<section><h3>${renderHeadline(base, row, outputIndex)}</h3>
<p>${row.sentences[outputIndex].join(' ')}</p>
${quotedRules}${renderConclusionCharts(model, getConclusionId(row.rowNumber - 1, conclusion.output), conclusion, trace)}
${firmnessItems.length > 0 && markup`<section><h4>How firm it is</h4>\n<dl>${firmnessItems}</dl></section>`}
<div class="working">${calculationSteps}</div></section>\n`;
}

export function renderRowSection(model: Model, row: ReportRowResult, isBatch: boolean): Markup {
  const rowIndex = row.rowNumber - 1;
  const title = isBatch
    ? [
        'Row ',
        renderField(`row/${rowIndex}/number`, row.rowNumber),
        row.label && [': ', renderField(`row/${rowIndex}/label`, row.label)],
      ]
    : 'Observation and conclusion';
  return markup`<section id="row-${row.rowNumber}" class="${isBatch ? 'row' : ''}"><h2>${title}</h2>
<p>${renderRowInputs(model.base, row)}</p>
${row.conclusions.length > 1 && row.conclusions.map((_, outputIndex) => markup`<p><strong>${renderHeadline(model.base, row, outputIndex)}</strong></p>`)}
${row.conclusions.map((_, outputIndex) => renderConclusionSection(model, row, outputIndex))}</section>\n`;
}
