import {
  createKeySet,
  parseName,
  parseNames,
  parseText,
  countNameTokens,
  type NameContext,
} from './parse-names';
import { parseNumberLiteral, parseShape } from './parse-values';
import { isNameToken, STATEMENT_KEYWORDS, type Parser } from './parser';
import type { TermNode, VariableNode } from './tree';

const HEADER_EXAMPLE = 'input Heat from 0 to 45';
const TERM_EXAMPLE = 'Hot = triangle(25, 35, 45)';
const NAME: NameContext = {
  description: 'a name',
  example: HEADER_EXAMPLE,
  slot: 'new',
  followSet: createKeySet('from one ordered'),
};
const TERM: NameContext = {
  description: "a term's name",
  example: TERM_EXAMPLE,
  slot: 'new',
  followSet: createKeySet('='),
};
const LABEL: NameContext = {
  description: 'a label',
  example: 'input Soil one of Clay, Loam, "Coarse sand"',
  slot: 'new',
  followSet: createKeySet(', unit required terms'),
  canEndStatement: true,
  isListItem: true,
};
const EVEN_TERM: NameContext = { ...LABEL, description: TERM.description, example: 'terms Cool, Mild, Hot' };
const UNIT_FOLLOW_SET = new Set([...STATEMENT_KEYWORDS, 'required', 'terms']);
const CLAUSE_KEYWORDS = ['terms', 'unit', 'required'] as const;

function parseTermNames(parser: Parser, node: VariableNode, nameContext: NameContext): TermNode[] {
  const firstIndex = node.terms.length;
  parseNames(parser, nameContext, (name) => node.terms.push({ start: name.start, end: name.end, name }));
  return node.terms.slice(firstIndex);
}

function parseScale(parser: Parser, node: VariableNode): boolean {
  const { start } = parser.token;
  const word = parser.acceptAny(['from', 'one', 'ordered']);
  if (word === 'from') {
    node.scale = 'numeric';
    const min = parseNumberLiteral(parser, HEADER_EXAMPLE).value;
    parser.expect('to', HEADER_EXAMPLE);
    const max = parseNumberLiteral(parser, HEADER_EXAMPLE).value;
    node.range = { ...parser.getSpanFrom(start), min, max };
  } else if (word) {
    if (word === 'one') parser.expect('of', LABEL.example);
    node.scale = word === 'one' ? 'nominal' : 'ordered';
    parseTermNames(parser, node, LABEL);
  } else {
    parser.failExpected('“from”, “one of” or “ordered”', HEADER_EXAMPLE, ['from', 'one of', 'ordered']);
  }
  return true;
}

function isAtTerm(parser: Parser): boolean {
  const { token } = parser;
  if (parser.peek().key === '=') return token.kind === 'word' || isNameToken(token);
  if (STATEMENT_KEYWORDS.has(token.key) || CLAUSE_KEYWORDS.some((word) => word === token.key)) return false;
  const tokenCount = countNameTokens(parser, TERM);
  // A shape must follow; otherwise this is more likely a misspelt `set` or `expect`.
  return tokenCount > 0 && parser.peek(tokenCount + 2).key === '(';
}

/** True at a name followed by a shape, with the `=` omitted or mistyped. */
function isAtTermWithoutEquals(parser: Parser): boolean {
  if (!isNameToken(parser.token) || STATEMENT_KEYWORDS.has(parser.token.key)) return false;
  const { key, kind } = parser.peek();
  return key === ':' || key === 'is'
    ? parser.peek(3).key === '('
    : kind === 'word' && parser.peek(2).key === '(';
}

function parseTerm(parser: Parser, node: VariableNode): void {
  const name = isAtTerm(parser) ? parseName(parser, TERM) : parser.consume();
  const term: TermNode = { start: name.start, end: name.end, name };
  node.terms.push(term);
  parser.expect('=', TERM_EXAMPLE);
  term.shape = parseShape(parser);
  term.end = term.shape.end;
}

/** Parses a term, `terms`, `unit` or `required`. Returns false if none follows. */
function parseVariableClause(parser: Parser, node: VariableNode): boolean {
  const { token } = parser;
  const word = isAtTerm(parser) ? undefined : parser.acceptAny(CLAUSE_KEYWORDS);
  if (word && node[word === 'terms' ? 'evenTerms' : word]) {
    parser.fail(token, 'duplicate', `${node.name.text} already has “${word}”. Keep only one.`);
  }
  if (word === 'required') node.required = token;
  else if (word === 'unit') node.unit = parseText(parser, 'unit "°C"', UNIT_FOLLOW_SET);
  else if (word === 'terms') {
    const members = parseTermNames(parser, node, EVEN_TERM);
    node.evenTerms = { ...parser.getSpanFrom(token.start), members };
  } else if (isAtTerm(parser) || isAtTermWithoutEquals(parser)) parseTerm(parser, node);
  else return false;
  return true;
}

function isRecoveryPoint(parser: Parser): boolean {
  return STATEMENT_KEYWORDS.has(parser.token.key) || parser.token.key === 'terms' || isAtTerm(parser);
}

/**
 * Parses a variable, recovering from errors in its clauses so that rules that use it produce no cascading
 * errors.
 */
export function parseVariable(parser: Parser, start: number, role: VariableNode['role']): VariableNode {
  const name = parseName(parser, NAME);
  const node: VariableNode = {
    kind: 'variable',
    start,
    end: name.end,
    role,
    name,
    terms: [],
    hasSyntaxError: false,
  };
  let clauseResult = parser.tryParse(() => parseScale(parser, node));
  for (let clauseStart = start; clauseResult !== false;) {
    if (clauseResult === undefined) {
      node.hasSyntaxError = true;
      parser.recover(clauseStart, isRecoveryPoint);
      if (parser.isAtEnd) break;
    }
    clauseStart = parser.token.start;
    clauseResult = parser.tryParse(() => parseVariableClause(parser, node));
  }
  node.end = parser.previous.end;
  return node;
}
