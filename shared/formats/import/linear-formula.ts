// Parses other tools' formulas with the rule language's grammar. Their factors also allow parentheses,
// powers and repeated negation.
import {
  createVariableExpression,
  getConstantTerm,
  getVariableAddends,
  negateExpression,
  parseSum,
  type FormulaDialect,
  type LinearExpression,
} from '../../language/syntax/parse-formula';
import type { Formula } from '../../rule-base';
import { tryParseImportedNumber, quoteImportedText } from './imported-rule-base';
import type { NameResolver } from './name-resolver';
import { ImportTokenCursor, type ImportToken } from './tokens';

/** Returns `expression` with one addend per variable, in order of first occurrence. */
function combineLikeTerms(expression: LinearExpression<number>): LinearExpression<number> {
  if (typeof expression === 'number') return expression;
  const factors = new Map<number, number>();
  for (const { variable, factor } of expression.addends)
    factors.set(variable, (factors.get(variable) ?? 0) + factor);
  return { ...expression, addends: Array.from(factors, ([variable, factor]) => ({ variable, factor })) };
}

/** Parses and expands an arithmetic expression. Throws `InputError` if it is not linear in the inputs. */
export function parseLinearFormula(tokens: ImportToken[], line: number, resolver: NameResolver): Formula {
  const cursor = new ImportTokenCursor(tokens, 'formula', line);
  const throwFormulaError = (reason: string): never =>
    cursor.throwError(`Its formula ${reason}, and Lacuna's formulas only add up multiples of inputs.`);
  const dialect: FormulaDialect<number> = {
    acceptOperator: (operators) => operators.find((operator) => cursor.accept(operator)),
    parseFactor,
    // Can differ from `dividend / divisor` in the last digit, which appears in the imported text.
    computeQuotient: (dividend, divisor) => dividend * (1 / divisor),
    throwNonlinearError: (operator) =>
      throwFormulaError(operator === '/' ? 'divides by an input' : 'multiplies inputs together'),
  };

  function parseAtom(): LinearExpression<number> {
    if (cursor.accept('(')) {
      const inner = cursor.parseNested(() => combineLikeTerms(parseSum(dialect)));
      cursor.expect(')');
      return inner;
    }
    if (tryParseImportedNumber(cursor.peek().text) !== undefined) return cursor.expectNumber();
    const name = cursor.expectName('a number or an input');
    if (cursor.peek().text === '(') throwFormulaError(`uses ${quoteImportedText(name.text)}`);
    const variable = resolver.resolveVariable(name, 'input');
    if (resolver.variables[variable].role === 'output') throwFormulaError(`uses the output ${name.text}`);
    return createVariableExpression(variable);
  }

  function parseFactor(): LinearExpression<number> {
    if (cursor.accept('-', '~')) return negateExpression(cursor.parseNested(parseFactor));
    cursor.accept('+');
    const powerBase = parseAtom();
    if (!cursor.accept('^')) return powerBase;
    const exponent = cursor.parseNested(parseFactor);
    if (exponent === 1) return powerBase;
    return typeof powerBase === 'number' && typeof exponent === 'number'
      ? powerBase ** exponent
      : throwFormulaError('has a power of an input');
  }

  const sum = combineLikeTerms(parseSum(dialect));
  cursor.expectEnd();
  return {
    constant: getConstantTerm(sum),
    parts: getVariableAddends(sum).filter(({ factor }) => factor !== 0),
  };
}
