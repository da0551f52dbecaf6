import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { extractComments } from '../syntax/lexer';
import { arbitraryRuleBase, createLayoutArbitrary } from '../testing/arbitrary-rule-base';
import { IRRIGATION, parseWithoutSources } from '../testing/texts';
import { formatDocument } from './format';

describe('the formatter', () => {
  it('normalises spacing, keywords and symbols, and preserves names and comments', () => {
    const sourceText = `\n\nINPUT Heat FROM − 5 TO 45 Cool=Triangle ( -5,0 ,9 )   # cold\n     # hot\n“Very hot”=30..45\n\n\n
      output Y from 0 to 9 rule a :IF NOT(Heat≥3)then Y=-1- -2*Heat because 'x' case:given Heat=1+-2 expect Y=1 # end`;
    expect(formatDocument(sourceText)).toBe(`input Heat from -5 to 45
  Cool       = triangle(-5, 0, 9)   # cold
  # hot
  "Very hot" = 30 .. 45

output Y from 0 to 9
rule a: if not (Heat >= 3) then Y = -1 - -2 * Heat
  because "x"
case: given Heat = 1 ± 2
  expect Y = 1 # end
`);
  });

  it('wraps a long rule before its operators', () => {
    const repeatCondition = (count: number) => Array(count).fill('Moisture is Moist').join(' and ');
    expect(formatDocument(`if ${repeatCondition(6)} then Y is Z`)).toBe(
      `if ${repeatCondition(4)}\n    and ${repeatCondition(2)}\n  then Y is Z\n`,
    );
  });

  it('leaves formatted text unchanged, including line endings', () => {
    const formattedText = IRRIGATION.replaceAll('\n', '\r\n');
    expect(formatDocument(formattedText)).toBe(formattedText);
  });

  it('returns undefined for text with a syntax error', () =>
    expect(formatDocument('if Heat is then')).toBeUndefined());

  it('preserves semantics and comments, and is idempotent', async () => {
    const property = fc.property(arbitraryRuleBase.chain(createLayoutArbitrary), (text) => {
      const formatted = formatDocument(text)!;
      expect(parseWithoutSources(formatted)).toEqual(parseWithoutSources(text));
      expect(extractComments(formatted)).toEqual(extractComments(text));
      expect(formatDocument(formatted)).toBe(formatted);
    });
    await fc.assert(property, { seed: 6, numRuns: 120, endOnFailure: true });
  });
});
