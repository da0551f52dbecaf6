// Parses and prints an observed value as entered in a cell, a command-line argument or the UI.
import type { Observed, Variable } from '../rule-base';
import { isUnknownMarker, termToObserved, resolveObservedValue } from './check/observed-value';
import { formatNameChoices, getTermNoun } from './check/symbol-table';
import { NameIndex, suggestName } from './names';
import { printName, printObservedValue } from './print/values';
import { ProblemList, quoteExcerpt } from './problem-list';
import { OBSERVED_VALUE } from './syntax/parse-case';
import { parseObserved } from './syntax/parse-values';
import { Parser } from './syntax/parser';

export type ObservedParseResult = { value: Observed } | { error: string };

const DECIMAL_NUMBER = /^-?\d{1,30}(\.\d+)?$/;
/** Matches a number whose comma can't be a thousands separator. */
const DECIMAL_COMMA = /^([-−+]?(?:0(?=,)|\d+(?!,\d{3}$))),(\d+)$/;

const termNamesCache = new WeakMap<Variable, NameIndex>();

function getTermNames(variable: Variable): NameIndex {
  return termNamesCache.getOrInsertComputed(variable, ({ terms }) => new NameIndex(terms));
}

function createErrorResult(variable: Variable, text: string): ObservedParseResult {
  const { terms, scale } = variable;
  const name = printName(variable.name);
  const suggestion = suggestName(
    text,
    terms.map((term) => term.name),
  );
  const messagePrefix = `${quoteExcerpt(text)} isn't ${scale === 'numeric' ? 'a number or ' : ''}a ${getTermNoun(variable)} of ${name}.`;
  if (suggestion !== undefined) return { error: `${messagePrefix} Did you mean ${printName(suggestion)}?` };
  const advice =
    scale === 'numeric' ? 'Write a value such as 20, 20 .. 25 or 22 ± 3' : `Use ${formatNameChoices(terms)}`;
  return { error: `${messagePrefix} ${advice}, or ? if it is unknown.` };
}

function stripUnit({ unit }: Variable, text: string): string {
  const strippedText = unit && text.endsWith(unit) ? text.slice(0, -unit.length).trimEnd() : text;
  return /[\d)]$/.test(strippedText) ? strippedText : text;
}

function parseValue(variable: Variable, text: string): ObservedParseResult {
  const problems = new ProblemList(stripUnit(variable, text).replace(DECIMAL_COMMA, '$1.$2'));
  const parser = new Parser(problems);
  const node = parser.tryParse(() => parseObserved(parser, OBSERVED_VALUE, parser.token));
  const [problem] = problems.getSorted();
  if (variable.scale === 'numeric' && ['shape', 'decimal-comma', 'not-finite'].includes(problem?.code)) {
    return { error: problem.message };
  }
  if (!node || problem || node.end < problems.text.length) return createErrorResult(variable, text);
  const value = resolveObservedValue(variable, node, (name) => getTermNames(variable).find(name.text));
  return value === undefined ? createErrorResult(variable, text) : { value };
}

/**
 * Parses a number, an optionally quoted term or label, `20 .. 25`, `22 ± 3` or a shape. Empty, `?` or `NA` is
 * unknown.
 */
export function readObserved(variable: Variable, rawText: string): ObservedParseResult {
  const text = rawText.trim();
  if (variable.scale === 'numeric' && DECIMAL_NUMBER.test(text)) return { value: Number(text) + 0 };
  const term = getTermNames(variable).find(text);
  if (term !== undefined) return { value: termToObserved(variable.terms[term]) };
  return isUnknownMarker(text) ? { value: null } : parseValue(variable, text);
}

/** The inverse of `readObserved`. Labels are printed without quotes. */
export function printObserved(variable: Variable, value: Observed | undefined): string {
  if (value === null || value === undefined) return getTermNames(variable).find('?') === undefined ? '?' : '';
  if (variable.scale !== 'numeric' && typeof value === 'number')
    return variable.terms[Math.round(value)].name;
  return printObservedValue(variable, value);
}
