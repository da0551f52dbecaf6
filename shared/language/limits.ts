import { groupDigits } from '../text/words';

/** The size limits of one rule base. Parsing stops with an error when one is exceeded. */
export const LIMITS = {
  characters: 100_000_000,
  /** Tokens determine memory use. This allows 50,000 rules that each test 100 inputs. */
  tokens: 21_000_000,
  variables: 1_000,
  termsPerVariable: 10_000,
  terms: 100_000,
  rules: 200_000,
  cases: 50_000,
  expectations: 200_000,
  conditionsPerRule: 10_000,
  /** The nesting depth of brackets, `not` and hedges. */
  nesting: 100,
  /** The number of problems reported per severity. */
  problems: 100,
} as const;

/** The maximum count of each limited statement kind, and its plural noun for error messages. */
export const STATEMENT_LIMITS = new Map<string, { maxCount: number; noun: string }>([
  ['variable', { maxCount: LIMITS.variables, noun: 'inputs and outputs' }],
  ['rule', { maxCount: LIMITS.rules, noun: 'rules' }],
  ['case', { maxCount: LIMITS.cases, noun: 'cases' }],
  ['expect', { maxCount: LIMITS.expectations, noun: 'expectations' }],
]);

export function formatLimitMessage(maxCount: number, noun: string): string {
  return `A rule base can have at most ${groupDigits(maxCount)} ${noun}. Split it into several files.`;
}
