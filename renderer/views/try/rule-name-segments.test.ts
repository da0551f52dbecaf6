import { expect, it } from 'vitest';
import { splitAtRuleNames } from './rule-name-segments';

it('splits at names followed by a percentage, including names with regular expression syntax', () => {
  const rules = [{ name: 'dry' }, { name: 'a.*(b' }];
  expect(splitAtRuleNames('It is dry in a.*(b (72%), semi-dry (1%) and dry (27%).', rules)).toEqual([
    { text: 'It is dry in ' },
    { text: 'a.*(b', rule: rules[1] },
    { text: ' (72%), semi-dry (1%) and ' },
    { text: 'dry', rule: rules[0] },
    { text: ' (27%).' },
  ]);
});

it('splits at a whole name that follows the word "rule"', () => {
  const rules = [{ name: 'dry' }, { name: 'dryer' }];
  const segments = splitAtRuleNames('The closest rule, dryer, is dry. It is above rule dry.', rules);
  expect(segments.map(({ text }) => text)).toEqual([
    'The closest rule, ',
    'dryer',
    ', is dry. It is above rule ',
    'dry',
    '.',
  ]);
});

it('returns one segment if there are no rules', () => {
  expect(splitAtRuleNames('No rule  (0%).', [])).toEqual([{ text: 'No rule  (0%).' }]);
});
