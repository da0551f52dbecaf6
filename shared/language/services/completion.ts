// Code completion: parses the statement up to the cursor and collects what the parser would accept next.
import { HEDGES } from '../../fuzzy/operators';
import { SHAPES } from '../../fuzzy/shapes';
import { STATUSES, type Variable } from '../../rule-base';
import { findLineEnd, findLineStart } from '../lines';
import { printName, printShape } from '../print/values';
import { ProblemList } from '../problem-list';
import { SETTING_NAMES, findSettingName, SETTINGS } from '../settings';
import { tokeniseText } from '../syntax/lexer';
import { parseStatements } from '../syntax/parse';
import { COMPARISONS } from '../syntax/parse-condition';
import { STATEMENT_KEYWORDS, type CompletionSlot } from '../syntax/parser';
import type { Span, Token } from '../syntax/tree';
import type { AnalysedDocument } from './document';
import { describeVariable } from './hover';
import { KEYWORD_HELP, KEYWORD_PHRASES, SNIPPETS } from './keywords';

export interface CompletionItem {
  kind: 'keyword' | 'snippet' | 'variable' | 'term' | 'shape' | 'setting' | 'choice';
  label: string;
  /** For a snippet or shape, `${1:text}` is a placeholder. */
  text: string;
  detail?: string;
}

/** The suggestions, best first, and the span that they replace. */
export interface CompletionList extends Span {
  suggestions: CompletionItem[];
  /**
   * True if a name must follow, so the list may open automatically. Where a number is valid, Enter could
   * overwrite it.
   */
  autoTrigger: boolean;
}

const COMPARISON_KEYS: ReadonlySet<string> = new Set(COMPARISONS);
const ARITHMETIC_OPERATORS = ['=', '+', '-', '*', '/'];
/** Keywords that only the learners generate. */
const EXCLUDED_KEYWORDS = new Set(['network', 'confidence']);

/** Returns the span of the word or quoted name at `offset`, or undefined inside a comment or a number. */
function findWordSpan(text: string, offset: number): Span | undefined {
  const lineStart = findLineStart(text, offset);
  const line = text.slice(lineStart, findLineEnd(text, offset));
  const column = offset - lineStart;
  const previousToken = tokeniseText(line).findLast(({ start }) => start < column);
  if (line.slice(previousToken?.end, column).includes('#')) return undefined;
  if (!previousToken || previousToken.end < column || previousToken.kind === 'symbol')
    return { start: offset, end: offset };
  if (previousToken.kind === 'number' || previousToken.kind === 'invalid') return undefined;
  return {
    start: lineStart + previousToken.start,
    end: previousToken.kind === 'unterminated' ? offset : lineStart + previousToken.end,
  };
}

function findVariable({ symbols }: AnalysedDocument, name: Token | undefined): Variable | undefined {
  return symbols.ruleBase.variables[(name && symbols.variableNames.find(name.text)) ?? -1];
}

function suggestChoices(words: readonly string[]): CompletionItem[] {
  return words.map((word) => ({ kind: 'choice', label: word, text: word }));
}

function suggestVariables(
  { symbols }: AnalysedDocument,
  { kind, owner }: CompletionSlot,
  previousKey: string,
): CompletionItem[] {
  const setting = owner && findSettingName(owner.key);
  const role = setting ? SETTINGS[setting].targetRole : kind;
  return symbols.ruleBase.variables
    .filter((variable) => role === 'variable' || variable.role === role)
    .filter(({ scale }) =>
      setting === 'match' ? scale === 'numeric' : previousKey !== 'with' || scale !== 'nominal',
    )
    .toSorted((a, b) => a.role.localeCompare(b.role))
    .map((variable) => ({
      kind: 'variable',
      label: variable.name,
      text: printName(variable.name),
      detail: describeVariable(variable),
    }));
}

function suggestTerms(variable: Variable | undefined): CompletionItem[] {
  return (variable?.terms ?? []).map(({ name, shape }) => ({
    kind: 'term',
    label: name,
    text: printName(name),
    detail: variable?.scale === 'numeric' ? printShape(shape) : undefined,
  }));
}

function suggestShapes(): CompletionItem[] {
  return Object.entries(SHAPES)
    .filter(([kind]) => kind !== 'number')
    .map(([kind, { parameters, description }]) => {
      const placeholders =
        kind === 'points'
          ? ['(${1:0}, ${2:0}), (${3:1}, ${4:1})']
          : parameters.map((name, index) => `\${${index + 1}:${name}}`);
      return { kind: 'shape', label: kind, text: `${kind}(${placeholders.join(', ')})`, detail: description };
    });
}

function suggestForSlot(
  document: AnalysedDocument,
  slot: CompletionSlot,
  previousKey: string,
): CompletionItem[] {
  switch (slot.kind) {
    case 'new':
      return [];
    case 'term':
    case 'value': {
      const variable = findVariable(document, slot.owner);
      return COMPARISON_KEYS.has(previousKey) && variable?.scale !== 'ordered' ? [] : suggestTerms(variable);
    }
    case 'shape':
      return suggestShapes();
    case 'status':
      return suggestChoices(STATUSES);
    case 'setting':
      return SETTING_NAMES.map((name) => ({
        kind: 'setting',
        label: name,
        text: name,
        detail: SETTINGS[name].description,
      }));
    case 'choice': {
      const name = findSettingName(slot.owner?.key ?? '');
      return name ? suggestChoices(SETTINGS[name].choices ?? (SETTINGS[name].noneValue ? ['none'] : [])) : [];
    }
    default:
      return suggestVariables(document, slot, previousKey);
  }
}

/** False for a keyword that the checker would reject for `variable`, and for one that is never suggested. */
function isKeywordApplicable(keyword: string, variable: Variable | undefined): boolean {
  if (keyword === 'at' || COMPARISON_KEYS.has(keyword)) return variable?.scale !== 'nominal';
  if (Object.hasOwn(HEDGES, keyword) || keyword === '=') return variable?.scale === 'numeric';
  return /^[a-z]/.test(keyword) && !EXCLUDED_KEYWORDS.has(keyword);
}

function suggestForKeyword(keyword: string): CompletionItem[] {
  const detail = KEYWORD_HELP.get(keyword);
  return [
    ...(KEYWORD_PHRASES.get(keyword) ?? [keyword]).map((text): CompletionItem => ({
      kind: 'keyword',
      label: text,
      text,
      detail,
    })),
    ...SNIPPETS.filter((snippet) => snippet.keyword === keyword).map(({ label, body }): CompletionItem => ({
      kind: 'snippet',
      label,
      text: body,
      detail,
    })),
  ];
}

function acceptsOnlyNames(
  { kind, owner }: CompletionSlot,
  variable: Variable | undefined,
  previousKey: string,
): boolean {
  if (kind === 'value') return variable?.scale !== 'numeric';
  if (kind === 'choice') return SETTING_NAMES.some((name) => name === owner?.key && SETTINGS[name].choices);
  return kind === 'variable'
    ? !ARITHMETIC_OPERATORS.includes(previousKey)
    : kind !== 'new' && kind !== 'shape';
}

export function getCompletions(document: AnalysedDocument, offset: number): CompletionList {
  const { text, statements } = document;
  const word = findWordSpan(text, offset);
  if (!word) return { start: offset, end: offset, suggestions: [], autoTrigger: false };
  const statementPrefix = text.slice(
    statements.findLast(({ start }) => start < word.start)?.start ?? word.start,
    word.start,
  );
  const keywords = new Set<string>();
  const slots: CompletionSlot[] = [];
  parseStatements(new ProblemList(statementPrefix), {
    onExpectedAtEnd: (expected) =>
      typeof expected === 'string' ? keywords.add(expected) : slots.push(expected),
  });

  const isFirstOnLine = text.slice(findLineStart(text, word.start), word.start).trim() === '';
  if (isFirstOnLine && keywords.size + slots.length === 0)
    for (const keyword of STATEMENT_KEYWORDS) keywords.add(keyword);
  const lastToken = tokeniseText(statementPrefix).at(-1);
  const variable = findVariable(document, slots[0]?.owner ?? lastToken);
  // A consequent can't negate a label.
  if (slots[0]?.kind === 'term' && !keywords.has('unknown') && variable?.scale !== 'numeric')
    keywords.delete('not');
  // Statement keywords are suggested only at the start of a line, except for the `if` that follows a rule's
  // name.
  const isAllowedAtCursor = (keyword: string): boolean =>
    isFirstOnLine || !STATEMENT_KEYWORDS.has(keyword) || !keywords.has('rule');
  const suggestions = [
    ...slots.flatMap((slot) => suggestForSlot(document, slot, lastToken?.key ?? '')),
    ...[...keywords]
      .filter((keyword) => isAllowedAtCursor(keyword) && isKeywordApplicable(keyword, variable))
      .flatMap(suggestForKeyword),
  ];
  const autoTrigger =
    suggestions.length > 0 && slots.length > 0 && acceptsOnlyNames(slots[0], variable, lastToken?.key ?? '');
  return { ...word, suggestions, autoTrigger };
}
