import type { TextEdit } from '../../problem';
import type { Rule } from '../../rule-base';
import { printRule } from '../print/rules';
import {
  addStatement,
  parseEditableDocument,
  generateUniqueName,
  type EditableDocument,
} from './editable-document';
import { createInsertEdit, createDeleteEdit, createReplaceEdit } from './text-edits';
import { declareTerms, type NewTerm } from './terms';

/** Like `addRule`, for a document that is already parsed. */
export function declareRule(
  document: EditableDocument,
  rule: Rule,
  newTerms: readonly NewTerm[],
): TextEdit[] {
  const variables = document.ruleBase.variables.map((declaration, variableIndex) => {
    const addedTerms = newTerms.filter(({ variable }) => variable === variableIndex).map(({ term }) => term);
    return { ...declaration, terms: [...declaration.terms, ...addedTerms] };
  });
  const requestedName = rule.name;
  const name =
    requestedName &&
    generateUniqueName(document.ruleBase.rules, (suffix) =>
      suffix === 1 ? requestedName : `${requestedName}_${suffix}`,
    );
  const newText = printRule({ variables }, { ...rule, name });
  return [...declareTerms(document, newTerms), addStatement(document, 'rule', newText)];
}

/**
 * Returns edits that append `rule` and declare `newTerms`, which take the next term indices of their
 * variables. A duplicate rule name gets a numeric suffix.
 */
export function addRule(text: string, rule: Rule, newTerms: readonly NewTerm[] = []): TextEdit[] {
  return declareRule(parseEditableDocument(text), rule, newTerms);
}

export function deleteRule(text: string, ruleIndex: number): TextEdit[] {
  return [createDeleteEdit(text, parseEditableDocument(text).rules[ruleIndex])];
}

export function setPriority(text: string, ruleIndex: number, priority: number): TextEdit[] {
  const node = parseEditableDocument(text).rules[ruleIndex];
  const newText = `priority ${priority}`;
  if (node.priority)
    return [
      priority === 0
        ? createDeleteEdit(text, node.priority)
        : createReplaceEdit(text, node.priority, newText),
    ];
  const precedingNode = node.with ?? node.consequents[node.consequents.length - 1];
  return priority === 0 ? [] : [createInsertEdit(text, precedingNode.end, ` ${newText}`)];
}
