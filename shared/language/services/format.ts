// The formatter changes only whitespace and the spelling of keywords, symbols and quotes, so semantics are
// preserved.
import { SHAPES } from '../../fuzzy/shapes';
import { detectLineEnding } from '../lines';
import { fitsLineWidth } from '../print/values';
import { ProblemList } from '../problem-list';
import { extractTriviaComments, tokeniseText } from '../syntax/lexer';
import { parseStatements } from '../syntax/parse';
import { quoteString } from '../syntax/quotes';
import type { Statement, Token } from '../syntax/tree';

const CLAUSE_INDENT = '  ';
const CONTINUATION_INDENT = '    ';
/** Keywords that always start a line, and all keywords that get `CLAUSE_INDENT` when they start one. */
const LINE_START_KEYWORDS = new Set(['terms', 'because', 'confidence', 'node']);
const CLAUSE_KEYWORDS = new Set([...LINE_START_KEYWORDS, 'if', 'then', 'given', 'unit', 'required']);
const BREAK_BEFORE_KEYS = new Set(['and', 'or', 'then', 'with', 'priority', '+', '-']);

/** A token with its normalised text and layout. */
interface FormattedToken {
  text: string;
  /** The keyword or symbol, or '' for any other token. */
  key: string;
  /** The whitespace and comments that precede the token in the source. */
  leadingTrivia: string;
  /** The whitespace to emit before the token if it doesn't start a line. */
  separator: string;
  /** Defined if the token must start a line. */
  indent?: string;
  canBreakBefore: boolean;
}

function normaliseTokenText(source: string, token: Token, key: string): string {
  const lexeme = source.slice(token.start, token.end);
  const hasNonstandardQuotes = token.kind === 'quoted' && !(lexeme.startsWith('"') && lexeme.endsWith('"'));
  return hasNonstandardQuotes ? quoteString(token.text) : key || lexeme;
}

/**
 * Returns, by token offset, the indent of each statement and term, and the padding that aligns the terms'
 * equals signs.
 */
function computeIndentation(
  source: string,
  statements: Statement[],
): { indents: Map<number, string>; padding: Map<number, string> } {
  const indents = new Map<number, string>();
  const padding = new Map<number, string>();
  for (const node of statements) {
    indents.set(node.start, node.kind === 'expect' ? CLAUSE_INDENT : '');
    if (node.kind !== 'variable') continue;
    const names = node.terms.flatMap(({ name, shape }) =>
      shape ? [{ name, width: normaliseTokenText(source, name, '').length }] : [],
    );
    const maxWidth = names.reduce((max, { width }) => Math.max(max, width), 0);
    for (const { name, width } of names) {
      indents.set(name.start, CLAUSE_INDENT);
      padding.set(name.start, ' '.repeat(maxWidth - width + 1));
    }
  }
  return { indents, padding };
}

function createFormattedTokens(
  source: string,
  statements: Statement[],
  keywordOffsets: Set<number>,
): FormattedToken[] {
  const { indents, padding } = computeIndentation(source, statements);
  const tokens = tokeniseText(source);
  const keys = tokens.map(({ kind, start, key }) =>
    kind === 'symbol' || keywordOffsets.has(start) ? key : '',
  );
  const isUnarySign = (index: number): boolean =>
    (keys[index] === '-' || keys[index] === '+') && keys[index - 1] !== '';
  let isInArguments = false;
  return tokens.map((token, index) => {
    const key = keys[index];
    const previousKey = keys[index - 1] ?? '';
    const opensArguments = key === '(' && (Object.hasOwn(SHAPES, previousKey) || previousKey === 'weights');
    const omitsSpace =
      key === ',' ||
      key === ')' ||
      key === ':' ||
      previousKey === '(' ||
      opensArguments ||
      isUnarySign(index - 1);
    isInArguments = opensArguments || (isInArguments && key !== ')');
    return {
      text: normaliseTokenText(source, token, key),
      key,
      leadingTrivia: source.slice(tokens[index - 1]?.end, token.start),
      separator: omitsSpace ? '' : (padding.get(tokens[index - 1]?.start) ?? ' '),
      indent: indents.get(token.start) ?? (LINE_START_KEYWORDS.has(key) ? CLAUSE_INDENT : undefined),
      canBreakBefore:
        (previousKey === ',' && !isInArguments) || (BREAK_BEFORE_KEYS.has(key) && !isUnarySign(index)),
    };
  });
}

function mustStartLine({ indent, leadingTrivia }: FormattedToken): boolean {
  return indent !== undefined || /[\r\n]/.test(leadingTrivia);
}

/**
 * Returns the text from `startIndex` that must fit on one line: up to the next break point or, for `then`,
 * all consequents.
 */
function getUnbreakableText(tokens: FormattedToken[], startIndex: number): string {
  let text = tokens[startIndex].separator + tokens[startIndex].text;
  for (
    let index = startIndex + 1;
    index < tokens.length && !mustStartLine(tokens[index]) && fitsLineWidth(text);
    index++
  ) {
    if (tokens[index].canBreakBefore && tokens[startIndex].key !== 'then') break;
    text += tokens[index].separator + tokens[index].text;
  }
  return text;
}

/** Appends the comments in `trivia` to `lines`, and collapses each run of blank lines to one. */
function appendTrivia(lines: string[], trivia: string, indent: string): void {
  const triviaLines = trivia.split(/\r\n?|\n/);
  const continuesLine = lines.length > 0;
  triviaLines.forEach((triviaLine, index) => {
    const comment = extractTriviaComments(triviaLine).at(0)?.trimEnd();
    if (index === 0 && continuesLine) {
      if (comment) lines[lines.length - 1] += ' '.repeat(Math.max(1, triviaLine.indexOf('#'))) + comment;
    } else if (comment) lines.push((triviaLine.startsWith('#') ? '' : indent || CLAUSE_INDENT) + comment);
    else if (index < triviaLines.length - 1 && lines.at(-1)) lines.push('');
  });
}

/**
 * Formats `source`, preserving its line breaks and wrapping long lines. Returns undefined on a syntax error.
 */
export function formatDocument(source: string): string | undefined {
  const problems = new ProblemList(source);
  const keywordOffsets = new Set<number>();
  const statements = parseStatements(problems, { onKeyword: ({ start }) => keywordOffsets.add(start) });
  if (problems.hasErrors) return undefined;
  const tokens = createFormattedTokens(source, statements, keywordOffsets);
  const lines: string[] = [];
  tokens.forEach((token, index) => {
    const line = lines[lines.length - 1];
    const followsWrappedCondition = token.key === 'then' && line.startsWith(CONTINUATION_INDENT);
    if (
      mustStartLine(token) ||
      followsWrappedCondition ||
      (token.canBreakBefore && !fitsLineWidth(line + getUnbreakableText(tokens, index)))
    ) {
      const indent = token.indent ?? (CLAUSE_KEYWORDS.has(token.key) ? CLAUSE_INDENT : CONTINUATION_INDENT);
      appendTrivia(lines, token.leadingTrivia, indent);
      lines.push(indent + token.text);
    } else lines[lines.length - 1] += token.separator + token.text;
  });
  appendTrivia(lines, source.slice(statements.at(-1)?.end), '');
  if (lines.at(-1) !== '') lines.push('');
  return lines.join(detectLineEnding(source));
}
