// Seeded sparse rule bases sampled from a known relation. Inputs and the output are scaled to [0, 1].
import { computeMean } from '../../shared/collections/arrays';
import type { Random } from '../../shared/random';
import type { Relation } from './relations';

export interface RuleStyle {
  termCount: number;
  halfWidth: number;
  shortRules: boolean;
}

/** By input: a term's index, or `null` where the rule doesn't test the input. */
type RuleTerms = (number | null)[];

export interface NormalizedRelation {
  evaluate(point: number[]): number;
  directions: number[];
}

export interface SampledRuleBase extends NormalizedRelation {
  text: string; /** The true directions, as `expect` statements. */
  directionText: string;
  consequentCount: number;
}

/** The Mulberry32 generator, which fixes the rule bases on which the documented figures were measured. */
export function createMulberryRandom(seed: number): Random {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let t = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** How the rules are written. `shortRules` tests only some inputs in each rule. */
export const RULE_STYLES: Record<string, RuleStyle> = {
  narrowTerms: { termCount: 5, halfWidth: 0.08, shortRules: false },
  overlappingTerms: { termCount: 5, halfWidth: 0.25, shortRules: false },
  threeTerms: { termCount: 3, halfWidth: 0.2, shortRules: false },
  shortRules: { termCount: 5, halfWidth: 0.1, shortRules: true },
};
const OUTPUT_TERM_COUNT = 9;

/** Returns the relation on the unit cube, with each input's direction: 1, -1, or 0 if it is not monotone. */
function normalizeRelation({ ranges, evaluate }: Relation): NormalizedRelation {
  const random = createMulberryRandom(1);
  const evaluateUnit = (point: number[]): number =>
    evaluate(point.map((x, j) => ranges[j][0] + x * (ranges[j][1] - ranges[j][0])));
  const samples = Array.from({ length: 4000 }, (_, i) =>
    ranges.map(() => (i % 2 ? random() : Math.round(random()))),
  );
  const values = samples.map(evaluateUnit);
  const low = Math.min(...values);
  const high = Math.max(...values);
  const evaluateNormalized = (point: number[]): number => (evaluateUnit(point) - low) / (high - low);
  const directions = ranges.map((_, j) => {
    const steps = samples.map(
      (point) => evaluateNormalized(point.with(j, Math.min(1, point[j] + 0.02))) - evaluateNormalized(point),
    );
    return steps.every((step) => step > -1e-9) ? 1 : steps.every((step) => step < 1e-9) ? -1 : 0;
  });
  return { evaluate: evaluateNormalized, directions };
}

/** Returns distinct rules that test every input, for under half of all combinations of terms. */
function sampleFullRules(inputCount: number, termCount: number, random: Random): RuleTerms[] {
  const ruleCount = Math.min(5 * inputCount, Math.ceil(0.45 * termCount ** inputCount));
  const rules = new Map<string, RuleTerms>();
  while (rules.size < ruleCount) {
    const terms = Array.from({ length: inputCount }, () => Math.floor(random() * termCount));
    rules.set(String(terms), terms);
  }
  return [...rules.values()];
}

/** Adds the most informative condition to a rule until the relation varies little under it. */
function sampleShortRules(
  inputCount: number,
  termCount: number,
  random: Random,
  sampleValues: (terms: RuleTerms) => number[],
): RuleTerms[] {
  const rules = new Map<string, RuleTerms>();
  const computeDeviation = (terms: RuleTerms): number => {
    const values = sampleValues(terms);
    const mean = computeMean(values);
    return Math.sqrt(computeMean(values.map((value) => (value - mean) ** 2)));
  };
  for (const fullRule of sampleFullRules(inputCount, termCount, random)) {
    let terms: RuleTerms = fullRule.map(() => null);
    do {
      const options = fullRule.flatMap((term, j) => (terms[j] === null ? [terms.with(j, term)] : []));
      terms = options
        .map((option) => [computeDeviation(option), option] as const)
        .sort((a, b) => a[0] - b[0])[0][1];
    } while (terms.includes(null) && computeDeviation(terms) > 0.07);
    rules.set(String(terms), terms);
  }
  return [...rules.values()];
}

export function sampleRuleBase(relation: Relation, style: RuleStyle, seed: number): SampledRuleBase {
  const { evaluate, directions } = normalizeRelation(relation);
  const random = createMulberryRandom(seed);
  const inputCount = relation.ranges.length;
  const getPeak = (term: number): number => term / (style.termCount - 1);
  const background = Array.from({ length: 64 }, () => relation.ranges.map(random));
  const sampleValues = (terms: RuleTerms): number[] =>
    background.map((point) => evaluate(point.map((x, j) => (terms[j] === null ? x : getPeak(terms[j])))));
  const rules = (style.shortRules ? sampleShortRules : sampleFullRules)(
    inputCount,
    style.termCount,
    random,
    sampleValues,
  ).map((terms) => ({
    terms,
    consequent: Math.max(
      0,
      Math.min(OUTPUT_TERM_COUNT - 1, Math.round(computeMean(sampleValues(terms)) * (OUTPUT_TERM_COUNT - 1))),
    ),
  }));
  const formatTerms = (count: number, halfWidth: number): string =>
    Array.from(
      { length: count },
      (_, k) =>
        `  t${k} = triangle(${[-1, 0, 1].map((side) => +(k / (count - 1) + side * halfWidth).toFixed(6))})\n`,
    )
      .join('')
      .replaceAll(',', ', ');
  const text =
    relation.ranges
      .map((_, j) => `input x${j} from 0 to 1\n${formatTerms(style.termCount, style.halfWidth)}`)
      .join('') +
    `output y from -0.125 to 1.125\n${formatTerms(OUTPUT_TERM_COUNT, 0.125)}` +
    rules
      .map(
        ({ terms, consequent }, i) =>
          `rule r${i}: if ${terms.flatMap((term, j) => (term === null ? [] : [`x${j} is t${term}`])).join(' and ')} then y is t${consequent}\n`,
      )
      .join('');
  const directionText = directions
    .map((direction, j) => (direction ? `expect y ${direction > 0 ? 'rises' : 'falls'} with x${j}\n` : ''))
    .join('');
  return {
    text,
    directionText,
    evaluate,
    directions,
    consequentCount: new Set(rules.map(({ consequent }) => consequent)).size,
  };
}
