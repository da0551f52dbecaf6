import { createKeySet, parseName, type NameContext } from './parse-names';
import { parseNumberOrName } from './parse-values';
import type { Parser } from './parser';
import type { SettingNode } from './tree';

const EXAMPLE = 'set closest = 3';
const VARIABLE: NameContext = {
  description: '“=”',
  example: EXAMPLE,
  slot: 'variable',
  followSet: createKeySet('='),
};
const VALUE: NameContext = {
  description: 'a value',
  example: EXAMPLE,
  slot: 'choice',
  followSet: createKeySet(','),
  canEndStatement: true,
};

export function parseSetting(parser: Parser, start: number): SettingNode {
  parser.notifyExpected({ kind: 'setting' });
  if (parser.token.kind !== 'word' || parser.isAtNewStatement())
    parser.failExpected("a setting's name", EXAMPLE);
  const name = parser.consume();
  parser.notifyExpected('=');
  const variable = parser.token.key === '=' ? undefined : parseName(parser, VARIABLE, name);
  parser.expect('=', EXAMPLE);
  const value = parseNumberOrName(parser, VALUE, name);
  return { kind: 'setting', ...parser.getSpanFrom(start), name, variable, value };
}
