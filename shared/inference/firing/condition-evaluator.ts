// Compiles conditions to expressions over literals: the distinct propositions, each evaluated once per
// observation. A proposition under an odd number of `not`s becomes the `not` of its negated literal. Every
// expression is then monotone increasing in every literal, so an unknown input is degree 0 in all its
// literals, and its upper bound is degree 1.
import { createComparisonInterval, computeIntervalMatchDegree, type Interval } from '../../fuzzy/interval';
import { CONJUNCTIONS, DISJUNCTIONS, HEDGES, type Conjunction, type Hedge } from '../../fuzzy/operators';
import { MIN_POSITIVE_DEGREE, type TermGeometry } from '../../fuzzy/term-geometry';
import type { Condition, OutputSettings, Proposition } from '../../rule-base';
import { getReferencedTerms, type TermTable } from '../../logic/dnf';
import type { VariableValue } from '../variable-values';

export interface Literal {
  variable: number;
  negated: boolean;
  /** A disjunction of `terms`, or an `interval`. If both are `undefined`, the literal is `is unknown`. */
  terms: TermGeometry[] | undefined;
  interval: Interval | undefined;
}

/** A compiled condition. A number is an index into `ConditionEvaluator.literals`. */
export type CompiledCondition =
  | number
  | { kind: 'not'; operand: CompiledCondition }
  | { kind: 'hedge'; hedge: Hedge; operand: CompiledCondition }
  | { kind: 'and' | 'or'; operands: CompiledCondition[] };

const negateExpression = (operand: CompiledCondition): CompiledCondition =>
  typeof operand !== 'number' && operand.kind === 'not' ? operand.operand : { kind: 'not', operand };

/**
 * Returns the literals that must all be positive for `expression` to be positive, appended to
 * `requiredLiterals`.
 */
export function collectRequiredLiterals(
  expression: CompiledCondition,
  requiredLiterals: number[] = [],
): number[] {
  if (typeof expression === 'number') requiredLiterals.push(expression);
  else if (expression.kind === 'hedge') collectRequiredLiterals(expression.operand, requiredLiterals);
  else if (expression.kind === 'and')
    for (const operand of expression.operands) collectRequiredLiterals(operand, requiredLiterals);
  return requiredLiterals;
}

export function isConjunctionOfLiterals(expression: CompiledCondition): boolean {
  return (
    typeof expression === 'number' ||
    (expression.kind === 'and' && expression.operands.every(isConjunctionOfLiterals))
  );
}

/** Returns the literal indices in `expression`, from left to right. */
export function collectLiterals(expression: CompiledCondition): number[] {
  if (typeof expression === 'number') return [expression];
  return 'operand' in expression
    ? collectLiterals(expression.operand)
    : expression.operands.flatMap(collectLiterals);
}

/** Evaluates `expression` with min for `and` and max for `or`, ignoring hedges. */
export function evaluateWithMinMax(expression: CompiledCondition, degrees: Float64Array): number {
  if (typeof expression === 'number') return degrees[expression];
  if ('operand' in expression) {
    const degree = evaluateWithMinMax(expression.operand, degrees);
    return expression.kind === 'not' ? 1 - degree : degree;
  }
  const isAnd = expression.kind === 'and';
  let result = Number(isAnd);
  for (const operand of expression.operands) {
    const degree = evaluateWithMinMax(operand, degrees);
    result = isAnd ? Math.min(result, degree) : Math.max(result, degree);
  }
  return result;
}

/** Compiles and evaluates the conditions of one output's rules. */
export class ConditionEvaluator {
  readonly literals: Literal[] = [];
  private readonly literalIndicesByVariable: Map<number | string, number>[];
  private readonly applyOr: (a: number, b: number) => number;

  constructor(
    private readonly termTable: TermTable,
    private readonly settings: OutputSettings,
  ) {
    this.literalIndicesByVariable = termTable.variables.map(() => new Map());
    this.applyOr = DISJUNCTIONS[settings.or];
  }

  compile(condition: Condition, negated = false): CompiledCondition {
    if ('variable' in condition) {
      const literalIndex = this.getOrAddLiteral(condition, negated);
      return negated ? negateExpression(literalIndex) : literalIndex;
    }
    if (condition.kind === 'not') return negateExpression(this.compile(condition.operand, !negated));
    if (condition.kind === 'hedge') {
      return { kind: 'hedge', hedge: condition.hedge, operand: this.compile(condition.operand, negated) };
    }
    return {
      kind: condition.kind,
      operands: condition.operands.map((operand) => this.compile(operand, negated)),
    };
  }

  computeLiteralDegree({ terms, interval, negated }: Literal, value: VariableValue): number {
    if (!terms && !interval) return Number((value === null) !== negated);
    if (value === null) return 0;
    if (interval) return computeIntervalMatchDegree(interval, value);
    let degree = terms ? terms[0].computeMatchDegree(value) : 0;
    for (let index = 1; terms && index < terms.length; index++)
      degree = this.applyOr(degree, terms[index].computeMatchDegree(value));
    return negated ? Math.max(0, 1 - degree) : degree;
  }

  /**
   * Returns the degree of `expression`, given each literal's degree in `degrees`. `and` overrides the
   * configured t-norm.
   */
  evaluate(
    expression: CompiledCondition,
    degrees: Float64Array,
    and: Conjunction = this.settings.and,
  ): number {
    if (typeof expression === 'number') return degrees[expression];
    if (expression.kind === 'not') return Math.max(0, 1 - this.evaluate(expression.operand, degrees, and));
    if (expression.kind === 'hedge')
      return HEDGES[expression.hedge](this.evaluate(expression.operand, degrees, and));
    const { operands } = expression;
    const isAnd = expression.kind === 'and';
    let result = this.evaluate(operands[0], degrees, and);
    for (let index = 1; index < operands.length; index++) {
      const operand = operands[index];
      const degree = typeof operand === 'number' ? degrees[operand] : this.evaluate(operand, degrees, and);
      if (!isAnd) result = this.applyOr(result, degree);
      else if (and === 'min') result = degree < result ? degree : result;
      else if (and === 'product')
        result = result > 0 && degree > 0 ? Math.max(MIN_POSITIVE_DEGREE, result * degree) : 0;
      else result = CONJUNCTIONS[and](result, degree);
    }
    return result;
  }

  /**
   * Returns the logarithm of `evaluate`. It remains exact where Gaussians or their product would underflow.
   */
  evaluateLogDegree(
    expression: CompiledCondition,
    degrees: Float64Array,
    values: readonly VariableValue[],
  ): number {
    const { and } = this.settings;
    if (typeof expression === 'number') {
      const { variable, terms, negated } = this.literals[expression];
      const value = values[variable];
      if (terms?.length === 1 && !negated && typeof value === 'number')
        return terms[0].computeLogDegree(value);
    } else if (expression.kind === 'and' && (and === 'product' || and === 'min')) {
      let result = 0;
      for (const operand of expression.operands) {
        const logDegree = this.evaluateLogDegree(operand, degrees, values);
        result = and === 'product' ? result + logDegree : Math.min(result, logDegree);
      }
      return result;
    }
    return Math.log(this.evaluate(expression, degrees));
  }

  private getOrAddLiteral(proposition: Proposition, negated: boolean): number {
    const { variable } = proposition;
    const key =
      proposition.kind === 'is'
        ? 2 * proposition.term + Number(negated)
        : JSON.stringify([proposition, negated]);
    let literalIndex = this.literalIndicesByVariable[variable].get(key);
    if (literalIndex === undefined) {
      const variableTerms = this.termTable.geometries[variable];
      const terms =
        'term' in proposition
          ? getReferencedTerms(proposition, variableTerms).map((termIndex) => variableTerms[termIndex])
          : undefined;
      const interval =
        proposition.kind === 'compare'
          ? createComparisonInterval(proposition.comparison, proposition.value, negated)
          : undefined;
      literalIndex = this.literals.push({ variable, negated, terms, interval }) - 1;
      this.literalIndicesByVariable[variable].set(key, literalIndex);
    }
    return literalIndex;
  }
}
