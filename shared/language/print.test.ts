import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { printName, printRuleBase } from './print';
import { tokeniseText } from './syntax/lexer';
import { arbitraryRuleBase } from './testing/arbitrary-rule-base';
import { DECLARATIONS, parseWithoutSources } from './testing/texts';

describe('printing', () => {
  it('round-trips to an equal rule base', async () => {
    const property = fc.property(
      arbitraryRuleBase,
      (ruleBase) => void expect(parseWithoutSources(printRuleBase(ruleBase))).toEqual(ruleBase),
    );
    await fc.assert(property, { seed: 1, numRuns: 250 });
  });

  it('produces text that parses identically on one line and with one token per line', async () => {
    const property = fc.property(arbitraryRuleBase, fc.constantFrom(' ', '\n'), (ruleBase, separator) => {
      const text = printRuleBase(ruleBase);
      const lexemes = tokeniseText(text).map(({ start, end }) => text.slice(start, end));
      expect(parseWithoutSources(lexemes.join(separator))).toEqual(ruleBase);
    });
    await fc.assert(property, { seed: 2, numRuns: 100 });
  });

  it('aligns terms, abbreviates evenly spaced terms, wraps long rules and omits default settings', () => {
    const longRule = `if ${Array(6).fill('Moisture is Moist').join(' and ')} then Water = 1 - Heat`;
    const text = printRuleBase(
      parseWithoutSources(`${DECLARATIONS} set weights = gain set and Water = product ${longRule}`),
    );
    expect(text).toContain('  Dry   = trapezoid(0, 0, 10, 18)\n  Moist = triangle(22, 30, 38)\n');
    expect(text).toContain('input Heat from -5 to 45\n  terms Cool, Mild, Hot\n');
    expect(text).toContain('\n\nset and Water = product\n\n');
    expect(text).toContain(
      'Moist\n    and Moisture is Moist and Moisture is Moist\n  then Water = 1 - Heat\n',
    );
  });

  it.each([
    ['Priority', 'Priority'],
    ['Température', 'Température'],
    ['Not', '"Not"'],
    ['5 "inch"', '"5 \\"inch\\""'],
  ])('writes the name %s as %s', (name, expected) => expect(printName(name)).toBe(expected));
});
