// The grammar of linear formulas, for the rule language and the importers:
//
//   sum     = product { ("+" | "-") product }
//   product = factor { ("*" | "/") factor }
//
// A `FormulaDialect` supplies the tokens, the factors and the error messages.

/** An expanded expression with at least one variable. Each occurrence of a variable is a separate addend. */
interface LinearCombination<Variable> {
  /** Undefined if there is no constant term, which unlike 0 is unchanged by an infinite multiplier. */
  constant: number | undefined;
  addends: { variable: Variable; factor: number }[];
}

export type LinearExpression<Variable> = number | LinearCombination<Variable>;

export interface FormulaDialect<Variable> {
  /** Consumes and returns the next token if it is one of `operators`. */
  acceptOperator<Operator extends string>(operators: readonly Operator[]): Operator | undefined;
  /** Parses an operand of `*` or `/`. The caller may mutate the result. */
  parseFactor(): LinearExpression<Variable>;
  /** Returns the quotient, with the dialect's floating-point rounding. */
  computeQuotient(dividend: number, divisor: number): number;
  /** Throws the error for a product of two variables (`*`), or for a division by a variable (`/`). */
  throwNonlinearError(operator: '*' | '/'): never;
  /** Called after each signed `addend` is added to `sum`. May throw. */
  validateAddend?(addend: LinearExpression<Variable>, sum: LinearExpression<Variable>): void;
}

export function createVariableExpression<Variable>(
  variable: Variable,
  factor = 1,
): LinearExpression<Variable> {
  return { constant: undefined, addends: [{ variable, factor }] };
}

export function getConstantTerm(expression: LinearExpression<unknown>): number {
  return typeof expression === 'number' ? expression : (expression.constant ?? 0);
}

export function getVariableAddends<Variable>(
  expression: LinearExpression<Variable>,
): LinearCombination<Variable>['addends'] {
  return typeof expression === 'number' ? [] : expression.addends;
}

/** Applies `transform` to every coefficient and to the constant term. Mutates `expression`. */
function transformCoefficients<Variable>(
  expression: LinearExpression<Variable>,
  transform: (coefficient: number) => number,
): LinearExpression<Variable> {
  if (typeof expression === 'number') return transform(expression);
  if (expression.constant !== undefined) expression.constant = transform(expression.constant);
  for (const addend of expression.addends) addend.factor = transform(addend.factor);
  return expression;
}

/** Returns −`expression`. Mutates `expression`. */
export function negateExpression<Variable>(
  expression: LinearExpression<Variable>,
): LinearExpression<Variable> {
  return transformCoefficients(expression, (coefficient) => -coefficient);
}

/** Returns `left` + `right`. Mutates `left`. */
function addExpressions<Variable>(
  left: LinearExpression<Variable>,
  right: LinearExpression<Variable>,
): LinearExpression<Variable> {
  if (typeof left === 'number' && typeof right === 'number') return left + right;
  const sum: LinearCombination<Variable> = typeof left === 'number' ? { constant: left, addends: [] } : left;
  const constant = typeof right === 'number' ? right : right.constant;
  if (constant !== undefined) sum.constant = (sum.constant ?? 0) + constant;
  for (const addend of getVariableAddends(right)) sum.addends.push(addend);
  return sum;
}

function parseProduct<Variable>(dialect: FormulaDialect<Variable>): LinearExpression<Variable> {
  let product = dialect.parseFactor();
  for (let operator; (operator = dialect.acceptOperator(['*', '/']));) {
    const left = product;
    const right = dialect.parseFactor();
    const isDivision = operator === '/';
    if (typeof right === 'number')
      product = transformCoefficients(left, (coefficient) =>
        isDivision ? dialect.computeQuotient(coefficient, right) : coefficient * right,
      );
    else if (typeof left === 'number' && !isDivision)
      product = transformCoefficients(right, (coefficient) => coefficient * left);
    else dialect.throwNonlinearError(operator);
  }
  return product;
}

/** Parses and expands a sum of products, and stops at the first token that cannot continue it. */
export function parseSum<Variable>(dialect: FormulaDialect<Variable>): LinearExpression<Variable> {
  let sum = parseProduct(dialect);
  dialect.validateAddend?.(sum, sum);
  for (let operator; (operator = dialect.acceptOperator(['+', '-']));) {
    const product = parseProduct(dialect);
    const addend = operator === '-' ? negateExpression(product) : product;
    sum = addExpressions(sum, addend);
    dialect.validateAddend?.(addend, sum);
  }
  return sum;
}
