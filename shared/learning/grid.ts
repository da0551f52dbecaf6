// The rule induction of Li, Li, Shang and Shen (2018): one rule for each grid cell with at least
// MIN_ROWS_PER_CELL rows.
import { createUniformTriangles, computeShapeMembership, type Shape } from '../fuzzy/shapes';
import {
  createEmptyRuleBase,
  joinConditions,
  type Condition,
  type Rule,
  type RuleBase,
  type Variable,
} from '../rule-base';
import { roundForSpan } from '../text/numbers';
import { computeValueRange, computeMeanOrMode, hasDistinctValues } from './dataset';
import type { DatasetColumn, Dataset, LearnOptions, LearningMethod } from './learner';
import { MAX_RULES_PARAMETER } from './parameters';
import { generateTermNames, createColumnVariable } from './variables';

const MIN_ROWS_PER_CELL = 2;
const PAPER_TRIANGLES = [
  [0, 0, 0.4],
  [0.2, 0.5, 0.8],
  [0.6, 1, 1],
];
const UNKNOWN_TERM = -1;

/**
 * Converts `column` to a variable. A numeric one gets `termCount` evenly spaced triangles, or by default the
 * paper's three.
 */
function createGridVariable(
  column: DatasetColumn,
  role: Variable['role'],
  termCount: number | undefined,
): Variable {
  const variable = createColumnVariable(column, role);
  if (column.scale !== 'numeric') return variable;
  const { min, max } = hasDistinctValues(column) ? computeValueRange(column.values) : variable;
  const scaleToRange = (fraction: number): number =>
    fraction === 0 ? min : fraction === 1 ? max : roundForSpan(min + fraction * (max - min), max - min, 6);
  const triangles = termCount
    ? createUniformTriangles(0, 1, termCount).map((shape) => shape.parameters)
    : PAPER_TRIANGLES;
  const terms = generateTermNames(triangles.length).map((name, index) => {
    const shape: Shape = { kind: 'triangle', parameters: triangles[index].map(scaleToRange) };
    return { name, shape };
  });
  return { ...variable, min, max, terms };
}

/** Returns the index of the term in which `value` has the highest membership, or UNKNOWN_TERM for NaN. */
function findBestTerm({ scale, terms }: Variable, value: number): number {
  if (Number.isNaN(value)) return UNKNOWN_TERM;
  if (scale !== 'numeric') return value;
  const degrees = terms.map(({ shape }) => computeShapeMembership(shape, value));
  return degrees.indexOf(Math.max(...degrees));
}

interface GridCell {
  terms: number[];
  /** The output term of each row in the cell. */
  conclusions: number[];
}

/**
 * Groups the rows by their best terms. Returns the cells with at least MIN_ROWS_PER_CELL rows, largest first.
 */
function collectGridCells({ inputs, target }: Dataset, variables: Variable[]): GridCell[] {
  const cells = new Map<string, GridCell>();
  target.values.forEach((targetValue, row) => {
    const terms = inputs.map(({ values }, input) => findBestTerm(variables[input], values[row]));
    if (terms.every((term) => term === UNKNOWN_TERM)) return;
    const cell = cells.getOrInsertComputed(terms.join(), () => ({ terms, conclusions: [] }));
    cell.conclusions.push(findBestTerm(variables[inputs.length], targetValue));
  });
  return [...cells.values()]
    .filter((cell) => cell.conclusions.length >= MIN_ROWS_PER_CELL)
    .sort((a, b) => b.conclusions.length - a.conclusions.length);
}

function learnGrid(training: Dataset, { parameters }: LearnOptions): RuleBase {
  const { target } = training;
  const inputs = training.inputs.filter(hasDistinctValues);
  const output = inputs.length;
  const variables = [
    ...inputs.map((column) => createGridVariable(column, 'input', parameters.terms)),
    createGridVariable(target, 'output', parameters.terms),
  ];
  const labels = variables[output].terms.map(({ name }) => name);
  const cells = collectGridCells({ inputs, target }, variables).slice(0, parameters.rules);
  const consequentTerms = cells.map(({ conclusions }) =>
    computeMeanOrMode({ ...target, scale: 'nominal', labels, values: Float64Array.from(conclusions) }),
  );
  const rules = cells.map(({ terms }, cellIndex): Rule => {
    const operands = terms.flatMap((term, variable): Condition[] =>
      term === UNKNOWN_TERM ? [] : [{ kind: 'is', variable, term }],
    );
    const condition = joinConditions('and', operands);
    return {
      condition,
      consequents: [{ kind: 'term', output, term: consequentTerms[cellIndex] }],
      weight: 1,
      priority: 0,
    };
  });

  const ruleBase = { ...createEmptyRuleBase(), variables, rules };
  if (new Set(consequentTerms).size < (target.scale === 'nominal' ? 1 : 2)) {
    const term = consequentTerms[0] ?? findBestTerm(variables[output], computeMeanOrMode(target));
    ruleBase.otherwise.push({ kind: 'term', output, term });
  }
  return ruleBase;
}

export const GRID_METHOD: LearningMethod = {
  name: 'grid',
  title: 'Grid',
  description: 'One rule for each cell of a fixed grid that holds two rows or more, as in the literature.',
  predicts: 'both',
  parameters: [
    { ...MAX_RULES_PARAMETER, max: 50_000 },
    { name: 'terms', description: 'evenly spaced terms for each input', min: 2, max: 25, whole: true },
  ],
  learn: learnGrid,
};
