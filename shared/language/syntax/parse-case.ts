import { createKeySet, parseName, type NameContext } from './parse-names';
import { parseNumberLiteral, parseNumberOrName, parseObserved } from './parse-values';
import type { Parser } from './parser';
import type { CaseNode, DirectionNode, ExpectationNode, ExpectNode, Token } from './tree';

const CASE_EXAMPLE = 'case "heat wave": given Heat = 41, Soil = Loam';
const EXPECT_EXAMPLE = 'expect Action is Irrigate, or expect Water = 35 within 3';
const DIRECTION_EXAMPLE = 'expect Water rises with Heat';

const CASE_NAME: NameContext = {
  description: "the case's name",
  example: CASE_EXAMPLE,
  slot: 'new',
  followSet: createKeySet(': given'),
};
const INPUT: NameContext = {
  description: "an input's name",
  example: CASE_EXAMPLE,
  slot: 'input',
  followSet: createKeySet('= is'),
};
export const OBSERVED_VALUE: NameContext = {
  description: 'a value',
  example: CASE_EXAMPLE,
  slot: 'value',
  followSet: createKeySet(', and'),
  canEndStatement: true,
};
const OUTPUT: NameContext = {
  description: "an output's name",
  example: EXPECT_EXAMPLE,
  slot: 'output',
  followSet: createKeySet('= is rises falls'),
};
const EXPECTED_VALUE: NameContext = {
  ...OBSERVED_VALUE,
  example: EXPECT_EXAMPLE,
  followSet: createKeySet(', and within'),
};
const STATUS: NameContext = {
  ...EXPECTED_VALUE,
  description: 'a status',
  example: 'expect status of Water is matched',
  slot: 'status',
};
const DIRECTION_INPUT: NameContext = {
  ...INPUT,
  example: DIRECTION_EXAMPLE,
  followSet: createKeySet('= is away'),
  canEndStatement: true,
};
const PIVOT_TERM: NameContext = {
  ...OBSERVED_VALUE,
  description: 'a term',
  example: 'expect Risk rises with Pulse away from Normal',
  slot: 'term',
  followSet: createKeySet(''),
};

function acceptSeparator(parser: Parser): boolean {
  return parser.accept(',') || parser.accept('and');
}

function expectEqualsOrIs(parser: Parser, example: string): void {
  if (!parser.accept('=') && !parser.accept('is'))
    parser.failExpected('“=” or “is”', example, ['is', 'rises', 'falls']);
}

export function parseCase(parser: Parser, start: number): CaseNode {
  const isUnnamed = parser.token.key === ':' || (parser.token.key === 'given' && parser.peek().key !== ':');
  const name = isUnnamed ? undefined : parseName(parser, CASE_NAME);
  const given: CaseNode['given'] = [];
  const hasColon = parser.accept(':');
  if (parser.accept('given')) {
    do {
      const variable = parseName(parser, INPUT);
      expectEqualsOrIs(parser, CASE_EXAMPLE);
      given.push({ variable, value: parseObserved(parser, OBSERVED_VALUE, variable) });
    } while (acceptSeparator(parser));
  } else if (!hasColon || parser.peek().key === '=')
    parser.failExpected(hasColon ? '“given”' : '“:”', CASE_EXAMPLE);
  return { kind: 'case', ...parser.getSpanFrom(start), name, given };
}

function parseExpectedValue(parser: Parser, output: Token): ExpectationNode {
  expectEqualsOrIs(parser, EXPECT_EXAMPLE);
  const value = parseNumberOrName(parser, EXPECTED_VALUE, output);
  const hasTolerance = value.number !== undefined && parser.acceptAny(['within', '±']);
  const within = hasTolerance ? parseNumberLiteral(parser, EXPECT_EXAMPLE) : undefined;
  return { kind: 'value', ...parser.getSpanFrom(output.start), output, value, within };
}

function parseExpectedStatus(parser: Parser): ExpectationNode | undefined {
  const { start } = parser.token;
  if (!((parser.isAtEnd || !OUTPUT.followSet.has(parser.peek().key)) && parser.accept('status')))
    return undefined;
  parser.expect('of', STATUS.example);
  const output = parseName(parser, OUTPUT);
  expectEqualsOrIs(parser, STATUS.example);
  // Here `otherwise` is a status, although it is also a statement keyword.
  const status = parser.token.key === 'otherwise' ? parser.consume() : parseName(parser, STATUS);
  return { kind: 'status', ...parser.getSpanFrom(start), output, status };
}

function parseAwayFrom(parser: Parser, input: Token): Token | undefined {
  if (!parser.accept('away')) return undefined;
  parser.expect('from', PIVOT_TERM.example);
  return parseName(parser, PIVOT_TERM, input);
}

export function parseExpect(parser: Parser, start: number): ExpectNode | DirectionNode {
  const expectations: ExpectationNode[] = [];
  do {
    const status = parseExpectedStatus(parser);
    const output = status?.output ?? parseName(parser, OUTPUT);
    const trend = !status && expectations.length === 0 && parser.acceptAny(['rises', 'falls'] as const);
    if (trend) {
      parser.expect('with', DIRECTION_EXAMPLE);
      const input = parseName(parser, DIRECTION_INPUT);
      const awayFrom = parseAwayFrom(parser, input);
      return { kind: 'direction', ...parser.getSpanFrom(start), output, trend, input, awayFrom };
    }
    expectations.push(status ?? parseExpectedValue(parser, output));
  } while (acceptSeparator(parser));
  return { kind: 'expect', ...parser.getSpanFrom(start), expectations };
}
