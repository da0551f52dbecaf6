// Syntax highlighting. The editor requests one line at a time, so each word is classified by its adjacent
// tokens.
import { HEDGES } from '../../fuzzy/operators';
import { SHAPES } from '../../fuzzy/shapes';
import { RESERVED_WORDS } from '../names';
import { tokeniseText } from '../syntax/lexer';
import { createKeySet } from '../syntax/parse-names';
import { STATEMENT_KEYWORDS } from '../syntax/parser';
import type { Token } from '../syntax/tree';

export type HighlightKind =
  'keyword' | 'variable' | 'term' | 'name' | 'shape' | 'number' | 'text' | 'sign' | 'comment';

const KEYWORDS = new Set([
  ...STATEMENT_KEYWORDS,
  ...createKeySet('from to one of ordered unit required terms with priority because confidence'),
  ...createKeySet('given within status rises falls bias node gain weights'),
]);
const MODIFIER_KEYS = new Set([...Object.keys(HEDGES), 'at', 'least', 'most']);
const KEYS_AFTER_TERM = createKeySet('and or then ) , with priority because');
const KEYS_AFTER_VARIABLE = createKeySet('is = < <= > >= rises falls');
const KEYS_BEFORE_VARIABLE = createKeySet('input output network * + - with');
const KEYS_BEFORE_TERM = createKeySet('ordered terms of , =');
const KEYS_BEFORE_TEXT = createKeySet('title because unit');

/**
 * `previousKey` is the preceding keyword or symbol ('' if none, 'start' at line start); `firstKey` is the
 * line's first key.
 */
function classifyWord(
  { key }: Token,
  previousKey: string,
  next: Token | undefined,
  firstKey: string,
): HighlightKind {
  const nextKey = next?.key ?? '';
  if (previousKey === 'set') return 'keyword';
  if (KEYS_BEFORE_VARIABLE.has(previousKey)) return 'variable';
  if (key === 'away' && nextKey === 'from' && firstKey !== 'network') return 'keyword';
  if (previousKey === 'from' && firstKey === 'expect') return 'term';
  if (nextKey === ':' && (previousKey === 'rule' || previousKey === 'case')) return 'name';
  if (KEYS_BEFORE_TEXT.has(previousKey)) return 'text';
  if (nextKey === '(' && Object.hasOwn(SHAPES, key)) return 'shape';
  if (nextKey === '(' && MODIFIER_KEYS.has(key)) return 'keyword';
  if (previousKey === 'is' || MODIFIER_KEYS.has(previousKey)) {
    return key === 'unknown' || (MODIFIER_KEYS.has(key) && next && !KEYS_AFTER_TERM.has(nextKey))
      ? 'keyword'
      : 'term';
  }
  if (KEYS_AFTER_VARIABLE.has(nextKey))
    return previousKey === 'start' && nextKey === '=' ? 'term' : 'variable';
  if (firstKey === 'network' && !KEYWORDS.has(key)) return 'variable';
  return KEYWORDS.has(key) && !KEYS_BEFORE_TERM.has(previousKey) ? 'keyword' : 'term';
}

export function highlightLine(line: string): { start: number; kind: HighlightKind }[] {
  const tokens = tokeniseText(line);
  let previousKey = 'start';
  const highlights = tokens.map((token, index) => {
    let kind: HighlightKind;
    if (token.kind === 'number') kind = 'number';
    else if (token.kind === 'unterminated') kind = 'text';
    else if (token.kind === 'symbol' || token.kind === 'invalid') kind = 'sign';
    else
      kind = RESERVED_WORDS.has(token.key)
        ? 'keyword'
        : classifyWord(token, previousKey, tokens[index + 1], tokens[0].key);
    // A term still follows `is not`, so `previousKey` remains `is`.
    if (!(token.key === 'not' && previousKey === 'is'))
      previousKey = kind === 'keyword' || kind === 'sign' ? token.key : '';
    return { start: token.start, kind };
  });
  const commentStart = line.indexOf('#', tokens.at(-1)?.end);
  return commentStart < 0 ? highlights : [...highlights, { start: commentStart, kind: 'comment' }];
}
