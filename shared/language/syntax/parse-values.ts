import { SHAPES, type Shape, type ShapeKind } from '../../fuzzy/shapes';
import { formatCount, formatList } from '../../text/words';
import { suggestName } from '../names';
import { createReplacementFix, quoteExcerpt } from '../problem-list';
import { parseName, type NameContext } from './parse-names';
import type { Parser } from './parser';
import type { NumberNode, ShapeNode, Span, Token, ValueNode } from './tree';

const SHAPE_EXAMPLE = 'triangle(10, 20, 30)';
const NON_FINITE_WORDS = new Set(['inf', 'infinity', 'nan', '∞']);

export function isAtNumber(parser: Parser): boolean {
  const { token } = parser;
  return (
    token.kind === 'number' || ((token.key === '-' || token.key === '+') && parser.peek().kind === 'number')
  );
}

function failOnNonNumber(parser: Parser, example: string): never {
  const { token } = parser;
  if (NON_FINITE_WORDS.has(token.text.toLowerCase())) {
    parser.fail(
      token,
      'not-finite',
      `${quoteExcerpt(token.text)} can't be used here. Write an ordinary number.`,
    );
  }
  const digits = token.kind === 'word' && /^\d+/.exec(token.text)?.[0];
  if (digits) {
    const message = `${quoteExcerpt(token.text)} isn't a number. Write the number alone, with no unit.`;
    parser.fail(token, 'unexpected', message, createReplacementFix(token, digits));
  }
  parser.failExpected('a number', example);
}

/** Fails on a decimal comma, as in `1,5`. Not called inside lists, where that is two numbers. */
function rejectDecimalComma(parser: Parser, integerPart: Token): void {
  if (parser.token.key !== ',' || parser.token.start !== integerPart.end) return;
  const fraction = parser.peek();
  if (fraction.kind !== 'number' || fraction.start !== parser.token.end) return;
  const span = { start: integerPart.start, end: fraction.end };
  const interpretations = [`${integerPart.text}.${fraction.text}`];
  if (/^\d{3}\b/.test(fraction.text) && integerPart.text !== '0')
    interpretations.push(integerPart.text + fraction.text);
  const message = `A number can't have a comma in it. Write ${formatList(interpretations, 'or')}.`;
  parser.fail(
    span,
    'decimal-comma',
    message,
    ...interpretations.map((interpretation) => createReplacementFix(span, interpretation)),
  );
}

function requireFinite(parser: Parser, span: Span, value: number): number {
  // Adding 0 turns −0 into 0.
  if (Math.abs(value) <= 1e300) return value + 0;
  parser.fail(
    span,
    'not-finite',
    `${quoteExcerpt(parser.getText(span))} is too large to work with. Write a smaller number.`,
  );
}

export function parseNumberLiteral(parser: Parser, example: string, inList = false): NumberNode {
  const { start, key } = parser.token;
  if (key === '-' || key === '+') parser.consume();
  if (parser.token.kind !== 'number') failOnNonNumber(parser, example);
  const digits = parser.consume();
  if (!inList) rejectDecimalComma(parser, digits);
  const { token } = parser;
  if (token.kind === 'invalid' && /[%°]/.test(token.text)) {
    parser.fail(token, 'unexpected', `Write the number alone, with no ${token.text} sign, as in: ${example}`);
  }
  const magnitude = Number(digits.text.replace('−', '-'));
  const span = parser.getSpanFrom(start);
  return { start, end: span.end, value: requireFinite(parser, span, key === '-' ? -magnitude : magnitude) };
}

function parseBracketed<Item>(parser: Parser, example: string, parseItem: () => Item): Item[] {
  const items: Item[] = [];
  parser.expect('(', example);
  do items.push(parseItem());
  while (parser.accept(','));
  if (!parser.accept(')')) parser.failExpected('a comma or “)”', example);
  return items;
}

export function parseNumbers(parser: Parser, example: string): number[] {
  return parseBracketed(parser, example, () => parseNumberLiteral(parser, example, true).value);
}

function parsePoints(parser: Parser): number[] {
  const example = 'points((0, 0), (5, 1), (10, 0))';
  return parseBracketed(parser, example, () => {
    const { start } = parser.token;
    const point = parseNumbers(parser, example);
    if (point.length === 2) return point;
    parser.fail(
      parser.getSpanFrom(start),
      'shape',
      `A point is a value and its membership, as in: ${example}`,
    );
  }).flat();
}

function parseShapeKind(parser: Parser): ShapeKind {
  const { token } = parser;
  const kinds = Object.keys(SHAPES) as ShapeKind[];
  if (parser.isAtEnd) parser.notifyExpected({ kind: 'shape' });
  const kind = kinds.find((candidate) => candidate === token.key);
  if (kind && parser.accept(kind)) return kind;
  if (token.kind !== 'word' || parser.peek().key !== '(')
    parser.failExpected('a shape or a number', SHAPE_EXAMPLE, kinds);
  const suggestion =
    suggestName(token.text, kinds) ?? kinds.find((candidate) => candidate.startsWith(token.key.slice(0, 3)));
  const messagePrefix = `There is no shape called ${quoteExcerpt(token.text)}.`;
  if (suggestion)
    parser.fail(
      token,
      'shape',
      `${messagePrefix} Did you mean ${suggestion}?`,
      createReplacementFix(token, suggestion),
    );
  parser.fail(
    token,
    'shape',
    `${messagePrefix} The usual ones are triangle, trapezoid, interval, gaussian and points.`,
  );
}

function checkParameterCount(parser: Parser, { kind, parameters }: Shape, span: Span): void {
  const names = SHAPES[kind].parameters;
  if (kind === 'points' || parameters.length === names.length) return;
  const sourceText = parser.getText(span);
  const messagePrefix = `${kind} takes ${formatCount(names.length, 'number')} (${names.join(', ')}), but this has ${parameters.length}.`;
  const withDecimalPoints = sourceText.replace(/(\d),(\d)/g, '$1.$2');
  if (withDecimalPoints.split(',').length === names.length) {
    parser.fail(
      span,
      'decimal-comma',
      `${messagePrefix} Write decimals with a point: ${withDecimalPoints}.`,
      createReplacementFix(span, withDecimalPoints),
    );
  }
  const kindForCount = [undefined, undefined, 'interval', 'triangle', 'trapezoid'][parameters.length];
  if (kindForCount && !SHAPES[kind].isSmooth) {
    const fix = createReplacementFix({ start: span.start, end: span.start + kind.length }, kindForCount);
    parser.fail(span, 'shape', `${messagePrefix} With ${parameters.length}, write ${kindForCount}.`, fix);
  }
  parser.fail(span, 'shape', `${messagePrefix} Write one number for each.`);
}

/**
 * Creates a shape node and reports invalid parameters. The node is returned either way, because the syntax is
 * valid.
 */
function createShapeNode(parser: Parser, start: number, shape: Shape): ShapeNode {
  const span = parser.getSpanFrom(start);
  const { kind, parameters } = shape;
  const error = SHAPES[kind].validateParameters(parameters);
  if (error) {
    const sorted = `${kind}(${parameters.toSorted((a, b) => a - b).join(', ')})`;
    const fixes = error.includes('low to high') ? [createReplacementFix(span, sorted)] : [];
    parser.problems.addError(
      span,
      'shape',
      `This ${kind === 'points' ? 'shape' : kind} can't be drawn: ${error}.`,
      ...fixes,
    );
  }
  return { ...span, shape };
}

/** Parses a number, `20 .. 25`, `22 ± 3`, or a named shape. */
export function parseShape(parser: Parser): ShapeNode {
  const { start } = parser.token;
  if (!isAtNumber(parser)) {
    const kind = parseShapeKind(parser);
    const example = `${kind}(${SHAPES[kind].parameters.join(', ')})`;
    const shape = {
      kind,
      parameters: kind === 'points' ? parsePoints(parser) : parseNumbers(parser, example),
    };
    checkParameterCount(parser, shape, parser.getSpanFrom(start));
    return createShapeNode(parser, start, shape);
  }
  const { value } = parseNumberLiteral(parser, '20');
  if (parser.accept('..')) {
    return createShapeNode(parser, start, {
      kind: 'interval',
      parameters: [value, parseNumberLiteral(parser, '20 .. 25').value],
    });
  }
  const spread = parser.accept('±') ? Math.abs(parseNumberLiteral(parser, '22 ± 3').value) : 0;
  if (spread === 0) return createShapeNode(parser, start, { kind: 'number', parameters: [value] });
  return createShapeNode(parser, start, {
    kind: 'triangle',
    parameters: [value - spread, value, value + spread],
  });
}

/** An unsigned number may be a label, so its token is also stored as `name`. */
function createNumberValueNode(parser: Parser, firstToken: Token, number: number): ValueNode {
  const name = parser.previous === firstToken ? firstToken : undefined;
  return { start: firstToken.start, end: parser.previous.end, number, name };
}

export function parseNumberOrName(parser: Parser, nameContext: NameContext, owner: Token): ValueNode {
  const { token } = parser;
  if (isAtNumber(parser))
    return createNumberValueNode(parser, token, parseNumberLiteral(parser, nameContext.example).value);
  const name = parseName(parser, nameContext, owner);
  return { start: name.start, end: name.end, name };
}

/** Parses an observed value. The node for `?` has no `number`, `name` or `shape`. */
export function parseObserved(parser: Parser, nameContext: NameContext, owner: Token): ValueNode {
  const { token } = parser;
  if (parser.accept('?')) return parser.getSpanFrom(token.start);
  const isShape = token.kind === 'word' && parser.peek().key === '(';
  if (!isShape && !isAtNumber(parser)) return parseNumberOrName(parser, nameContext, owner);
  const node = parseShape(parser);
  return node.shape.kind === 'number' ? createNumberValueNode(parser, token, node.shape.parameters[0]) : node;
}
