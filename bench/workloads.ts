// Seeded rule bases and observations. Inputs are X1, X2, … and the output is Y, each from 0 to 100.
import { closeSync, openSync, writeSync } from 'node:fs';
import { createUniformTriangles, type Shape } from '../shared/fuzzy/shapes';
import { sampleIndex, createSeededRandom, toShuffled } from '../shared/random';
import {
  createEmptyRuleBase,
  joinConditions,
  type Condition,
  type RuleBase,
  type Variable,
} from '../shared/rule-base';

const TERM_COUNT = 5;

export interface Workload {
  inputCount: number;
  /** The number of random rules, or 'all' for one rule per combination of terms. */
  ruleCount: number | 'all';
  /** The number of inputs in each rule's antecedent. Defaults to `inputCount`. */
  conditionCount?: number;
  /** If true, the input terms have gaps between them. */
  narrowTerms?: boolean;
  seed?: number;
}

function createVariable(name: string, role: Variable['role'], shapes: Shape[]): Variable {
  const terms = shapes.map((shape, index) => ({ name: `T${index + 1}`, shape }));
  return { name, role, scale: 'numeric', min: 0, max: 100, terms };
}

export function generateRuleBase({
  inputCount,
  ruleCount,
  conditionCount = inputCount,
  narrowTerms,
  seed = 1,
}: Workload): RuleBase {
  const random = createSeededRandom(seed);
  const evenShapes = createUniformTriangles(0, 100, TERM_COUNT);
  const narrowShapes = evenShapes.map((_, index): Shape => ({
    kind: 'triangle',
    parameters: [4, 10, 16].map((x) => x + 20 * index),
  }));
  const inputIndices = Array.from({ length: inputCount }, (_, index) => index);
  const ruleBase = createEmptyRuleBase();
  ruleBase.variables = inputIndices.map((index) =>
    createVariable(`X${index + 1}`, 'input', narrowTerms ? narrowShapes : evenShapes),
  );
  ruleBase.variables.push(createVariable('Y', 'output', evenShapes));
  ruleBase.rules = Array.from(
    { length: ruleCount === 'all' ? TERM_COUNT ** inputCount : ruleCount },
    (_, ruleIndex) => {
      const antecedentVariables = toShuffled(inputIndices, random)
        .slice(0, conditionCount)
        .sort((a, b) => a - b);
      const operands = antecedentVariables.map((input): Condition => {
        const term =
          ruleCount === 'all'
            ? Math.floor(ruleIndex / TERM_COUNT ** input) % TERM_COUNT
            : sampleIndex(random, TERM_COUNT);
        return { kind: 'is', variable: input, term };
      });
      return {
        name: `r${ruleIndex + 1}`,
        condition: joinConditions('and', operands),
        consequents: [{ kind: 'term', output: inputCount, term: sampleIndex(random, TERM_COUNT) }],
        weight: 1,
        priority: 0,
      };
    },
  );
  return ruleBase;
}

/** Yields uniformly distributed observations, rounded to three decimals. */
export function* generateRows(inputCount: number, rowCount: number, seed = 2): Generator<number[]> {
  const random = createSeededRandom(seed);
  for (let row = 0; row < rowCount; row++) {
    yield Array.from({ length: inputCount }, () => Math.round(random() * 100_000) / 1000);
  }
}

/** Writes the rows of `generateRows` to `path`, with a header. Returns `path`. */
export function writeRows(path: string, inputCount: number, rowCount: number, separator = ','): string {
  const descriptor = openSync(path, 'w');
  let lines = [`${Array.from({ length: inputCount }, (_, index) => `X${index + 1}`).join(separator)}\n`];
  for (const row of generateRows(inputCount, rowCount)) {
    if (lines.push(`${row.join(separator)}\n`) < 10_000) continue;
    writeSync(descriptor, lines.join(''));
    lines = [];
  }
  writeSync(descriptor, lines.join(''));
  closeSync(descriptor);
  return path;
}
