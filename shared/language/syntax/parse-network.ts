import { createKeySet, parseName, parseNames, type NameContext } from './parse-names';
import { parseNumberLiteral, parseNumbers } from './parse-values';
import type { Parser } from './parser';
import type { NetworkNode, Token } from './tree';

const HEADER_EXAMPLE = 'network Water from Heat, Moisture bias 12';
const NODE_EXAMPLE = 'node gain 3 bias -1 weights(0.2, -0.1)';
const OUTPUT: NameContext = {
  description: "an output's name",
  example: HEADER_EXAMPLE,
  slot: 'output',
  followSet: createKeySet('from'),
};
const INPUT: NameContext = {
  description: "an input's name",
  example: HEADER_EXAMPLE,
  slot: 'variable',
  followSet: createKeySet(', bias'),
};

function parseNamedNumber(parser: Parser, keyword: string, example: string): number {
  parser.expect(keyword, example);
  return parseNumberLiteral(parser, example).value;
}

export function parseNetwork(parser: Parser, start: number): NetworkNode {
  const output = parseName(parser, OUTPUT);
  const inputs: Token[] = [];
  parser.expect('from', HEADER_EXAMPLE);
  parseNames(parser, INPUT, (input) => inputs.push(input));
  const bias = parseNamedNumber(parser, 'bias', HEADER_EXAMPLE);
  const nodes: NetworkNode['nodes'] = [];
  while (parser.accept('node')) {
    const nodeStart = parser.previous.start;
    const gain = parseNamedNumber(parser, 'gain', NODE_EXAMPLE);
    const nodeBias = parseNamedNumber(parser, 'bias', NODE_EXAMPLE);
    parser.expect('weights', NODE_EXAMPLE);
    const weights = parseNumbers(parser, NODE_EXAMPLE);
    nodes.push({ ...parser.getSpanFrom(nodeStart), gain, bias: nodeBias, weights });
  }
  return { kind: 'network', ...parser.getSpanFrom(start), output, inputs, bias, nodes };
}
