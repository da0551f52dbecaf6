// Converts an `ImportedRuleBase` to a `RuleBase` that gives the same conclusions wherever a rule fires.
import { InputError } from '../../problem';
import { createEmptyRuleBase, collectPropositions, type RuleBase } from '../../rule-base';
import { createConstantFormula } from '../formulas';
import { collapseToSingleLine, UniqueNameAllocator } from '../unique-names';
import type { ImportedRuleBase } from './imported-rule-base';
import { convertImportedInput } from './convert-input';
import { convertImportedOutput, type ConvertedOutput } from './convert-output';
import type { ConvertedVariable, VariableConversionContext } from './convert-terms';
import { OperatorCollector } from './operator-settings';
import { RuleTranslator } from './translate-rules';

/** Matches the default names that other tools give an untitled system. */
const PLACEHOLDER_TITLE = /^(untitled\d*|fis|(mamdani|sugeno)(type\d)?)?$/i;

export function convertImportedRuleBase(imported: ImportedRuleBase): RuleBase {
  const { notes } = imported;
  for (const role of ['input', 'output']) {
    if (
      imported.variables.some(
        (variable) => variable.role === role && !(role === 'output' && variable.isDisabled),
      )
    )
      continue;
    throw new InputError(`This file declares no ${role}, and a rule base needs at least one.`, 1);
  }
  if (imported.rules.length === 0)
    notes.addWarning('no-rules', 'This file has no rules. Is part of it missing?', 1);
  const contexts = createConversionContexts(imported);
  const convertedVariables: ConvertedVariable[] = [];
  for (const [index, context] of contexts.entries())
    if (context.importedVariable.role === 'input') convertedVariables[index] = convertImportedInput(context);
  const inputs = convertedVariables.map(({ variable }) => variable);
  const negatedOutputs = new Set(
    imported.rules.flatMap((rule) =>
      rule.consequents.filter((consequent) => consequent.negated).map((consequent) => consequent.output),
    ),
  );

  const ruleBase = createEmptyRuleBase();
  const title = collapseToSingleLine(imported.title ?? '');
  ruleBase.title = PLACEHOLDER_TITLE.test(title) ? undefined : title;
  Object.assign(ruleBase.settings, { match: 0, cutoff: 0, threshold: imported.threshold ?? 0 });
  const operators = new OperatorCollector();
  const variableIndices = contexts.map((context, index) => {
    const { role, isDisabled, line } = context.importedVariable;
    if (isDisabled)
      notes.addInfo('disabled', `${context.name} is switched off, so it plays no part in the rules.`, line);
    if (role === 'input') return ruleBase.variables.push(convertedVariables[index].variable) - 1;
    const output = convertImportedOutput(context, inputs, negatedOutputs.has(index));
    convertedVariables[index] = output;
    return isDisabled ? -1 : addOutput(ruleBase, output, context, operators);
  });

  const translator = new RuleTranslator(imported, convertedVariables, variableIndices, operators);
  ruleBase.rules = imported.rules.flatMap((rule) => translator.translateRule(rule));
  operators.applyToSettings(ruleBase.settings);
  return ruleBase;
}

/** Creates a context for each variable, with a unique name and the reference count of each term. */
function createConversionContexts({
  variables,
  rules,
  notes,
  chainingMode,
}: ImportedRuleBase): VariableConversionContext[] {
  const names = new UniqueNameAllocator();
  const contexts = variables.map((importedVariable, index): VariableConversionContext => {
    const name = names.allocate(importedVariable.name, `${importedVariable.role} ${index + 1}`);
    if (name !== importedVariable.name.trim()) {
      notes.addInfo(
        'renamed',
        `The ${importedVariable.role} "${importedVariable.name}" is called "${name}" here, so that each has a name of its own.`,
        importedVariable.line,
      );
    }
    return { importedVariable, name, termUseCounts: importedVariable.terms.map(() => 0), notes };
  });
  const countTermUse = (variable: number, term: number): void => {
    if (!variables[variable].isDisabled) contexts[variable].termUseCounts[term]++;
  };
  for (const { condition, consequents } of rules) {
    for (const proposition of collectPropositions(condition)) {
      if (
        proposition.kind === 'is' &&
        (variables[proposition.variable].role === 'input' || chainingMode === 'value')
      )
        countTermUse(proposition.variable, proposition.term);
    }
    for (const { output, term } of consequents) countTermUse(output, term);
  }
  return contexts;
}

/**
 * Appends the output to `ruleBase`, records its operators and default value, and returns its variable index.
 */
function addOutput(
  ruleBase: RuleBase,
  convertedOutput: ConvertedOutput,
  { importedVariable, termUseCounts }: VariableConversionContext,
  operators: OperatorCollector,
): number {
  const output = ruleBase.variables.push(convertedOutput.variable) - 1;
  operators.setOperator(output, 'defuzzifier', convertedOutput.defuzzifier);
  if (
    termUseCounts.some((count) => count > 0) &&
    (convertedOutput.hasFuzzySets || convertedOutput.defuzzifier === 'singletons')
  ) {
    operators.recordOperator(output, 'aggregation', importedVariable.aggregation, importedVariable.line);
  }
  if (convertedOutput.defaultValue !== undefined) {
    ruleBase.otherwise.push({
      kind: 'formula',
      output,
      formula: createConstantFormula(convertedOutput.defaultValue),
    });
  }
  return output;
}
