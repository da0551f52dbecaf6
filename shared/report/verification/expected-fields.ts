// Lists the fields that a page may or must show, each with a test of its content that ignores wording.
import { describeConclusionInterval } from '../../explain/interval';
import type { Conclusion } from '../../inference/conclusion';
import { printRule } from '../../language/print';
import { getVariableIndicesByRole, STATUSES, type RuleBase, type Variable } from '../../rule-base';
import { formatValue } from '../../text/numbers';
import { getIntervalBands, toAxisPercent } from '../axis';
import { normaliseText } from '../dom';
import { getConclusionId, splitRuleText, type ConclusionId, type FieldId } from '../fields';
import type { RecordedConclusion, RecordedFigures } from '../record';
import type { ReportResults, ReportRowResult } from '../results';
import { describeRowInputs } from '../row-section';
import type { ReportRecord } from './read-report';
import { findNumberTexts, isRoundingOf } from './shown-numbers';

/** A number may be rounded by at most this fraction of its variable's range. */
const MAX_ROUNDING_FRACTION = 0.0025;
/** A longer list of other plausible labels may be abbreviated. */
const MIN_LISTED_LABELS = 3;

export interface ExpectedField {
  id: FieldId;
  /** Names the field in a message, as in "the status of Water in row 2". */
  description: string;
  /** The content as this release would show it. For a chart's mark, its position. */
  text: string;
  /** Tests the shown content. The default is equality with `text`. */
  accepts?: (shownText: string) => boolean;
  optional?: boolean;
}

/** Splits `text` at whitespace and at the punctuation that separates names from values. */
const splitTokens = (text: string): string[] =>
  normaliseText(text)
    .split(/[\s=:,;]+/)
    .filter(Boolean);

/** Returns a function that removes the tokens of a text from the front of `tokens`, if they are there. */
function createTokenConsumer(tokens: string[]): (text: string) => boolean {
  return (text) => {
    const expectedTokens = splitTokens(text);
    const isPrefix = expectedTokens.every((token, index) => token === tokens[index]);
    if (isPrefix) tokens.splice(0, expectedTokens.length);
    return isPrefix;
  };
}

function showsNumbers(text: string, values: readonly number[], maxError: number): boolean {
  const numberTexts = findNumberTexts(text);
  return (
    numberTexts.length === values.length &&
    values.every((value, index) => isRoundingOf(numberTexts[index], value, maxError))
  );
}

/** True if `text` ends with the unit of `output`, and the numbers before that are `values`. */
function showsQuantities(
  text: string,
  { unit = '', min, max }: Variable,
  values: readonly number[],
): boolean {
  const unitText = normaliseText(unit);
  return (
    text.endsWith(unitText) &&
    showsNumbers(text.slice(0, text.length - unitText.length), values, MAX_ROUNDING_FRACTION * (max - min))
  );
}

function showsValue(text: string, output: Variable, value: RecordedConclusion['value']): boolean {
  const tokens = splitTokens(text);
  const consume = createTokenConsumer(tokens);
  if (!consume(output.name)) return false;
  if (typeof value !== 'number')
    return (consume(value ?? 'undecided') || value === null) && tokens.length === 0;
  const numberText = tokens.shift() ?? '';
  const maxError = MAX_ROUNDING_FRACTION * (output.max - output.min);
  return isRoundingOf(numberText, value, maxError) && consume(output.unit ?? '') && tokens.length === 0;
}

function showsInputs(
  text: string,
  ruleBase: RuleBase,
  { values = [], observation }: ReportRowResult,
): boolean {
  const tokens = splitTokens(text);
  const consume = createTokenConsumer(tokens);
  const hasEveryInput = getVariableIndicesByRole(ruleBase, 'input').every((input, valueIndex) => {
    const { name, unit = '' } = ruleBase.variables[input];
    if (observation[input] === null) return consume(name) && consume('unknown');
    const valueText = values[valueIndex];
    return consume(name) && consume(valueText) && (!/[\d)]$/.test(valueText) || consume(unit));
  });
  return hasEveryInput && tokens.length === 0;
}

function createMarkField(id: FieldId, description: string, percentages: number[]): ExpectedField {
  return {
    id,
    description,
    text: percentages.map((percentage) => `${percentage.toFixed(2)}%`).join(' '),
    accepts: (text) =>
      /^\S+% \S+%$/.test(text) && showsNumbers(text, percentages, 100 * MAX_ROUNDING_FRACTION),
    optional: true,
  };
}

function* listConclusionFields(
  id: ConclusionId,
  subject: string,
  output: Variable,
  conclusion: RecordedConclusion,
): Generator<ExpectedField> {
  const { value, status, interval, alternatives, cautions = [] } = conclusion;
  // An unknown label, which only an edited record has, is reported through the text of the interval field.
  const toNumber = (item: number | string): number => {
    if (output.scale === 'numeric') return Number(item);
    return Math.max(
      0,
      output.terms.findIndex(({ name }) => name === item),
    );
  };
  yield {
    id: `${id}/value`,
    description: `the value of ${subject}`,
    text: `${output.name}:${value === null ? '' : ` ${formatValue(output, toNumber(value))}`}`,
    accepts: (text) => showsValue(text, output, value),
  };
  yield {
    id: `${id}/status`,
    description: `the status of ${subject}`,
    text: status,
    accepts: (text) => text.toLowerCase() === status,
  };
  for (const caution of cautions)
    yield {
      id: `${id}/caution/${caution}`,
      description: `a caution on ${subject}`,
      text: caution,
      accepts: (text) => text !== '',
    };
  if (value === null) return;

  const valuePercent = toAxisPercent(output, toNumber(value));
  yield createMarkField(`${id}/value-mark`, `the value of ${subject}`, [valuePercent, valuePercent]);
  const range: Pick<Conclusion, 'interval' | 'alternatives'> = {
    interval: interval && [toNumber(interval[0]), toNumber(interval[1])],
    alternatives: alternatives?.map(toNumber),
  };
  const description = `the interval of ${subject}`;
  for (const [bandIndex, band] of getIntervalBands(output, range).entries())
    yield createMarkField(`${id}/interval-mark/${bandIndex}`, description, band);
  const intervalText = describeConclusionInterval(output, range);
  if (intervalText === undefined) return;
  const labels = (interval ?? alternatives ?? []).slice(0, MIN_LISTED_LABELS);
  yield {
    id: `${id}/interval`,
    description,
    text: intervalText,
    accepts: (text) =>
      output.scale === 'numeric'
        ? showsQuantities(text, output, range.interval ?? [])
        : labels.every((label) => text.includes(normaliseText(String(label)))),
  };
}

function* listRowFields(
  { format, subject }: ReportRecord,
  { model, rows }: ReportResults,
  figures: RecordedFigures,
): Generator<ExpectedField> {
  const { base } = model;
  for (const [rowIndex, row] of rows.entries()) {
    const rowName = `row ${row.rowNumber}`;
    yield { id: `row/${rowIndex}/number`, description: rowName, text: String(row.rowNumber), optional: true };
    if (row.label && subject.data !== undefined)
      yield { id: `row/${rowIndex}/label`, description: `the name of ${rowName}`, text: row.label };
    if (row.fault !== undefined) {
      yield { id: `row/${rowIndex}/fault`, description: `the error in ${rowName}`, text: row.fault };
      continue;
    }
    yield {
      id: `row/${rowIndex}/inputs`,
      description: `the observation of ${rowName}`,
      text: describeRowInputs(base, row),
      accepts: (text) => showsInputs(text, base, row),
    };
    for (const outputIndex of model.outputs) {
      const output = base.variables[outputIndex];
      const [id, name] = [getConclusionId(rowIndex, outputIndex), `${output.name} in ${rowName}`];
      const conclusion = figures.rows[rowIndex][output.name];
      // Format 1 shows notes verbatim, and has no cautions.
      yield* listConclusionFields(
        id,
        name,
        output,
        format === 1 ? { ...conclusion, cautions: [] } : conclusion,
      );
      if (format > 1) continue;
      const notes = normaliseText(conclusion.notes.join(' '));
      yield {
        id: `${id}/notes`,
        description: `the reason for ${name}`,
        text: `…${notes}`,
        accepts: (text) => text.endsWith(notes),
      };
    }
  }
}

function* listOutputFields({ model }: ReportResults, figures: RecordedFigures): Generator<ExpectedField> {
  const { variables } = model.base;
  for (const output of model.outputs) {
    const { name } = variables[output];
    const weights = new Map(Object.entries(figures.weights[name]));
    for (const [input, { name: inputName }] of variables.entries()) {
      const weight = weights.get(inputName) ?? 0;
      yield {
        id: `weight/${output}/${input}`,
        description: `the weight of ${inputName} for ${name}`,
        text: weight.toFixed(4),
        accepts: (text) => isRoundingOf(text, weight, 0.005),
        optional: true,
      };
    }
    for (const status of STATUSES) {
      const count = figures.rows.filter((row) => (row[name]?.status ?? 'undecided') === status).length;
      yield {
        id: `count/${output}/${status}`,
        description: `the count of ${status} rows`,
        text: String(count),
        accepts: (text) => isRoundingOf(text, count, 0),
        optional: true,
      };
    }
  }
}

export function* listExpectedFields(
  record: ReportRecord,
  results: ReportResults,
  figures: RecordedFigures,
): Generator<ExpectedField> {
  const { file, data, made, version, text } = record.subject;
  const { base } = results.model;
  const ruleCount = base.rules.length;
  yield { id: 'title', description: 'the title', text: base.title ?? file };
  yield { id: 'file', description: "the rule base's name", text: file };
  yield {
    id: 'rule-count',
    description: 'the number of rules',
    text: String(ruleCount),
    accepts: (shownText) => showsNumbers(shownText, [ruleCount], 0),
  };
  yield { id: 'sha256', description: 'the SHA-256', text: figures.sha256 };
  yield {
    id: 'method',
    description: 'the method',
    text: figures.interpolation,
    optional: record.format === 1,
  };
  if (data !== undefined) yield { id: 'data', description: "the data file's name", text: data };
  yield { id: 'made', description: 'the date', text: made };
  yield { id: 'version', description: 'the version', text: version };
  yield* listRowFields(record, results, figures);
  yield* listOutputFields(results, figures);
  for (const [ruleIndex, rule] of base.rules.entries())
    yield { id: `rule/${ruleIndex}`, description: 'a rule', text: printRule(base, rule), optional: true };
  for (const [lineIndex, line] of splitRuleText(text).entries())
    yield { id: `line/${lineIndex}`, description: `line ${lineIndex + 1} of the rule text`, text: line };
}
