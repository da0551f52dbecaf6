// Generates seeded rule bases with sloping terms and a numeric output, for the laws of `continuous`.
import { sampleIndex, toShuffled, type Random } from '../../random';
import { generateVertices } from './random-rule-bases';

export interface SmoothRule {
  /** By input: a term's index, or `null` where the rule doesn't test the input. */
  terms: (number | null)[];
  conclusion: number;
}

/** Every input runs from 0 to 100, and so does the output Y. */
export interface SmoothRuleBase {
  /** By input: its terms' trapezoids, in ascending order. The outermost are open-ended. */
  inputs: number[][][];
  rules: SmoothRule[];
}

export interface SmoothOptions {
  inputCount?: number;
  /** The chance that a rule leaves an input out. */
  omissionRate?: number;
  /** Returns a rule's conclusion, from 0 to 100. The default is random. */
  getConclusion?: (terms: (number | null)[]) => number;
}

/** Returns trapezoids with distinct cores. A side never reaches past its neighbour's core. */
function generateTerms(random: Random) {
  const termCount = 2 + sampleIndex(random, 4);
  const width = 100 / termCount;
  const cores = Array.from({ length: termCount }, (_, index) => {
    const [start, end] = generateVertices(random, (index + 0.2) * width, (index + 0.8) * width, 2);
    return [index === 0 ? 0 : start, index === termCount - 1 ? 100 : end];
  });
  const getFoot = (edge: number, neighbour = edge) => edge + (0.15 + 0.85 * random()) * (neighbour - edge);
  return cores.map(([start, end], index) => [
    getFoot(start, cores[index - 1]?.[1]),
    start,
    end,
    getFoot(end, cores[index + 1]?.[0]),
  ]);
}

export function generateSmoothRuleBase(random: Random, options: SmoothOptions = {}): SmoothRuleBase {
  const {
    inputCount = 1 + sampleIndex(random, 4),
    omissionRate = 0.25,
    getConclusion = () => 10 * sampleIndex(random, 11),
  } = options;
  const inputs = Array.from({ length: inputCount }, () => generateTerms(random));
  const termsByKey = new Map<string, (number | null)[]>();
  for (let attempt = 3 + sampleIndex(random, 4 * inputCount); attempt > 0; attempt--) {
    const [requiredInput] = toShuffled([...inputs.keys()], random);
    const terms = inputs.map((input, index) =>
      index !== requiredInput && random() < omissionRate ? null : sampleIndex(random, input.length),
    );
    termsByKey.set(String(terms), terms);
  }
  return {
    inputs,
    rules: [...termsByKey.values()].map((terms) => ({ terms, conclusion: getConclusion(terms) })),
  };
}

/** Returns the source text, with `extraText` appended. `range` replaces the first input's, and its open ends follow. */
export function printSmoothRuleBase({ inputs, rules }: SmoothRuleBase, extraText = '', range = [0, 100]) {
  const declarations = inputs.map((terms, input) => {
    const [min, max] = input === 0 ? range : [0, 100];
    const lines = terms.map(
      (vertices, term) =>
        `  T${term} = trapezoid(${vertices.map((x) => (x === 0 ? min : x === 100 ? max : x)).join(', ')})`,
    );
    return [`input X${input} from ${min} to ${max}`, ...lines].join('\n');
  });
  const ruleLines = rules.map(({ terms, conclusion }, index) => {
    const conditions = terms.flatMap((term, input) => (term === null ? [] : [`X${input} is T${term}`]));
    return `rule r${index}: if ${conditions.join(' and ')} then Y = ${conclusion}`;
  });
  return [...declarations, 'output Y from 0 to 100', ...ruleLines, extraText].join('\n');
}

export function generatePoint(random: Random, { inputs }: SmoothRuleBase) {
  return inputs.map(() => 100 * random());
}

export function computeMembership([a, b, c, d]: number[], x: number) {
  return x >= b && x <= c ? 1 : Math.max(0, x < b ? (x - a) / (b - a) : (d - x) / (d - c));
}

/** Returns each rule's degree at `point`, with min for `and`. */
export function computeRuleDegrees({ inputs, rules }: SmoothRuleBase, point: number[]) {
  return rules.map(({ terms }) =>
    Math.min(
      ...terms.map((term, input) =>
        term === null ? 1 : computeMembership(inputs[input][term], point[input]),
      ),
    ),
  );
}
