// The two most common adjustments after an import. Each returns text edits, so the rest of the text is
// preserved.
import { computeShapeMembership } from '../fuzzy/shapes';
import { applyEdits, createDeleteEdit, createReplaceEdit } from '../language/edits/text-edits';
import { foldName, NameIndex, suggestName } from '../language/names';
import { printConsequent, printRuleBase } from '../language/print';
import { analyseText, readRuleBase } from '../language/read';
import { filterStatements } from '../language/syntax/tree';
import { InputError, type TextEdit } from '../problem';
import {
  createEmptyRuleBase,
  createCategoricalVariable,
  collectPropositions,
  type Consequent,
  type RuleBase,
} from '../rule-base';
import { UniqueNameAllocator } from './unique-names';

/** Returns edits that remove every `otherwise` statement, so that Lacuna interpolates where no rule fires. */
export function createRemoveDefaultsEdits(text: string): TextEdit[] {
  return filterStatements(analyseText(text).statements, 'otherwise').map((statement) =>
    createDeleteEdit(text, statement),
  );
}

/**
 * Returns the indices of the numeric variables that have two or more terms and are referenced only by term
 * name, so that the terms could be labels. Outputs come first.
 */
export function findCategoricalCandidates({ variables, rules, otherwise, networks }: RuleBase): number[] {
  const numericallyUsedVariables = new Set(networks.flatMap(({ output, inputs }) => [output, ...inputs]));
  for (const rule of rules) {
    for (const proposition of collectPropositions(rule.condition))
      if (proposition.kind !== 'is' && proposition.kind !== 'unknown')
        numericallyUsedVariables.add(proposition.variable);
    for (const consequent of rule.consequents)
      if (consequent.kind === 'formula' || consequent.negated)
        numericallyUsedVariables.add(consequent.output);
  }
  for (const consequent of [...otherwise, ...rules.flatMap(({ consequents }) => consequents)]) {
    if (consequent.kind !== 'formula' || consequent.formula.parts.length === 0) continue;
    numericallyUsedVariables.add(consequent.output);
    for (const { variable } of consequent.formula.parts) numericallyUsedVariables.add(variable);
  }
  return [...variables.keys()]
    .filter(
      (variableIndex) =>
        variables[variableIndex].scale === 'numeric' &&
        variables[variableIndex].terms.length > 1 &&
        !numericallyUsedVariables.has(variableIndex),
    )
    .sort((a, b) => variables[b].role.localeCompare(variables[a].role));
}

/**
 * Returns edits that convert the terms of the variable `name` to `one of` labels, so that no conclusion lies
 * between two terms. Throws `InputError` if the variable is unknown or its numeric values are used.
 */
export function createTermsToLabelsEdits(text: string, name: string): TextEdit[] {
  const { statements, symbols } = analyseText(text);
  const { ruleBase } = symbols;
  const variableIndex = new NameIndex(ruleBase.variables).find(name);
  if (variableIndex === undefined) {
    const suggestion = suggestName(
      name,
      ruleBase.variables.map((variable) => variable.name),
    );
    throw new InputError(
      `There is no variable called "${name}".${suggestion ? ` Did you mean "${suggestion}"?` : ''}`,
    );
  }
  const variable = ruleBase.variables[variableIndex];
  if (!findCategoricalCandidates(ruleBase).includes(variableIndex)) {
    const requirement =
      'That takes a number line with two terms or more, and rules that only name its terms.';
    throw new InputError(`${variable.name} can't become labels. ${requirement}`, variable.source?.line);
  }

  const uniqueNames = new UniqueNameAllocator();
  const labels = variable.terms.map((term) => uniqueNames.allocate(term.name, 'label'));
  const defaultConsequents = ruleBase.otherwise.flatMap((consequent): Consequent[] => {
    if (consequent.output !== variableIndex || consequent.kind !== 'formula') return [];
    const termIndex = variable.terms.findIndex(
      ({ shape }) => computeShapeMembership(shape, consequent.formula.constant) > 0.5,
    );
    // A default value that belongs to no term gets an extra label, "other".
    return [
      {
        kind: 'term',
        output: variableIndex,
        term: termIndex >= 0 ? termIndex : labels.push(uniqueNames.allocate('other', 'label')) - 1,
      },
    ];
  });
  const nominalVariable = {
    ...createCategoricalVariable(variable.name, variable.role, 'nominal', labels),
    required: variable.required,
  };
  const declarations = { variables: ruleBase.variables.with(variableIndex, nominalVariable) };

  const matchesName = (token?: { text: string }): boolean =>
    !!token && foldName(token.text) === foldName(name);
  const edits = statements.flatMap((statement): TextEdit[] => {
    if (statement.kind === 'variable' && matchesName(statement.name)) {
      return [
        createReplaceEdit(
          text,
          statement,
          printRuleBase({ ...createEmptyRuleBase(), variables: [nominalVariable] }).trim(),
        ),
      ];
    }
    if (
      statement.kind === 'setting' &&
      matchesName(statement.variable) &&
      ['defuzzifier', 'implication', 'aggregation'].includes(statement.name.key)
    ) {
      return [createDeleteEdit(text, statement)];
    }
    if (statement.kind !== 'otherwise' || defaultConsequents.length === 0) return [];
    return statement.consequents
      .filter(({ output }) => matchesName(output))
      .map((node) => createReplaceEdit(text, node, printConsequent(declarations, defaultConsequents[0])));
  });
  const error = readRuleBase(applyEdits(text, edits)).problems.find(({ severity }) => severity === 'error');
  if (error)
    throw new InputError(`${variable.name} can't become labels yet. ${error.message}`, variable.source?.line);
  return edits;
}
