import { findLineEnd } from '../lines';
import { foldName } from '../names';
import { isOpeningQuote, scanQuotedString } from './quotes';
import type { Token, TokenKind } from './tree';

/** Maps each accepted spelling of a symbol to its canonical spelling. */
const SYMBOLS = new Map<string, string>(
  Object.entries({
    '(': '（',
    ')': '）',
    ',': '， 、 ،',
    ':': '：',
    '=': '＝ ==',
    '<': '＜',
    '>': '＞',
    '<=': '≤ ⩽ ≦ =<',
    '>=': '≥ ⩾ ≧',
    '!=': '≠ <>',
    '+': '＋',
    '-': '− – — ‐ ‑ －',
    '*': '× · ⋅',
    '/': '÷',
    '±': '+- +/-',
    '..': '… ...',
    '?': '？',
  }).flatMap(([symbol, variants]) =>
    [symbol, ...variants.split(' ')].map((lexeme) => [lexeme, symbol] as const),
  ),
);

const INVISIBLE_CHARACTER = /[\s\p{Cf}\u0085]/u;
const WORD_PART = /[\p{L}\p{M}\p{N}_\u200c\u200d]+/uy;
const NUMBER = /(?:\d+(?:\.(?!\.)\d*)?|\.\d+)(?:e[+\-−]?\d+)?/iy;

const MAX_CACHED_WORDS = 100_000;

const [TAB, LINE_FEED, RETURN, SPACE, HASH, DOT, UNDERSCORE] = [9, 10, 13, 32, 35, 46, 95];

function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

function isAsciiLetterOrUnderscore(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === UNDERSCORE;
}

/** Produces a text's tokens one at a time, skipping trivia (whitespace and comments). */
export class Lexer {
  private offset = 0;
  private startsLine = true;
  private lastWordEnd = -1;
  /** A large rule base repeats few distinct words, so each is folded once and its strings are interned. */
  private readonly wordCache = new Map<string, { text: string; key: string }>();

  constructor(private readonly source: string) {}

  nextToken(): Token {
    const { source } = this;
    const start = this.skipTrivia();
    if (start >= source.length) return this.emitToken('end', start, '', '');
    const code = source.charCodeAt(start);
    if (isDigit(code) || (code === DOT && isDigit(source.charCodeAt(start + 1))))
      return this.scanNumber(start);
    const end = this.findWordEnd(start);
    return end > start ? this.scanWord(end) : this.scanPunctuation(start);
  }

  private skipTrivia(): number {
    const { source } = this;
    let offset = this.offset;
    for (; offset < source.length; offset++) {
      const code = source.charCodeAt(offset);
      if (code === SPACE || code === TAB) continue;
      if (code === LINE_FEED || code === RETURN) this.startsLine = true;
      else if (code === HASH) offset = findLineEnd(source, offset) - 1;
      else if ((code > SPACE && code < 127) || !INVISIBLE_CHARACTER.test(source[offset])) break;
    }
    return (this.offset = offset);
  }

  private emitToken(kind: TokenKind, end: number, text: string, key: string): Token {
    const token = { kind, start: this.offset, end, text, key, startsLine: this.startsLine };
    this.offset = end;
    this.startsLine = false;
    return token;
  }

  private findWordEnd(start: number): number {
    const { source } = this;
    for (let offset = start; offset < source.length; offset++) {
      const code = source.charCodeAt(offset);
      if (isAsciiLetterOrUnderscore(code) || isDigit(code)) continue;
      WORD_PART.lastIndex = offset;
      return code > 127 && WORD_PART.test(source) ? WORD_PART.lastIndex : offset;
    }
    return source.length;
  }

  private scanWord(end: number): Token {
    const lexeme = this.source.slice(this.offset, end);
    let word = this.wordCache.get(lexeme);
    if (!word) {
      word = { text: lexeme.normalize('NFC'), key: foldName(lexeme) };
      if (this.wordCache.size < MAX_CACHED_WORDS) this.wordCache.set(lexeme, word);
    }
    this.lastWordEnd = end;
    return this.emitToken('word', end, word.text, word.key);
  }

  private scanNumber(start: number): Token {
    NUMBER.lastIndex = start;
    NUMBER.test(this.source);
    const end = NUMBER.lastIndex;
    const wordEnd = this.findWordEnd(start);
    // A word that starts with digits, such as 2nd or 5G.
    if (wordEnd > end) return this.scanWord(wordEnd);
    return this.emitToken('number', end, this.source.slice(start, end), '');
  }

  private scanPunctuation(start: number): Token {
    const { source } = this;
    const isApostrophe = start === this.lastWordEnd && source[start] === "'";
    if (isOpeningQuote(source[start]) && !isApostrophe) {
      const { text, end, isTerminated } = scanQuotedString(source, start);
      return this.emitToken(isTerminated ? 'quoted' : 'unterminated', end, text, '');
    }
    for (let end = Math.min(start + 3, source.length); end > start; end--) {
      const lexeme = source.slice(start, end);
      const symbol = SYMBOLS.get(lexeme);
      if (symbol) return this.emitToken('symbol', end, lexeme, symbol);
    }
    const character = String.fromCodePoint(source.codePointAt(start) ?? 0);
    return this.emitToken('invalid', start + character.length, character, '');
  }
}

export function tokeniseText(text: string): Token[] {
  const lexer = new Lexer(text);
  const tokens: Token[] = [];
  for (let token = lexer.nextToken(); token.kind !== 'end'; token = lexer.nextToken()) tokens.push(token);
  return tokens;
}

/** Counts tokens without storing them, so that an oversized text is rejected before it uses memory. */
export function exceedsTokenLimit(text: string, maxCount: number): boolean {
  if (text.length <= maxCount) return false;
  const lexer = new Lexer(text);
  for (let count = 0; count <= maxCount; count++) if (lexer.nextToken().kind === 'end') return false;
  return true;
}

/** Returns the comments in `trivia`, the text between two tokens. */
export function extractTriviaComments(trivia: string): string[] {
  return trivia.match(/#[^\r\n]*/g) ?? [];
}

export function extractComments(text: string): string[] {
  if (!text.includes('#')) return [];
  const tokens = tokeniseText(text);
  const ends = [0, ...tokens.map(({ end }) => end)];
  return ends.flatMap((end, index) => extractTriviaComments(text.slice(end, tokens[index]?.start)));
}
