// Renders a report as one HTML page with no executable script and no external resources.
import { CAUTION_TEXTS } from '../explain/cautions';
import { describeTableSize } from '../explain/table-size';
import type { Model } from '../inference/model';
import { STATUSES } from '../rule-base';
import { capitaliseFirstLetter, formatCount, groupDigits } from '../text/words';
import { renderField, renderFieldAttribute, splitRuleText } from './fields';
import { Markup, markup, renderHtmlTable, type HtmlContent } from './html';
import { createRecordedFigures, embedRecord } from './record';
import type { ReportInput } from './report-input';
import { computeReportResults, type ReportResults, type ReportRowResult } from './results';
import { renderHeadline, renderRowInputs, renderRowSection } from './row-section';
import { REPORT_CSS } from './style';

/** Appears near the top of the page, so that a truncated file is still recognised as a report. */
export const GENERATOR_TAG = markup`<meta name="generator" content="Lacuna">`;

function renderSummarySection({ model, rows }: ReportResults): Markup {
  const { base, outputs } = model;
  const statusCountRows = outputs.map((output, outputIndex) => [
    base.variables[output].name,
    ...STATUSES.map((status) =>
      renderField(
        `count/${output}/${status}`,
        rows.filter(({ conclusions }) => (conclusions[outputIndex]?.status ?? 'undecided') === status).length,
      ),
    ),
  ]);
  const createTableRow = (row: ReportRowResult): HtmlContent[] => {
    const { rowNumber, label, detailed, fault, conclusions, sentences } = row;
    const rowIndex = rowNumber - 1;
    const numberField = renderField(`row/${rowIndex}/number`, rowNumber);
    const name = [
      detailed ? markup`<a href="#row-${rowNumber}">${numberField}</a>` : numberField,
      label && [' ', renderField(`row/${rowIndex}/label`, label)],
    ];
    if (fault !== undefined) {
      const badge = markup`<span class="status undecided">undecided</span>`;
      return [name, 'Could not be read', badge, renderField(`row/${rowIndex}/fault`, fault)];
    }
    return [
      name,
      renderRowInputs(base, row),
      conclusions.map((_, outputIndex) => markup`<p>${renderHeadline(base, row, outputIndex)}</p>`),
      sentences.map((outputSentences) => markup`<p>${outputSentences.join(' ')}</p>`),
    ];
  };
  const detailedCount = rows.filter((row) => row.detailed).length;
  const detailsText =
    detailedCount === rows.filter(({ values }) => values).length
      ? 'Charts and full working follow for each row.'
      : `Charts and full working follow for ${groupDigits(detailedCount)} of them, taking first those that no rule simply matched.`;
  const header = ['Output', ...STATUSES.map(capitaliseFirstLetter)];
  return markup`<section><h2>Conclusions</h2>
<p>There ${rows.length === 1 ? 'is' : 'are'} ${formatCount(rows.length, 'row')}. ${detailsText}</p>
${renderHtmlTable(header, statusCountRows)}${renderHtmlTable(['Row', 'Observation', 'Conclusion', 'Reason'], rows.map(createTableRow), 'rows')}</section>\n`;
}

function renderWeightsSection(model: Model): Markup {
  const { variables } = model.base;
  const sections = model.outputs.map((output) => {
    const summary = model.output(output).table();
    const effectiveWeights = model.output(output).workingWeights();
    const gains = model.output(output).getGains();
    const rows = summary.columns.map(({ variable }, columnIndex) => [
      variables[variable].name,
      gains[columnIndex].toFixed(4),
      renderField(
        `weight/${output}/${variable}`,
        (effectiveWeights.find((input) => input.variable === variable)?.weight ?? 0).toFixed(4),
      ),
    ]);
    return markup`<section><h4>${variables[output].name}</h4>
<p class="muted">Its decision table has ${describeTableSize(summary)}</p>
${renderHtmlTable(['Input', 'Gain (bits)', 'Weight in use'], rows, 'narrow')}</section>\n`;
  });
  return markup`<section class="working"><h2>Weights of the inputs</h2>
<p>In interpolation, an input counts for more the more that it tells about the conclusion (its information gain).</p>
${sections}</section>\n`;
}

const HELP_SECTION = markup`<section class="working"><h2>How to read and check this report</h2>
<section>${renderHtmlTable(
  ['Status', 'Meaning'],
  [
    ['matched', 'A rule fired.'],
    ['otherwise', 'No rule fired, and the rule base says what to conclude then.'],
    ['interpolated', 'No rule fired, or none matched well. The conclusion draws on the closest rules.'],
    ['extrapolated', 'The observation or the conclusion lies beyond what the rules cover.'],
    ['incomplete', 'An unknown input could change the conclusion.'],
    ['undecided', 'There is no conclusion, for the reason given.'],
  ],
)}</section>
<p>The range beside an interpolated number is meant to hold the right value nine times in ten, if the rules are right. It is
the shaded band on the chart. “${CAUTION_TEXTS.weak}” means that the rules used hardly fit the observation.
“${CAUTION_TEXTS['equal-weights']}” means that the conclusion depends on how the inputs are weighted.</p>
<p>To check this report, choose Verify a Report in Lacuna, or run <code>lacuna verify</code> on the HTML file. That works the conclusions
out again from the rule text and the observations, names whatever differs, and says what it checked. It proves that the report is consistent with
itself. It doesn't prove who made it, or that the rules and observations are the right ones: for that, compare the SHA-256
with one that you trust.</p></section>\n`;

/** Renders the page without its record. */
export function renderReportPage(reportInput: ReportInput, results: ReportResults): string {
  const { model, sha256, rows } = results;
  const title = model.base.title ?? reportInput.file;
  const isBatch = reportInput.data !== undefined;
  const lines = splitRuleText(reportInput.text).map(
    (line, lineIndex) => markup`<li${renderFieldAttribute(`line/${lineIndex}`)}>${line}</li>`,
  );
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">${GENERATOR_TAG}
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}: audit report</title>
<style>${new Markup(REPORT_CSS)}</style></head>
<body><header><p class="kicker">Audit report</p><h1>${renderField('title', title)}</h1>
<dl><dt>Rule base</dt><dd>${renderField('file', reportInput.file)}, ${renderField('rule-count', formatCount(model.base.rules.length, 'rule'))}</dd>
<dt>SHA-256</dt><dd><code>${renderField('sha256', sha256)}</code></dd>
<dt>Interpolation</dt><dd>${renderField('method', model.base.settings.interpolation)}</dd>
${isBatch && markup`<dt>Data</dt><dd>${renderField('data', reportInput.data)}</dd>`}
<dt>Made</dt><dd>${renderField('made', reportInput.made)}, by Lacuna ${renderField('version', reportInput.version)}</dd></dl></header>
<main>
${isBatch && [renderSummarySection(results), renderWeightsSection(model)]}
${rows.filter(({ detailed }) => detailed).map((row) => renderRowSection(model, row, isBatch))}
${!isBatch && renderWeightsSection(model)}${HELP_SECTION}
<section><h2>Rule text</h2>\n<ol class="text">${lines}</ol></section>
</main>
</body></html>\n`.text;
}

/**
 * Computes the results for `reportInput` and returns the report's HTML. `onProgress` receives the completed
 * fraction.
 */
export function writeReport(reportInput: ReportInput, onProgress?: (fraction: number) => void): string {
  const results = computeReportResults(reportInput, onProgress);
  return embedRecord(renderReportPage(reportInput, results), reportInput, createRecordedFigures(results));
}
