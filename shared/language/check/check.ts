import { createEmptyRuleBase } from '../../rule-base';
import { LIMITS, formatLimitMessage } from '../limits';
import type { ProblemList } from '../problem-list';
import { filterStatements, type Statement } from '../syntax/tree';
import { checkCases } from './check-cases';
import { checkCycles } from './check-cycles';
import { checkDirections } from './check-directions';
import { checkNetwork, checkOtherwise, checkRules } from './check-rules';
import { checkSettingEffects } from './check-setting-effects';
import { checkSettings } from './check-settings';
import { checkTermsInRange, declareVariable, reportDuplicate } from './check-variables';
import { SymbolTable, type SymbolReference } from './symbol-table';

function checkTitle(symbols: SymbolTable, statements: readonly Statement[]): void {
  const [first, ...duplicates] = filterStatements(statements, 'title');
  if (first) symbols.ruleBase.title = first.text;
  for (const duplicate of duplicates)
    reportDuplicate(symbols, duplicate, 'There is a title', first, 'Keep only one.');
}

function checkHasOutput({ ruleBase, problems }: SymbolTable, statements: readonly Statement[]): void {
  if (problems.hasErrors || ruleBase.variables.some(({ role }) => role === 'output')) return;
  const lastStatement = statements.at(-1);
  if (lastStatement) {
    const span = lastStatement.kind === 'variable' ? lastStatement.name : lastStatement;
    problems.addError(
      span,
      'no-output',
      'There is no output to conclude. Declare one, as in: output Water from 0 to 40',
    );
  } else {
    const span = { start: problems.lines.getLineStart(1), end: problems.lines.getLineStart(1) };
    problems.addError(
      span,
      'empty',
      'This rule base is empty. Start with an input, as in: input Heat from 0 to 45',
    );
  }
}

/**
 * Resolves the names in `statements` and builds the rule base. If there are errors, it contains only the
 * valid parts.
 */
export function checkStatements(
  statements: readonly Statement[],
  problems: ProblemList,
  references?: SymbolReference[],
): SymbolTable {
  const symbols = new SymbolTable(createEmptyRuleBase(), problems, references);
  const variables = filterStatements(statements, 'variable');
  const firstExcessTerm = variables.flatMap(({ terms }) => terms).at(LIMITS.terms);
  if (firstExcessTerm) {
    problems.addError(firstExcessTerm, 'limit', formatLimitMessage(LIMITS.terms, 'terms and labels'));
    return symbols;
  }
  checkTitle(symbols, statements);
  for (const node of variables) declareVariable(symbols, node);
  const settings = filterStatements(statements, 'setting');
  checkSettings(symbols, settings);
  checkTermsInRange(symbols);
  for (const node of filterStatements(statements, 'network')) checkNetwork(symbols, node);
  checkRules(symbols, filterStatements(statements, 'rule'));
  for (const node of filterStatements(statements, 'otherwise')) checkOtherwise(symbols, node);
  checkCases(symbols, statements);
  checkDirections(symbols, filterStatements(statements, 'direction'));
  checkCycles(symbols);
  checkHasOutput(symbols, statements);
  if (!problems.hasErrors) checkSettingEffects(symbols, settings);
  return symbols;
}
