// Parses FCL FUZZIFY and DEFUZZIFY blocks.
import type { Shape } from '../../fuzzy/shapes';
import { LIMITS } from '../../language/limits';
import type { Formula } from '../../rule-base';
import { findValueByName } from '../dialects/operator-names';
import { FUZZYLITE_SHAPES, JFUZZYLOGIC_SHAPES } from '../dialects/shape-names';
import { createConstantFormula } from '../formulas';
import { tryParseImportedNumber, resolveOperator, type ImportedVariable } from './imported-rule-base';
import type { FclParserContext } from './fcl-dialect';
import { parseLinearFormula } from './linear-formula';
import { importFuzzyliteTerm, importShape } from './term-definitions';
import { ImportTokenCursor, isIdentifierToken, type ImportToken } from './tokens';

const STATEMENT_KEYWORDS = ['term', 'range', 'method', 'default', 'accu', 'lock', 'enabled'];

export function parseFclRange(cursor: ImportTokenCursor): { min: number; max: number } {
  cursor.accept(':=', ':');
  cursor.expect('(');
  const min = cursor.expectNumber();
  if (!cursor.accept('..', ',')) cursor.throwExpected('".."');
  const max = cursor.expectNumber();
  cursor.expect(')');
  return { min, max };
}

/** Parses the `: VALUE` after a setting's keyword, and returns the value token. */
export function parseFclSettingValue(cursor: ImportTokenCursor): ImportToken {
  if (!cursor.accept(':', ':=')) cursor.throwExpected('":"');
  return cursor.expectName('the name of a method');
}

/** Parses the statements up to `closingKeyword` into `variable`. */
export function parseFclTermBlock(
  context: FclParserContext,
  variable: ImportedVariable,
  closingKeyword: string,
): void {
  const { cursor, operatorNames } = context;
  if (variable.role === 'output')
    variable.defuzzifier ??= resolveOperator(operatorNames.defuzzifiers, 'COG', variable.line);
  while (!cursor.accept(closingKeyword)) {
    if (!STATEMENT_KEYWORDS.includes(cursor.peek().keyword))
      cursor.throwExpected(`TERM or ${closingKeyword.toUpperCase()}`);
    const { keyword, line } = cursor.next();
    if (keyword === 'term') addTerm(context, variable, closingKeyword);
    else if (keyword === 'range') Object.assign(variable, parseFclRange(cursor));
    else if (keyword === 'method')
      variable.defuzzifier = resolveOperator(
        operatorNames.defuzzifiers,
        parseFclSettingValue(cursor).text,
        line,
      );
    else if (keyword === 'accu')
      variable.aggregation = resolveOperator(
        operatorNames.disjunctions,
        parseFclSettingValue(cursor).text,
        line,
      );
    else if (keyword === 'enabled') variable.isDisabled = parseFclSettingValue(cursor).keyword === 'false';
    else {
      if (!cursor.accept(':=', ':')) cursor.throwExpected('":="');
      do {
        if (cursor.accept('nc', 'previous', 'valid')) variable.keepsPreviousValue = true;
        else if (keyword === 'default') variable.defaultValue = cursor.expectNumber();
        else if (cursor.accept('range')) variable.isClamped = true;
        else cursor.throwExpected('RANGE or PREVIOUS');
      } while (cursor.accept('|'));
    }
    cursor.accept(';');
  }
}

function addTerm(context: FclParserContext, variable: ImportedVariable, closingKeyword: string): void {
  const { cursor, imported, dialect } = context;
  const { text: name, line } = cursor.expectName('the name of a term');
  cursor.expect(':=');
  // In fuzzylite a term ends at the end of its line, so the semicolon may be missing.
  const tokens = cursor.consumeUntil(
    (token) =>
      token.keyword === ';' ||
      token.keyword === closingKeyword ||
      (token.line > line && STATEMENT_KEYWORDS.includes(token.keyword)),
  );
  const term = { name, line, parseDefinition: () => parseTermDefinition(context, tokens, line) };
  if (variable.terms.length === LIMITS.termsPerVariable)
    cursor.throwError(`${variable.name} has too many terms.`);
  const duplicateIndex =
    dialect === 'jfuzzylogic' ? variable.terms.findIndex((other) => other.name === name) : -1;
  if (duplicateIndex < 0) variable.terms.push(term);
  else {
    variable.terms[duplicateIndex] = term;
    imported.notes.addWarning(
      'repeated-term',
      `${variable.name} has two terms called ${name}. As in jFuzzyLogic, the later one counts.`,
      line,
    );
  }
}

function parseTermDefinition(
  { resolver, dialect }: FclParserContext,
  tokens: ImportToken[],
  line: number,
): Shape | Formula {
  const cursor = new ImportTokenCursor(tokens, 'term', line);
  if (cursor.accept('function')) return parseLinearFormula(tokens.slice(1), line, resolver);
  const hasShapeName =
    isIdentifierToken(cursor.peek()) && tryParseImportedNumber(cursor.peek().text) === undefined;
  const kind = hasShapeName ? cursor.next().text : undefined;
  const hasPoints = cursor.peek().text === '(';
  const numbers = parseNumberList(cursor);
  if (kind === undefined) {
    if (hasPoints) return importShape(FUZZYLITE_SHAPES, 'Discrete', numbers, dialect === 'fuzzylite');
    if (numbers.length !== 1)
      cursor.throwError('Expected one number, points such as (0, 1) (5, 0), or a shape such as TRIAN 0 1 2.');
    return dialect === 'fuzzylite'
      ? createConstantFormula(numbers[0])
      : { kind: 'number', parameters: numbers };
  }
  // Both dialects have a cosine shape, with different parameters.
  const isJFuzzyLogicShape =
    findValueByName(JFUZZYLOGIC_SHAPES, kind) &&
    !(dialect === 'fuzzylite' && findValueByName(FUZZYLITE_SHAPES, kind));
  return isJFuzzyLogicShape
    ? importShape(JFUZZYLOGIC_SHAPES, kind, numbers)
    : importFuzzyliteTerm(kind, numbers, resolver.variables);
}

/** Parses the remaining tokens as numbers and `(x, y)` pairs, and returns them as a flat array. */
function parseNumberList(cursor: ImportTokenCursor): number[] {
  const numbers: number[] = [];
  while (!cursor.isAtEnd) {
    if (cursor.accept('(')) {
      numbers.push(cursor.expectNumber());
      cursor.accept(',');
      numbers.push(cursor.expectNumber());
      cursor.expect(')');
      cursor.accept(',');
    } else numbers.push(cursor.expectNumber());
  }
  return numbers;
}
