import { expect, test } from 'vitest';
import { getRuleColourToken, assignDistinctColours } from './rule-colour';

test('assigns distinct colours to rules displayed together, and restores the defaults afterwards', () => {
  assignDistinctColours([24, 12, 1, 0]);
  expect([0, 1, 12, 24].map(getRuleColourToken)).toEqual(['--rule-0', '--rule-1', '--rule-2', '--rule-3']);
  assignDistinctColours([12, 1]);
  expect([1, 12, 24].map(getRuleColourToken)).toEqual(['--rule-1', '--rule-0', '--rule-0']);
});

test('uses every colour when there are more rules than colours', () => {
  const rules = Array.from({ length: 30 }, (_, index) => 12 * index);
  assignDistinctColours(rules);
  expect(new Set(rules.map(getRuleColourToken)).size).toBe(12);
});
