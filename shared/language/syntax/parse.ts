import { formatLimitMessage, STATEMENT_LIMITS } from '../limits';
import { findLineEnd } from '../lines';
import { suggestName } from '../names';
import { createReplacementFix, quoteExcerpt, type ProblemList } from '../problem-list';
import { parseCase, parseExpect } from './parse-case';
import { createKeySet, parseText } from './parse-names';
import { parseNetwork } from './parse-network';
import { parseConsequents, parseRule } from './parse-rule';
import { parseSetting } from './parse-setting';
import { parseVariable } from './parse-variable';
import { Parser, STATEMENT_KEYWORDS, type ParseListener } from './parser';
import type { Statement } from './tree';

const STATEMENT_PARSERS = new Map<string, (parser: Parser, start: number) => Statement>([
  ['rule', parseRule],
  ['if', parseRule],
  ['input', (parser, start) => parseVariable(parser, start, 'input')],
  ['output', (parser, start) => parseVariable(parser, start, 'output')],
  ['case', parseCase],
  ['expect', parseExpect],
  ['set', parseSetting],
  ['network', parseNetwork],
  [
    'otherwise',
    (parser, start) => {
      const consequents = parseConsequents(parser);
      return { kind: 'otherwise', ...parser.getSpanFrom(start), consequents };
    },
  ],
  [
    'title',
    (parser, start) => {
      const { text } = parseText(parser, 'title "Irrigation"', createKeySet(''));
      return { kind: 'title', ...parser.getSpanFrom(start), text };
    },
  ],
]);
const STATEMENT_KEYS = [...STATEMENT_PARSERS.keys()];

/** The keywords that can continue each statement kind: spelling suggestions for an unexpected word. */
const CONTINUATION_KEYWORDS: Partial<Record<Statement['kind'], string[]>> = {
  variable: ['terms', 'unit', 'required'],
  rule: ['with', 'priority', 'because', 'and'],
  case: ['given'],
  expect: ['within'],
  network: ['node'],
};

/** Maps words from English and from other rule languages to the equivalent keyword. */
const SYNONYMS = new Map(
  Object.entries({ else: 'otherwise', default: 'otherwise', when: 'if', weight: 'with' }),
);

/** Reports a token that can't start a statement, with the most specific message and fix available. */
function failOnUnexpectedToken(parser: Parser, previousStatement: Statement | undefined): never {
  const { token } = parser;
  const excerpt = quoteExcerpt(token.text);
  const restOfLine = parser.getText({
    start: token.start,
    end: findLineEnd(parser.problems.text, token.start),
  });
  const foreignCommentMarker = /^(\/\/+|\/\*|--+|%+)/.exec(restOfLine)?.[0];
  if (foreignCommentMarker) {
    const span = { start: token.start, end: token.start + foreignCommentMarker.length };
    parser.fail(
      span,
      'comment',
      `A comment starts with #, not ${quoteExcerpt(foreignCommentMarker)}.`,
      createReplacementFix(span, '#'),
    );
  }
  if (/^[.;,)]$/.test(token.text) && token.kind !== 'quoted') {
    parser.fail(
      token,
      'unexpected',
      `This ${excerpt} isn't needed. Remove it.`,
      createReplacementFix(token, '', `Remove ${excerpt}`),
    );
  }
  if (token.kind === 'word' && parser.peek().key === '=' && parser.peek(3).key === '(') {
    parser.fail(token, 'unexpected', `The term ${excerpt} belongs to no input or output. Move it under one.`);
  }
  const continuations = (previousStatement && CONTINUATION_KEYWORDS[previousStatement.kind]) ?? [];
  const suggestion =
    token.kind === 'word' &&
    (SYNONYMS.get(token.key) ?? suggestName(token.text, [...continuations, ...STATEMENT_KEYS]));
  if (suggestion && suggestion !== token.key) {
    parser.fail(
      token,
      'unexpected',
      `${excerpt} has no meaning here. Did you mean “${suggestion}”?`,
      createReplacementFix(token, suggestion),
    );
  }
  if (token.kind === 'unterminated' || token.kind === 'invalid')
    parser.failExpected('a statement', 'input Heat from 0 to 45');
  const advice = token.startsLine
    ? 'A statement starts with input, output, rule, if, otherwise, case, expect, set or title, and a note with #.'
    : 'The statement before it is complete. Remove it, or join it on with “and” or a comma.';
  parser.fail(token, 'unexpected', `${excerpt} has no meaning here. ${advice}`);
}

function isRecoveryPoint(parser: Parser): boolean {
  return STATEMENT_KEYWORDS.has(parser.token.key) && !['is', '=', ','].includes(parser.peek().key);
}

/**
 * Counts `statement` in `counts`. Reports an error and returns true if the limit for its kind is exceeded.
 */
function exceedsStatementLimit(
  statement: Statement,
  counts: Map<string, number>,
  problems: ProblemList,
): boolean {
  const limit = STATEMENT_LIMITS.get(statement.kind);
  const count = (counts.get(statement.kind) ?? 0) + 1;
  counts.set(statement.kind, count);
  if (!limit || count <= limit.maxCount) return false;
  problems.addError(statement, 'limit', formatLimitMessage(limit.maxCount, limit.noun));
  return true;
}

/**
 * Parses `problems.text`. An invalid statement is reported once and skipped. Returns [] if a statement limit
 * is exceeded.
 */
export function parseStatements(problems: ProblemList, listener?: ParseListener): Statement[] {
  const parser = new Parser(problems, listener);
  const statements: Statement[] = [];
  const parseStatement = (): Statement => {
    const { start } = parser.token;
    const parseRest = STATEMENT_PARSERS.get(parser.acceptAny(STATEMENT_KEYS) ?? '');
    return parseRest ? parseRest(parser, start) : failOnUnexpectedToken(parser, statements.at(-1));
  };
  const counts = new Map<string, number>();
  while (!parser.isAtEnd && !problems.isFull) {
    const { start } = parser.token;
    const statement = parser.tryParse(parseStatement);
    if (!statement) parser.recover(start, isRecoveryPoint);
    statements.push(statement ?? { kind: 'invalid', ...parser.getSpanFrom(start) });
    if (statement && exceedsStatementLimit(statement, counts, problems)) return [];
  }
  const lastStatement = statements.at(-1);
  const isUnfinished =
    lastStatement?.kind === 'invalid' || (lastStatement?.kind === 'variable' && lastStatement.hasSyntaxError);
  if (!isUnfinished) parser.acceptAny(STATEMENT_KEYS);
  return statements;
}
