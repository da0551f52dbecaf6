// Each tool's names for operators and defuzzifiers. If several names map to one value, the exporter writes
// the first.
import type { Conjunction, Defuzzifier, Disjunction, Hedge } from '../../fuzzy/operators';

/** Maps a tool's names to Lacuna's values. */
export type NameTable<Value extends string> = Readonly<Record<string, Value>>;

export interface OperatorNames {
  conjunctions: NameTable<Conjunction>;
  disjunctions: NameTable<Disjunction>;
  defuzzifiers: NameTable<Defuzzifier>;
}

/** MATLAB's built-in names, then the names that Octave and fuzzylite add. */
export const FIS_OPERATORS: OperatorNames = {
  conjunctions: {
    min: 'min',
    prod: 'product',
    algebraic_product: 'product',
    bounded_difference: 'bounded',
    drastic_product: 'drastic',
    einstein_product: 'einstein',
    hamacher_product: 'hamacher',
    nilpotent_minimum: 'nilpotent',
  },
  disjunctions: {
    max: 'max',
    probor: 'probabilistic',
    algebraic_sum: 'probabilistic',
    sum: 'sum',
    bounded_sum: 'bounded',
    normalized_sum: 'bounded',
    drastic_sum: 'drastic',
    einstein_sum: 'einstein',
    hamacher_sum: 'hamacher',
    nilpotent_maximum: 'nilpotent',
  },
  defuzzifiers: {
    centroid: 'centroid',
    bisector: 'bisector',
    som: 'som',
    mom: 'mom',
    lom: 'lom',
    wtaver: 'average',
    wtsum: 'sum',
  },
};

export type TermModifier = Hedge | 'not' | 'any';

/** Maps the hundredths of a term number in a .fis rule to the hedges that they encode. */
export const HEDGE_CODES: Record<number, TermModifier[] | undefined> = {
  0: [],
  1: ['seldom'],
  5: ['somewhat'],
  20: ['very'],
  30: ['extremely'],
  40: ['very', 'very'],
  99: ['any'],
};

export const FLL_OPERATORS: OperatorNames = {
  conjunctions: {
    Minimum: 'min',
    AlgebraicProduct: 'product',
    BoundedDifference: 'bounded',
    DrasticProduct: 'drastic',
    EinsteinProduct: 'einstein',
    HamacherProduct: 'hamacher',
    NilpotentMinimum: 'nilpotent',
  },
  disjunctions: {
    Maximum: 'max',
    AlgebraicSum: 'probabilistic',
    BoundedSum: 'bounded',
    // (a + b) / max(1, a + b), which is the bounded sum.
    NormalizedSum: 'bounded',
    UnboundedSum: 'sum',
    DrasticSum: 'drastic',
    EinsteinSum: 'einstein',
    HamacherSum: 'hamacher',
    NilpotentMaximum: 'nilpotent',
  },
  defuzzifiers: {
    Centroid: 'centroid',
    Bisector: 'bisector',
    SmallestOfMaximum: 'som',
    MeanOfMaximum: 'first_mom',
    LargestOfMaximum: 'lom',
    WeightedAverage: 'average',
    WeightedSum: 'sum',
  },
};

const FCL_CONJUNCTIONS = { MIN: 'min', PROD: 'product', BDIF: 'bounded' } as const;
const FCL_DISJUNCTIONS = { MAX: 'max', ASUM: 'probabilistic', BSUM: 'bounded', NSUM: 'bounded' } as const;
const FCL_DEFUZZIFIERS = { COG: 'centroid', COA: 'bisector', LM: 'som', MM: 'mom', RM: 'lom' } as const;

export const JFUZZYLOGIC_OPERATORS: OperatorNames = {
  conjunctions: { ...FCL_CONJUNCTIONS, DMIN: 'drastic', NIPMIN: 'nilpotent', HAMACHER: 'hamacher' },
  disjunctions: {
    ...FCL_DISJUNCTIONS,
    PROBOR: 'probabilistic',
    SUM: 'sum',
    DMAX: 'drastic',
    NIPMAX: 'nilpotent',
    EINSTEIN: 'einstein',
  },
  defuzzifiers: { ...FCL_DEFUZZIFIERS, COGS: 'singletons', COGF: 'singletons' },
};

/** jFuzzyLogic supports `and` and `or` only in these pairs: setting one operator sets the other. */
export const JFUZZYLOGIC_PAIRS: readonly { and: Conjunction; or: Disjunction }[] = [
  { and: 'min', or: 'max' },
  { and: 'product', or: 'probabilistic' },
  { and: 'bounded', or: 'bounded' },
  { and: 'drastic', or: 'drastic' },
  { and: 'nilpotent', or: 'nilpotent' },
  { and: 'hamacher', or: 'einstein' },
];

export const FUZZYLITE_FCL_OPERATORS: OperatorNames = {
  conjunctions: {
    ...FCL_CONJUNCTIONS,
    DPROD: 'drastic',
    EPROD: 'einstein',
    HPROD: 'hamacher',
    NMIN: 'nilpotent',
  },
  disjunctions: {
    ...FCL_DISJUNCTIONS,
    DSUM: 'drastic',
    ESUM: 'einstein',
    HSUM: 'hamacher',
    NMAX: 'nilpotent',
    UnboundedSum: 'sum',
  },
  defuzzifiers: { ...FCL_DEFUZZIFIERS, MM: 'first_mom', COGS: 'average', COGSS: 'sum' },
};

export const FML_OPERATORS: OperatorNames = {
  conjunctions: {
    ...FCL_CONJUNCTIONS,
    DRP: 'drastic',
    EPROD: 'einstein',
    HPROD: 'hamacher',
    NILMIN: 'nilpotent',
  },
  disjunctions: {
    MAX: 'max',
    PROBOR: 'probabilistic',
    BSUM: 'bounded',
    custom_NSUM: 'bounded',
    SUM: 'sum',
    DRS: 'drastic',
    ESUM: 'einstein',
    HSUM: 'hamacher',
    NILMAX: 'nilpotent',
  },
  defuzzifiers: { ...FCL_DEFUZZIFIERS, MOM: 'mom', custom_COGS: 'singletons', WA: 'average' },
};

/** Returns the value for `key` in `names`, ignoring case. */
export function findValueByName<Value>(
  names: Readonly<Record<string, Value>>,
  key: string,
): Value | undefined {
  const lowerCaseKey = key.toLowerCase();
  const name = Object.keys(names).find((candidate) => candidate.toLowerCase() === lowerCaseKey);
  return name === undefined ? undefined : names[name];
}

/** Returns the first name in `names` that maps to `value`. */
export function findNameByValue<Value extends string>(
  names: NameTable<Value>,
  value: Value,
): string | undefined {
  return Object.keys(names).find((name) => names[name] === value);
}
