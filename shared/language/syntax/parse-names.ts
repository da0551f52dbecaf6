import { RESERVED_WORDS } from '../names';
import { createReplacementFix, quoteExcerpt } from '../problem-list';
import { isNameToken, STATEMENT_KEYWORDS, type Parser, type CompletionSlot } from './parser';
import { quoteString } from './quotes';
import type { Token } from './tree';

const MAX_NAME_TOKENS = 12;

/** A grammar position at which a name is expected. `description` and `example` are used in error messages. */
export interface NameContext {
  description: string;
  example: string;
  slot: CompletionSlot['kind'];
  /** The keywords and symbols that may follow the name. */
  followSet: ReadonlySet<string>;
  /** True if the name may be the statement's last token. */
  canEndStatement?: boolean;
  /** True if the name is a list item, so adjacent words may indicate missing commas. */
  isListItem?: boolean;
}

export function createKeySet(spaceSeparatedKeys: string): ReadonlySet<string> {
  return new Set(spaceSeparatedKeys.split(' '));
}

function isNameTerminator(token: Token, nameContext: NameContext): boolean {
  if (nameContext.followSet.has(token.key)) return true;
  return (
    nameContext.canEndStatement === true &&
    (token.kind === 'end' || token.startsLine || STATEMENT_KEYWORDS.has(token.key))
  );
}

/**
 * Returns the token count of an unquoted name such as `Heart rate` or `pH (soil)` at the current token, or 0
 * if none.
 */
export function countNameTokens(parser: Parser, nameContext: NameContext): number {
  const isDeclaration = nameContext.slot === 'new';
  let bracketDepth = 0;
  for (let tokenCount = 0; tokenCount <= MAX_NAME_TOKENS; tokenCount++) {
    const token = parser.peek(tokenCount);
    if (tokenCount > 0 && bracketDepth === 0 && isNameTerminator(token, nameContext)) return tokenCount;
    if (tokenCount > 0 && token.startsLine) return 0;
    if (token.kind === 'word') {
      if (RESERVED_WORDS.has(token.key) && !isDeclaration) return 0;
    } else if (tokenCount > 0 && token.key === '(') bracketDepth++;
    else if (bracketDepth > 0 && token.key === ')') bracketDepth--;
    else if (!(token.kind === 'number' || isNamePunctuation(token, tokenCount === 0))) return 0;
  }
  return 0;
}

/** True for punctuation that commonly occurs in names, as opposed to a terminating full stop or semicolon. */
function isNamePunctuation({ kind, key, text }: Token, isFirstToken: boolean): boolean {
  if (kind === 'invalid') return !/[;&|\p{C}]/u.test(text) && !(isFirstToken && text === '.');
  return key === '-' || key === '+' || (!isFirstToken && (key === '/' || key === '?'));
}

/**
 * True if the tokens end in a full stop, or in a misspelt keyword and its number, as in `is Little wiht 0.5`.
 */
function hasNonNameSuffix(
  parser: Parser,
  tokenCount: number,
  { canEndStatement, slot }: NameContext,
): boolean {
  const { kind, text } = parser.peek(tokenCount - 1);
  return tokenCount === 2
    ? text === '.'
    : tokenCount > 2 && kind === 'number' && canEndStatement === true && slot !== 'new';
}

/** Reports a name that needs quotes, and recovers by merging its tokens into one quoted token. */
function mergeNameTokens(parser: Parser, tokenCount: number, nameContext: NameContext): Token {
  const tokens = Array.from({ length: tokenCount }, () => parser.consume());
  const span = parser.getSpanFrom(tokens[0].start);
  const text = parser.getText(span);
  const fixes = [createReplacementFix(span, quoteString(text), 'Put the name in quotes')];
  const hasOnlyWords = tokens.every(({ kind }) => kind === 'word' || kind === 'number');
  let message = `A name with ${hasOnlyWords ? 'spaces' : 'signs'} in it needs quotes: ${quoteString(text)}.`;
  if (tokenCount === 1 && hasOnlyWords) {
    message = `${quoteExcerpt(text)} is a word of the language. To use it as a name, put it in quotes: ${quoteString(text)}.`;
  } else if (nameContext.isListItem && tokens.every(isNameToken)) {
    message += ' If these are several names, put commas between them.';
    fixes.push(
      createReplacementFix(
        span,
        tokens.map((token) => token.text).join(', '),
        'Put commas between the names',
      ),
    );
  }
  parser.problems.addError(span, 'needs-quotes', message, ...fixes);
  return { ...tokens[0], ...span, kind: 'quoted', text, key: '' };
}

/** Parses a name. `owner` is the variable or setting that it belongs to, for completion. */
export function parseName(parser: Parser, nameContext: NameContext, owner?: Token): Token {
  const { token } = parser;
  if (token.kind === 'end') parser.notifyExpected({ kind: nameContext.slot, owner });
  if (parser.isAtNewStatement() && !nameContext.followSet.has(parser.peek().key))
    parser.failExpected(nameContext.description, nameContext.example);
  const next = parser.peek();
  if (!isNameToken(token) || !isNameTerminator(next, nameContext)) {
    const tokenCount = countNameTokens(parser, nameContext);
    if (tokenCount > 0 && !hasNonNameSuffix(parser, tokenCount, nameContext))
      return mergeNameTokens(parser, tokenCount, nameContext);
    if (!isNameToken(token)) parser.failExpected(nameContext.description, nameContext.example);
  }
  if (token.kind === 'quoted' && token.text.trim() === '') {
    parser.fail(token, 'empty-name', 'This name is empty. Write something between the quotes.');
  }
  return parser.consume();
}

export function parseNames(parser: Parser, nameContext: NameContext, onName: (name: Token) => void): void {
  do onName(parseName(parser, nameContext));
  while (parser.accept(','));
}

/**
 * Parses a string such as a title. One word needs no quotes; several are reported and consumed up to the end
 * of the line or a key in `followSet`.
 */
export function parseText(parser: Parser, example: string, followSet: ReadonlySet<string>): Token {
  const { token } = parser;
  if (token.kind === 'quoted') return parser.consume();
  if (token.kind === 'unterminated' || token.startsLine || parser.isAtEnd)
    parser.failExpected('text in quotes', example);
  do parser.consume();
  while (!parser.isAtEnd && !parser.token.startsLine && !followSet.has(parser.token.key));
  if (parser.previous === token && token.kind === 'word') return token;
  const span = parser.getSpanFrom(token.start);
  const text = parser.getText(span);
  const fix = createReplacementFix(span, quoteString(text), 'Put the text in quotes');
  parser.problems.addError(span, 'needs-quotes', `This text needs quotes around it, as in: ${example}`, fix);
  return { ...token, ...span, text };
}
