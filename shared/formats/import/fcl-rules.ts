// Parses FCL RULEBLOCK sections.
import type { Disjunction } from '../../fuzzy/operators';
import { InputError } from '../../problem';
import { JFUZZYLOGIC_OPERATORS, JFUZZYLOGIC_PAIRS, findNameByValue } from '../dialects/operator-names';
import {
  resolveOperator,
  type ImportedRuleOperators,
  type ImportedRule,
  type ImportedOperator,
} from './imported-rule-base';
import type { FclParserContext } from './fcl-dialect';
import { parseFclSettingValue } from './fcl-terms';
import { parseRuleTokens } from './rule-parser';
import type { ImportToken } from './tokens';

export interface FclRuleBlock {
  name: string;
  line: number;
  /**
   * Parses the block's rules and adds them to the imported rule base. Call it after all terms are parsed,
   * since terms may follow the rules in the file.
   */
  addRules(): void;
}

const STATEMENT_KEYWORDS = ['rule', 'and', 'or', 'act', 'accu', 'enabled'];
const MIXED_OPERATORS_NOTE =
  'AND and OR are mixed with no brackets. jFuzzyLogic reads them from left to right, so the import does too, and shows the brackets. In the standard, AND binds tighter.';

export function parseFclRuleBlock(context: FclParserContext, openingToken: ImportToken): FclRuleBlock {
  const { cursor, operatorNames, dialect, imported } = context;
  const heading = cursor.consumeUntil(
    ({ keyword }) => STATEMENT_KEYWORDS.includes(keyword) || keyword === 'end_ruleblock',
  );
  const unexpectedToken = heading.find((token, index) => index > 0 && token.line > openingToken.line);
  if (unexpectedToken)
    cursor.throwError('Expected AND, ACT, ACCU or RULE after the name of the rule block.', unexpectedToken);

  const operators: ImportedRuleOperators = {
    implication: resolveOperator(operatorNames.conjunctions, 'MIN', openingToken.line),
  };
  let accumulation: ImportedOperator<Disjunction> | undefined;
  let isEnabled = true;
  const rules: { name: string; line: number; tokens: ImportToken[] }[] = [];
  while (!cursor.accept('end_ruleblock')) {
    if (!STATEMENT_KEYWORDS.includes(cursor.peek().keyword)) cursor.throwExpected('RULE or END_RULEBLOCK');
    const { keyword, line } = cursor.next();
    if (keyword === 'rule') {
      const label = cursor.consumeUntil((token) => [':', 'if', ';'].includes(token.keyword));
      cursor.accept(':');
      const tokens = cursor.consumeUntil(
        (token) =>
          [';', 'end_ruleblock'].includes(token.keyword) || (token.keyword === 'rule' && token.line > line),
      );
      rules.push({ name: label.map((token) => token.text).join(''), line, tokens });
    } else {
      const valueToken = parseFclSettingValue(cursor);
      if (keyword === 'enabled') isEnabled = valueToken.keyword !== 'false';
      else if (keyword === 'act')
        operators.implication = resolveOperator(operatorNames.conjunctions, valueToken.text, line);
      else if (keyword === 'accu')
        accumulation = resolveOperator(operatorNames.disjunctions, valueToken.text, line);
      else if (keyword === 'and')
        operators.and = resolveOperator(operatorNames.conjunctions, valueToken.text, line);
      else operators.or = resolveOperator(operatorNames.disjunctions, valueToken.text, line);
    }
    cursor.accept(';');
  }
  completeOperatorPair(context, operators, openingToken.line);

  function addRules(): void {
    if (!isEnabled) {
      imported.notes.addInfo(
        'disabled',
        `The rule block on line ${openingToken.line} is switched off, so it is left out.`,
        openingToken.line,
      );
      return;
    }
    for (const { name, line, tokens } of rules) {
      const { isAmbiguous, ...rule } = parseRuleTokens(
        tokens,
        line,
        context.resolver,
        dialect === 'jfuzzylogic',
      );
      if (isAmbiguous && dialect === 'jfuzzylogic')
        imported.notes.addWarning('left-to-right', MIXED_OPERATORS_NOTE, line);
      imported.rules.push({ ...rule, name: /^\d/.test(name) ? `R${name}` : name, line, operators });
      setAggregation(context, rule.consequents, accumulation, openingToken.line);
    }
  }
  return { name: heading.map((token) => token.text).join(' '), line: openingToken.line, addRules };
}

/**
 * Fills in a missing `and` or `or` in `operators` from `JFUZZYLOGIC_PAIRS`. If both are set and do not form a
 * pair, jFuzzyLogic uses the pair of the later one.
 */
function completeOperatorPair(
  { imported, dialect }: FclParserContext,
  operators: ImportedRuleOperators,
  line: number,
): void {
  const { and, or } = operators;
  const andPair = JFUZZYLOGIC_PAIRS.find((pair) => pair.and === and?.value);
  const orPair = JFUZZYLOGIC_PAIRS.find((pair) => pair.or === or?.value);
  const pair =
    (andPair && orPair && and && or && or.line >= and.line ? orPair : (andPair ?? orPair)) ??
    JFUZZYLOGIC_PAIRS[0];
  const { conjunctions, disjunctions } = JFUZZYLOGIC_OPERATORS;
  const pairedOperators = {
    and: { value: pair.and, sourceName: findNameByValue(conjunctions, pair.and) ?? pair.and, line },
    or: { value: pair.or, sourceName: findNameByValue(disjunctions, pair.or) ?? pair.or, line },
  };
  if (dialect === 'jfuzzylogic' && and && or && andPair && orPair && andPair !== orPair) {
    const pairText = `AND : ${pairedOperators.and.sourceName} and OR : ${pairedOperators.or.sourceName}`;
    const message = `jFuzzyLogic can't pair ${and.sourceName} with ${or.sourceName}. It goes by the later line and uses ${pairText}, as does the import.`;
    imported.notes.addWarning('operator-pair', message, Math.max(and.line, or.line));
    Object.assign(operators, pairedOperators);
  }
  operators.and ??= pairedOperators.and;
  operators.or ??= pairedOperators.or;
}

/**
 * Sets the aggregation of each output in `consequents` to `accumulation`, or to the dialect's default. Throws
 * `InputError` if blocks disagree.
 */
function setAggregation(
  { imported, dialect, operatorNames }: FclParserContext,
  consequents: ImportedRule['consequents'],
  accumulation: ImportedOperator<Disjunction> | undefined,
  line: number,
): void {
  const method =
    accumulation ??
    resolveOperator(operatorNames.disjunctions, dialect === 'jfuzzylogic' ? 'SUM' : 'MAX', line);
  for (const { output } of consequents) {
    const variable = imported.variables[output];
    const { value, sourceName } = (variable.aggregation ??= method);
    if (value !== method.value && (accumulation || dialect === 'jfuzzylogic')) {
      const cause = `${variable.name} is accumulated by ${sourceName} elsewhere and by ${method.sourceName} here.`;
      throw new InputError(
        `${cause} Lacuna has one method for each output: give every block the same ACCU.`,
        method.line,
      );
    }
    if (!accumulation && dialect === 'jfuzzylogic') {
      imported.notes.addInfo(
        'accumulation',
        'There is no ACCU, so conclusions are summed, as in jFuzzyLogic.',
        line,
      );
    }
  }
}
