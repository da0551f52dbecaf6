import { STATUSES, type Case, type Expectation, type Observed } from '../../rule-base';
import { formatList } from '../../text/words';
import { foldName, NameIndex } from '../names';
import { createReplacementFix, quoteExcerpt } from '../problem-list';
import type { CaseNode, ExpectationNode, Statement, ValueNode } from '../syntax/tree';
import { resolveObservedValue } from './observed-value';
import { formatNameChoices, type SymbolTable } from './symbol-table';

function reportInvalidValue(symbols: SymbolTable, variable: number, value: ValueNode): void {
  if (value.name) symbols.resolveTerm(variable, value.name);
  else {
    const labels = formatNameChoices(symbols.ruleBase.variables[variable].terms);
    symbols.problems.addError(
      value,
      'value',
      `${symbols.printVariableName(variable)} takes a label, not a number. Use ${labels}.`,
    );
  }
}

/** Resolves a case's `given` clause to values indexed by variable. Omitted variables are null. */
function checkCaseInputs(symbols: SymbolTable, node: CaseNode): Observed[] {
  const { variables } = symbols.ruleBase;
  const values = new Array<Observed>(variables.length).fill(null);
  const seenVariables = new Set<number>();
  for (const { variable: name, value } of node.given) {
    const variable = symbols.resolveVariableWithRole(
      name,
      'input',
      'a case gives only inputs. Put it after “expect”',
    );
    if (variable === undefined) continue;
    if (seenVariables.has(variable)) {
      symbols.problems.addError(
        name,
        'duplicate',
        `This case gives ${symbols.printVariableName(variable)} twice. Keep only one.`,
      );
    }
    seenVariables.add(variable);
    const observed = resolveObservedValue(variables[variable], value, (term) =>
      symbols.findTerm(variable, term),
    );
    if (observed === undefined) reportInvalidValue(symbols, variable, value);
    else values[variable] = observed;
  }
  return values;
}

function checkExpectation(symbols: SymbolTable, node: ExpectationNode): Expectation | undefined {
  const output = symbols.resolveVariableWithRole(
    node.output,
    'output',
    'a case expects only outputs. Put it after “given”',
  );
  if (output === undefined) return undefined;
  const commonFields = { output, source: symbols.problems.toSource(node) };
  const name = node.kind === 'status' ? node.status : node.value.name;
  const status = name && STATUSES.find((candidate) => candidate === foldName(name.text));
  if (node.kind === 'status') {
    if (status) return { ...commonFields, kind: 'status', status };
    symbols.reportUnknownName(
      node.status,
      `${quoteExcerpt(node.status.text)} isn't a status.`,
      STATUSES,
      `Use ${formatList(STATUSES, 'or')}.`,
    );
    return undefined;
  }
  const { value, within } = node;
  const isNumeric = symbols.ruleBase.variables[output].scale === 'numeric';
  if (within && (within.value < 0 || !isNumeric)) {
    const message = isNumeric
      ? '“within” takes a number of 0 or more.'
      : 'A label is either met or not. Remove “within”.';
    symbols.problems.addError(within, 'value', message);
  }
  if (isNumeric && value.number !== undefined) {
    return { ...commonFields, kind: 'value', value: value.number, ...(within && { within: within.value }) };
  }
  const term = name && symbols.findTerm(output, name);
  if (term !== undefined) return { ...commonFields, kind: 'term', term };
  if (status) {
    const newText = `status of ${symbols.printVariableName(output)} is ${status}`;
    symbols.problems.addError(
      node,
      'value',
      `“${status}” is a status. Write: expect ${newText}`,
      createReplacementFix(node, newText),
    );
  } else reportInvalidValue(symbols, output, value);
  return undefined;
}

/** Checks cases and expectations in source order, because an `expect` belongs to the preceding case. */
export function checkCases(symbols: SymbolTable, statements: readonly Statement[]): void {
  const { ruleBase, problems } = symbols;
  const names = new NameIndex();
  let currentCase: Case | undefined;
  for (const node of statements) {
    if (node.kind === 'invalid') currentCase ??= { given: [], expectations: [] };
    else if (node.kind === 'case') {
      currentCase = {
        given: checkCaseInputs(symbols, node),
        expectations: [],
        source: problems.toSource(node),
      };
      ruleBase.cases.push(currentCase);
      if (!node.name) continue;
      currentCase.name = node.name.text;
      if (names.add(currentCase.name, 0)) continue;
      problems.add(
        'warning',
        node.name,
        'duplicate',
        `Another case is named ${quoteExcerpt(currentCase.name)}. Rename one, to tell their results apart.`,
      );
    } else if (node.kind === 'expect') {
      const expectations = node.expectations.flatMap(
        (expectationNode) => checkExpectation(symbols, expectationNode) ?? [],
      );
      if (currentCase) for (const expectation of expectations) currentCase.expectations.push(expectation);
      else
        problems.addError(
          node,
          'no-case',
          'This “expect” has no case before it. Start one, as in: case "heat wave": given Heat = 41',
        );
    }
  }
}
