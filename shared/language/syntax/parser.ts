import type { Fix } from '../../problem';
import { RESERVED_WORDS, suggestName } from '../names';
import { createReplacementFix, quoteExcerpt, type ProblemList } from '../problem-list';
import { Lexer } from './lexer';
import type { Span, Token } from './tree';

export const STATEMENT_KEYWORDS: ReadonlySet<string> = new Set(
  'title input output rule if otherwise case expect set network'.split(' '),
);

/** The keywords that can directly follow a name, other than reserved words and statement keywords. */
const KEYWORDS_AFTER_NAME = new Set(
  'with priority because confidence within unit required from one ordered rises falls terms bias given'.split(
    ' ',
  ),
);

/**
 * The kind of name or value that the grammar expects. `owner` is the variable or setting that it belongs to.
 */
export interface CompletionSlot {
  kind:
    'new' | 'variable' | 'input' | 'output' | 'term' | 'value' | 'shape' | 'status' | 'setting' | 'choice';
  owner?: Token;
}

/** Parser callbacks for the editor services. */
export interface ParseListener {
  onKeyword?(token: Token): void;
  /** Called for each keyword or slot that would be valid at the end of the text. */
  onExpectedAtEnd?(expected: string | CompletionSlot): void;
}

/**
 * Thrown to abort a statement after its error is reported. A singleton, because capturing a stack trace is
 * expensive.
 */
const PARSE_ABORTED = new Error('Parsing was aborted outside Parser.tryParse.');

export function isNameToken(token: Token): boolean {
  return token.kind === 'word'
    ? !RESERVED_WORDS.has(token.key)
    : token.kind === 'quoted' || token.kind === 'number';
}

/** A token cursor with error reporting and recovery. The grammar is in `parse-*.ts`. */
export class Parser {
  token: Token;
  previous: Token;
  private readonly lexer: Lexer;
  private readonly lookahead: Token[] = [];

  constructor(
    readonly problems: ProblemList,
    private readonly listener: ParseListener = {},
  ) {
    this.lexer = new Lexer(problems.text);
    this.previous = this.token = this.lexer.nextToken();
  }

  get isAtEnd(): boolean {
    return this.token.kind === 'end';
  }

  peek(distance = 1): Token {
    while (this.lookahead.length < distance) this.lookahead.push(this.lexer.nextToken());
    return distance === 0 ? this.token : this.lookahead[distance - 1];
  }

  consume(): Token {
    this.previous = this.token;
    this.token = (this.lookahead.length > 0 && this.lookahead.shift()) || this.lexer.nextToken();
    return this.previous;
  }

  /** Consumes the current token and returns true if it is the keyword or symbol `key`. */
  accept(key: string): boolean {
    if (this.token.key !== key) {
      this.notifyExpected(key);
      return false;
    }
    this.listener.onKeyword?.(this.token);
    this.consume();
    return true;
  }

  acceptAny<Key extends string>(keys: readonly Key[]): Key | undefined {
    for (const key of keys) if (this.accept(key)) return key;
    return undefined;
  }

  expect(key: string, example: string): void {
    if (!this.accept(key)) this.failExpected(`“${key}”`, example, [key]);
  }

  /** At the end of the text, notifies the listener that `expected` would be valid there. */
  notifyExpected(expected: string | CompletionSlot): void {
    if (this.token.kind === 'end') this.listener.onExpectedAtEnd?.(expected);
  }

  /** Returns the span from `start` to the end of the last consumed token. */
  getSpanFrom(start: number): Span {
    return { start, end: this.previous.end };
  }

  getText({ start, end }: Span): string {
    return this.problems.text.slice(start, end);
  }

  /**
   * True if the current token starts a line and can only begin a statement. Line breaks are insignificant in
   * valid text, but this check stops an incomplete statement from consuming the next one.
   */
  isAtNewStatement(): boolean {
    const { key, startsLine } = this.token;
    if (!startsLine || !STATEMENT_KEYWORDS.has(key)) return false;
    const next = this.peek();
    if (key === 'if' || next.key === ':') return true;
    return (
      !next.startsLine &&
      isNameToken(next) &&
      !KEYWORDS_AFTER_NAME.has(next.key) &&
      !STATEMENT_KEYWORDS.has(next.key)
    );
  }

  /** Reports an error and aborts to the enclosing `tryParse`. */
  fail(span: Span, code: string, message: string, ...fixes: Fix[]): never {
    this.problems.addError(span, code, message, ...fixes);
    throw PARSE_ABORTED;
  }

  /** Fails with "Expected `description`". `keywords` are the spelling suggestions for the current token. */
  failExpected(description: string, example: string, keywords: readonly string[] = []): never {
    const { token, previous } = this;
    if (token.kind === 'unterminated') {
      const closeQuoteFix = createReplacementFix(
        { start: token.end, end: token.end },
        '"',
        'Close the quotes',
      );
      this.fail(
        token,
        'unclosed-quote',
        'These quotes are never closed. End the text with " on the same line.',
        closeQuoteFix,
      );
    }
    const isAtNewTerm = token.startsLine && this.peek().key === '=';
    if (token !== previous && (this.isAtEnd || isAtNewTerm || this.isAtNewStatement())) {
      this.fail(
        previous,
        'unfinished',
        `Expected ${description} after ${quoteExcerpt(this.getText(previous))}, as in: ${example}`,
      );
    }
    const messagePrefix = `Expected ${description}, but found ${describeToken(token)}.`;
    const suggestion = token.kind === 'word' && !this.problems.isFull && suggestName(token.text, keywords);
    if (suggestion)
      this.fail(
        token,
        'unexpected',
        `${messagePrefix} Did you mean “${suggestion}”?`,
        createReplacementFix(token, suggestion),
      );
    this.fail(token, 'unexpected', `${messagePrefix} Write it as in: ${example}`);
  }

  /** Returns the result of `parse`, or undefined if it reported an error and aborted. */
  tryParse<Result>(parse: (parser: Parser) => Result): Result | undefined {
    try {
      return parse(this);
    } catch (error) {
      if (error !== PARSE_ABORTED) throw error;
      return undefined;
    }
  }

  /**
   * Skips the rest of an invalid construct that began at `start`, up to a line start that satisfies
   * `isRecoveryPoint`.
   */
  recover(start: number, isRecoveryPoint: (parser: Parser) => boolean): void {
    if (this.token.start === start) this.consume();
    while (!this.isAtEnd && !(this.token.startsLine && isRecoveryPoint(this))) this.consume();
  }
}

function describeToken({ kind, text }: Token): string {
  if (kind === 'end') return 'nothing';
  if (kind === 'invalid' && /\p{C}/u.test(text)) {
    return `an invisible character (U+${text.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')})`;
  }
  return kind === 'quoted' ? `the quoted text ${quoteExcerpt(text)}` : quoteExcerpt(text);
}
