type BinaryOperator = (a: number, b: number) => number;

/** The t-norms, used for `and` and for implication. */
export const CONJUNCTIONS = {
  min: (a, b) => (a < b ? a : b),
  product: (a, b) => a * b,
  bounded: (a, b) => Math.max(0, a + b - 1),
  drastic: (a, b) => (Math.max(a, b) === 1 ? Math.min(a, b) : 0),
  einstein: (a, b) => (a * b) / (2 - (a + b - a * b)),
  hamacher: (a, b) => (a + b === 0 ? 0 : (a * b) / (a + b - a * b)),
  nilpotent: (a, b) => (a + b > 1 ? Math.min(a, b) : 0),
} satisfies Record<string, BinaryOperator>;

/**
 * Wraps `operator` to return exactly 1 if an operand is 1, so that rounding error can't make `not (A or B)`
 * positive where A is 1.
 */
function makeExactAtOne(operator: BinaryOperator): BinaryOperator {
  return (a, b) => (a === 1 || b === 1 ? 1 : operator(a, b));
}

/** The s-norms and the unbounded sum, used for `or` and for aggregation. */
export const DISJUNCTIONS = {
  max: (a, b) => (a > b ? a : b),
  probabilistic: makeExactAtOne((a, b) => a + b - a * b),
  bounded: (a, b) => Math.min(1, a + b),
  drastic: (a, b) => (Math.min(a, b) === 0 ? Math.max(a, b) : 1),
  einstein: makeExactAtOne((a, b) => (a + b) / (1 + a * b)),
  hamacher: makeExactAtOne((a, b) => (a + b - 2 * a * b) / (1 - a * b)),
  nilpotent: (a, b) => (a + b < 1 ? Math.max(a, b) : 1),
  sum: (a, b) => a + b,
} satisfies Record<string, BinaryOperator>;

export const HEDGES = {
  very: (x) => x * x,
  somewhat: (x) => Math.sqrt(x),
  extremely: (x) => (x <= 0.5 ? 2 * x * x : 1 - 2 * (1 - x) ** 2),
  seldom: (x) => (x <= 0.5 ? Math.sqrt(x / 2) : 1 - Math.sqrt((1 - x) / 2)),
} satisfies Record<string, (degree: number) => number>;

/**
 * The first six operate on the aggregated set: `som`, `mom` and `lom` are the smallest, mean and largest of
 * its maxima, and `first_mom` is the midpoint of its first interval of maxima. The others operate on each
 * consequent's representative value: `average` and `sum` weight it by the rule's strength, and `singletons`
 * first aggregates the rules that have the same consequent.
 */
export const DEFUZZIFIERS = [
  'centroid',
  'bisector',
  'som',
  'mom',
  'lom',
  'first_mom',
  'average',
  'sum',
  'singletons',
] as const;

export type Conjunction = keyof typeof CONJUNCTIONS;
export type Disjunction = keyof typeof DISJUNCTIONS;
export type Hedge = keyof typeof HEDGES;
export type Defuzzifier = (typeof DEFUZZIFIERS)[number];
