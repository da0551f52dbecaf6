// Parses IEEE 1855 fuzzy markup language (FML) as JFML writes it, and the older pre-standard FML.
import { InputError } from '../../problem';
import type { Condition } from '../../rule-base';
import { FML_OPERATORS, findValueByName, type TermModifier } from '../dialects/operator-names';
import {
  createImportedRuleBase,
  applyModifiers,
  quoteImportedText,
  parseImportedNumber,
  resolveOperator,
  type ImportedRuleBase,
  type ImportedConsequent,
  type ImportedRuleOperators,
} from './imported-rule-base';
import type { FmlTerm } from './fml-terms';
import { parseFmlVariable } from './fml-variables';
import { NameResolver } from './name-resolver';
import { findChildElement, parseXmlDocument, requireChildElement, type XmlElement } from './xml';

/** FML's "extremely" is a cube, which Lacuna lacks; FML's "intensify" is Lacuna's "extremely". */
const MODIFIERS: Record<string, TermModifier> = {
  not: 'not',
  any: 'any',
  very: 'very',
  somewhat: 'somewhat',
  seldom: 'seldom',
  intensify: 'extremely',
};

interface KnowledgeBase {
  resolver: NameResolver;
  /**
   * The terms of aggregated variables, keyed by `createTermKey`. Each names a condition on other variables.
   */
  aggregatedTerms: Map<string, XmlElement>;
}

const createTermKey = (...names: (string | undefined)[]): string => names.join('\n');

export function parseFml(text: string): ImportedRuleBase {
  const root = parseXmlDocument(text);
  if (!['fuzzysystem', 'fuzzycontroller'].includes(root.tag)) {
    throw new InputError(
      `An FML file begins with <fuzzySystem>, but this begins with <${root.sourceTag}>.`,
      root.line,
    );
  }
  const imported = createImportedRuleBase('value');
  imported.title = root.attributes.get('name');
  const knowledgeBaseElement = requireChildElement(root, 'knowledgebase');
  const aggregatedTerms = new Map<string, XmlElement>();
  for (const element of knowledgeBaseElement.children) {
    if (element.tag !== 'aggregatedfuzzyvariable')
      imported.variables.push(parseFmlVariable(element, imported.variables));
    else
      for (const term of element.children)
        aggregatedTerms.set(
          createTermKey(...[element, term].map((namedElement) => namedElement.attributes.get('name'))),
          term,
        );
  }
  const resolver = new NameResolver(imported.variables);
  for (const ruleBaseElement of root.children) {
    if (ruleBaseElement === knowledgeBaseElement) continue;
    if (!['mamdanirulebase', 'tskrulebase', 'rulebase'].includes(ruleBaseElement.tag)) {
      throw new InputError(
        `Lacuna reads Mamdani and TSK rule bases, not <${ruleBaseElement.sourceTag}>.`,
        ruleBaseElement.line,
      );
    }
    for (const rule of ruleBaseElement.children)
      addRule(rule, ruleBaseElement, imported, { resolver, aggregatedTerms });
  }
  return imported;
}

/** Adds `rule` to `imported`, plus a second rule with the negated condition if it has an `<else>`. */
function addRule(
  rule: XmlElement,
  ruleBaseElement: XmlElement,
  imported: ImportedRuleBase,
  knowledgeBase: KnowledgeBase,
): void {
  const { attributes, line } = rule;
  const kind = (attributes.get('connector') ?? 'and').toLowerCase();
  if (kind !== 'and' && kind !== 'or')
    throw new InputError(`A connector is "and" or "or", not ${quoteImportedText(kind)}.`, line);
  const getMethodName = (key: string, defaultName: string): string =>
    attributes.get(key) ??
    (key === `${kind}method` ? attributes.get('operator') : undefined) ??
    ruleBaseElement.attributes.get(key) ??
    defaultName;
  const { conjunctions, disjunctions } = FML_OPERATORS;
  const operators = {
    and: resolveOperator(conjunctions, getMethodName('andmethod', 'MIN'), line),
    or: resolveOperator(disjunctions, getMethodName('ormethod', 'MAX'), line),
    implication: resolveOperator(
      conjunctions,
      getMethodName('activationmethod', 'MIN'),
      ruleBaseElement.line,
    ),
  };

  const operands = requireChildElement(rule, 'antecedent').children.map((clause) =>
    parseAntecedentClause(clause, knowledgeBase, operators),
  );
  if (operands.length === 0) throw new InputError('This rule tests no input.', line);
  const condition: Condition = { kind, operands };
  const weight = parseImportedNumber(attributes.get('weight') ?? '1', line);
  const commonFields = { name: attributes.get('name'), line, weight, operators };
  const parseConsequents = (clauses: XmlElement): ImportedConsequent[] =>
    clauses.children.map((clause) => parseConsequentClause(clause, knowledgeBase.resolver));

  const consequent = requireChildElement(rule, 'consequent', 'tskconsequent');
  imported.rules.push({
    ...commonFields,
    condition,
    consequents: parseConsequents(findChildElement(consequent, 'then', 'tskthen') ?? consequent),
  });
  const elseElement = findChildElement(consequent, 'else', 'tskelse');
  if (!elseElement?.children.length) return;
  if (weight !== 1)
    throw new InputError("Lacuna can't carry over the <else> of a rule with a weight.", elseElement.line);
  const name = commonFields.name && `${commonFields.name} else`;
  imported.rules.push({
    ...commonFields,
    name,
    condition: { kind: 'not', operand: condition },
    consequents: parseConsequents(elseElement),
  });
}

interface Clause extends Pick<FmlTerm, 'isInverted'> {
  variable: number;
  term: number;
}

function parseClause(clause: XmlElement, resolver: NameResolver, role: 'input' | 'output'): Clause {
  const variableElement = requireChildElement(clause, 'variable');
  const variable =
    role === 'input'
      ? resolver.resolveVariable(variableElement, role)
      : resolver.resolveOutput(variableElement);
  const term = resolver.resolveTerm(variable, requireChildElement(clause, 'term'));
  const { isInverted } = resolver.variables[variable].terms[term] as FmlTerm;
  return { variable, term, isInverted };
}

/**
 * Returns the condition that defines an aggregated term. Throws `InputError` if it uses an operator that
 * differs from `operators`.
 */
function inlineAggregatedTerm(
  element: XmlElement,
  resolver: NameResolver,
  operators: ImportedRuleOperators,
): Condition {
  const { tag: kind, attributes, children, line } = element;
  if (kind !== 'and' && kind !== 'or')
    return parseAntecedentClause(element, { resolver, aggregatedTerms: new Map() }, operators);
  const operatorName =
    kind === 'and' ? (attributes.get('t-norm') ?? 'MIN') : (attributes.get('t-conorm') ?? 'MAX');
  if (
    findValueByName<string>(FML_OPERATORS[kind === 'and' ? 'conjunctions' : 'disjunctions'], operatorName) !==
    operators[kind]?.value
  ) {
    throw new InputError(
      `This uses ${operatorName} for "${kind}", and a rule that rests on it uses ${operators[kind]?.sourceName}. Lacuna has one for each output.`,
      line,
    );
  }
  return { kind, operands: children.map((child) => inlineAggregatedTerm(child, resolver, operators)) };
}

function parseUnmodifiedClause(
  clause: XmlElement,
  { resolver, aggregatedTerms }: KnowledgeBase,
  operators: ImportedRuleOperators,
): Condition {
  const aggregatedTerm = aggregatedTerms.get(
    createTermKey(findChildElement(clause, 'variable')?.text, findChildElement(clause, 'term')?.text),
  );
  if (aggregatedTerm)
    return inlineAggregatedTerm(requireChildElement(aggregatedTerm, 'and', 'or'), resolver, operators);
  const { variable, term, isInverted } = parseClause(clause, resolver, 'input');
  return applyModifiers({ kind: 'is', variable, term }, isInverted ? ['not'] : []);
}

function parseAntecedentClause(
  clause: XmlElement,
  knowledgeBase: KnowledgeBase,
  operators: ImportedRuleOperators,
): Condition {
  const condition = parseUnmodifiedClause(clause, knowledgeBase, operators);
  const modifier = clause.attributes.get('modifier');
  if (!modifier) return condition;
  const resolvedModifier = findValueByName(MODIFIERS, modifier);
  if (resolvedModifier) return applyModifiers(condition, [resolvedModifier]);
  throw new InputError(
    `Lacuna has no hedge like FML's ${quoteImportedText(modifier)}. Give the term that shape instead.`,
    clause.line,
  );
}

function parseConsequentClause(clause: XmlElement, resolver: NameResolver): ImportedConsequent {
  const { variable, term, isInverted } = parseClause(clause, resolver, 'output');
  const modifier = clause.attributes.get('modifier');
  if (!modifier) return { output: variable, term, negated: isInverted };
  throw new InputError(
    `JFML ignores the modifier ${quoteImportedText(modifier)} on a conclusion, and the standard doesn't. Remove it, or add a term for it.`,
    clause.line,
  );
}
