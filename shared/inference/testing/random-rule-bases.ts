// Generates small seeded rule bases as data, so that a property test can print the same one in several
// equivalent forms.
import * as fc from 'fast-check';
import { sampleIndex, createSeededRandom, toShuffled, type Random } from '../../random';

export interface GeneratedVariable {
  name: string;
  scale: 'numeric' | 'ordered' | 'nominal';
  terms: { name: string; vertices: number[] }[];
}

export interface GeneratedRule {
  name: string;
  /** The antecedent in disjunctive normal form. */
  clauses: { input: number; term: number; negated: boolean }[][];
  conclusion: number;
  weight: number;
}

export interface GeneratedRuleBase {
  inputs: GeneratedVariable[];
  output: GeneratedVariable;
  rules: GeneratedRule[];
  /** For each observation and input: vertices, a label index, or `null` for unknown. */
  observations: (number[] | number | null)[][];
}

/** Runs `property` `runCount` times, each with a different, reproducibly seeded generator. */
export function runSeededProperty(runCount: number, property: (random: Random) => void) {
  return fc.assert(
    fc.property(fc.noBias(fc.nat()), (seed) => property(createSeededRandom(seed))),
    { seed: 7, numRuns: runCount, endOnFailure: true },
  );
}

/** Returns `count` random values between `low` and `high`, in ascending order. */
export function generateVertices(random: Random, low: number, high: number, count: number) {
  return Array.from({ length: count }, () => low + random() * (high - low)).sort((a, b) => a - b);
}

function generateVariable(random: Random, name: string): GeneratedVariable {
  const scale = (['numeric', 'numeric', 'numeric', 'ordered', 'nominal'] as const)[sampleIndex(random, 5)];
  const termCount = 2 + sampleIndex(random, 3);
  const terms = Array.from({ length: termCount }, (_, index) => ({
    name: `${name}_${index}`,
    vertices: generateVertices(
      random,
      (100 * index) / termCount,
      (100 * (index + 1.2)) / termCount - 4,
      3 + sampleIndex(random, 2),
    ),
  }));
  return { name, scale, terms };
}

export function generateSmallRuleBase(random: Random): GeneratedRuleBase {
  const inputs = ['P', 'Q', 'R', 'S']
    .slice(0, 1 + sampleIndex(random, 4))
    .map((name) => generateVariable(random, name));
  const output = generateVariable(random, 'Z');
  const generateClause = () =>
    toShuffled([...inputs.keys()], random)
      .slice(0, 1 + sampleIndex(random, inputs.length))
      .map((input) => ({
        input,
        term: sampleIndex(random, inputs[input].terms.length),
        negated: random() < 0.1,
      }));
  const rules = Array.from({ length: 2 + sampleIndex(random, 7) }, (_, index) => ({
    name: `r${index}`,
    clauses: Array.from({ length: random() < 0.25 ? 2 : 1 }, generateClause),
    conclusion: sampleIndex(random, output.terms.length),
    weight: random() < 0.25 ? 0.5 : 1,
  }));
  const observations = Array.from({ length: 12 }, () =>
    inputs.map(({ scale, terms }) => {
      if (random() < 0.08) return null;
      if (scale !== 'numeric') return sampleIndex(random, terms.length);
      const low = random() * 90;
      return generateVertices(random, low, low + 10, [1, 1, 3, 4][sampleIndex(random, 4)]);
    }),
  );
  return { inputs, output, rules, observations };
}

export interface GeneratedPrintOptions {
  /** Applied to every numeric value of the first input. */
  transformValue?: (x: number) => number;
  /** Applied to every list whose order has no meaning. */
  reorderItems?: <Item>(items: Item[]) => Item[];
  settings?: string;
}

/** Returns the rule base's source text, and its observations as named input values. */
export function printGeneratedRuleBase(
  { inputs, output, rules, observations }: GeneratedRuleBase,
  options: GeneratedPrintOptions = {},
) {
  const { transformValue = (x: number) => x, reorderItems = (items) => items, settings = '' } = options;
  const transformValues = (variable: GeneratedVariable, values: number[]) =>
    values.map((x) => (variable === inputs[0] ? transformValue(x) : x)).sort((a, b) => a - b);
  const printShape = (variable: GeneratedVariable, vertices: number[]) =>
    `${['', '', '', 'triangle', 'trapezoid'][vertices.length]}(${transformValues(variable, vertices).join(', ')})`.replace(
      /^\((.*)\)$/,
      '$1',
    );
  const printDeclaration = (role: string, variable: GeneratedVariable) => {
    const names = variable.terms.map(({ name }) => name);
    if (variable.scale === 'ordered') return `${role} ${variable.name} ordered ${names.join(', ')}`;
    if (variable.scale === 'nominal')
      return `${role} ${variable.name} one of ${reorderItems(names).join(', ')}`;
    const terms = reorderItems(variable.terms).map(
      ({ name, vertices }) => `  ${name} = ${printShape(variable, vertices)}`,
    );
    return [
      `${role} ${variable.name} from ${transformValues(variable, [0, 100]).join(' to ')}`,
      ...terms,
    ].join('\n');
  };
  const printRule = ({ name, clauses, conclusion, weight }: GeneratedRule) => {
    const disjuncts = reorderItems(clauses).map((clause) =>
      reorderItems(clause)
        .map(
          ({ input, term, negated }) =>
            `${inputs[input].name} is ${negated ? 'not ' : ''}${inputs[input].terms[term].name}`,
        )
        .join(' and '),
    );
    return `rule ${name}: if ${disjuncts.join(' or ')} then Z is ${output.terms[conclusion].name} with ${weight}`;
  };
  const printValue = (input: GeneratedVariable, value: number[] | number | null) =>
    value === null ? '' : typeof value === 'number' ? input.terms[value].name : printShape(input, value);
  return {
    text: [
      settings,
      ...reorderItems(inputs).map((input) => printDeclaration('input', input)),
      printDeclaration('output', output),
      ...reorderItems(rules).map(printRule),
    ].join('\n'),
    inputRows: observations.map((row) =>
      Object.fromEntries(inputs.map((input, index) => [input.name, printValue(input, row[index])])),
    ),
  };
}
