import { InputError } from '../../problem';
import { normaliseLineEndings } from '../../text/line-endings';
import { quoteImportedText, parseImportedNumber } from './imported-rule-base';

export interface ImportToken {
  text: string;
  /** `text` in lower case, for keyword matching. */
  keyword: string;
  line: number;
  column: number;
}

const NAME_CHARACTER = String.raw`[\p{L}\p{M}\p{N}_]`;
const COMMENT = String.raw`\(\*[^]*?(?:\*\)|$)|/\*[^]*?(?:\*/|$)|(?://|#|(?<![^\n])%)[^\n]*\n?`;
const NUMBER = String.raw`(?:\d+(?:\.(?!\.)\d*)?|\.\d+)(?:[eE][+-]?\d+)?(?!${NAME_CHARACTER})`;

/**
 * `lexemePattern` matches every part of the source. Lexemes that match `skipPattern` (whitespace and
 * comments) yield no token.
 */
interface LexerPatterns {
  lexemePattern: RegExp;
  skipPattern: RegExp;
}

/** For FCL and for formulas. */
export const CODE_PATTERNS: LexerPatterns = {
  lexemePattern: new RegExp(
    String.raw`\s+|${COMMENT}|:=|\.\.|${NUMBER}|${NAME_CHARACTER}+(?:\.${NAME_CHARACTER}+)*|[^]`,
    'gu',
  ),
  skipPattern: /^(?:[\s#]|[(/]\*|\/\/|%[^])/,
};

/** For FLL rules, in which only whitespace and parentheses end a name. */
export const FLL_RULE_PATTERNS: LexerPatterns = { lexemePattern: /\s+|[()]|[^\s()]+/g, skipPattern: /^\s/ };

const MAX_NESTING_DEPTH = 100;

/**
 * Splits `source` into tokens. `firstLine` and `firstColumn` give the 1-based position of `source` in its
 * file.
 */
export function tokeniseImportSource(
  source: string,
  { lexemePattern, skipPattern }: LexerPatterns,
  firstLine = 1,
  firstColumn = 1,
): ImportToken[] {
  const tokens: ImportToken[] = [];
  let line = firstLine;
  let lineStart = 1 - firstColumn;
  let endOffset = 0;
  // The lexemes are contiguous, so their lengths give their offsets.
  for (const text of normaliseLineEndings(source).match(lexemePattern) ?? []) {
    const offset = endOffset;
    endOffset += text.length;
    if (text === ' ') continue;
    if (!skipPattern.test(text)) {
      tokens.push({ text, keyword: text.toLowerCase(), line, column: offset - lineStart + 1 });
      continue;
    }
    if (/^(?:\(\*(?![^]*\*\)$)|\/\*(?![^]*\*\/$))/.test(text)) {
      throw new InputError('This comment is never closed.', line, offset - lineStart + 1);
    }
    for (
      let newlineIndex = text.indexOf('\n');
      newlineIndex >= 0;
      newlineIndex = text.indexOf('\n', newlineIndex + 1)
    ) {
      line++;
      lineStart = offset + newlineIndex + 1;
    }
  }
  return tokens;
}

export function isIdentifierToken(token: ImportToken): boolean {
  return /^[\p{L}\p{N}_]/u.test(token.text);
}

/** A cursor over a token list. Past the last token, it returns a token with empty `text`. */
export class ImportTokenCursor {
  private position = 0;
  private depth = 0;
  private readonly endToken: ImportToken;

  /** `constructName` names the token list in error messages, such as "rule" in "the end of the rule". */
  constructor(
    private readonly tokens: readonly ImportToken[],
    private readonly constructName: string,
    line = 1,
  ) {
    const last = tokens.at(-1);
    this.endToken = {
      text: '',
      keyword: '',
      line: last?.line ?? line,
      column: last ? last.column + last.text.length : 1,
    };
  }

  get isAtEnd(): boolean {
    return this.position >= this.tokens.length;
  }

  peek(lookahead = 0): ImportToken {
    return this.tokens[this.position + lookahead] ?? this.endToken;
  }

  next(): ImportToken {
    return this.tokens[this.position++] ?? this.endToken;
  }

  /** Consumes the next token and returns true if it is one of `keywords`. */
  accept(...keywords: string[]): boolean {
    const isMatch = keywords.includes(this.peek().keyword);
    if (isMatch) this.position++;
    return isMatch;
  }

  expect(keyword: string): void {
    if (!this.accept(keyword)) this.throwExpected(`"${keyword}"`);
  }

  expectEnd(): void {
    if (!this.isAtEnd) this.throwExpected(`the end of the ${this.constructName}`);
  }

  expectName(expected: string): ImportToken {
    return isIdentifierToken(this.peek()) ? this.next() : this.throwExpected(expected);
  }

  expectNumber(): number {
    const sign = this.accept('-') ? -1 : 1;
    this.accept('+');
    const { text, line, column } = this.next();
    return sign * parseImportedNumber(text, line, column);
  }

  /** Consumes and returns the tokens before the first that satisfies `predicate`. */
  consumeUntil(predicate: (token: ImportToken) => boolean): ImportToken[] {
    const start = this.position;
    while (!this.isAtEnd && !predicate(this.peek())) this.position++;
    return this.tokens.slice(start, this.position);
  }

  /** Calls `parse` one nesting level deeper. Throws `InputError` beyond `MAX_NESTING_DEPTH`. */
  parseNested<Result>(parse: () => Result): Result {
    if (++this.depth > MAX_NESTING_DEPTH)
      this.throwError(`This is nested more than ${MAX_NESTING_DEPTH} deep. Simplify it.`);
    const result = parse();
    this.depth--;
    return result;
  }

  throwExpected(expected: string): never {
    const actual = this.isAtEnd
      ? `the end of the ${this.constructName}`
      : quoteImportedText(this.peek().text);
    this.throwError(`Expected ${expected}, but found ${actual}.`);
  }

  throwError(message: string, token = this.peek()): never {
    throw new InputError(message, token.line, token.column);
  }
}
