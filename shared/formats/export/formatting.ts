// Formatting functions shared by the .fis, .fll and .fcl writers.
import { getExactTrapezoid, type Shape } from '../../fuzzy/shapes';
import { createTermGeometry } from '../../fuzzy/term-geometry';
import { InputError } from '../../problem';
import type { Condition, Formula } from '../../rule-base';
import { findNameByValue, type NameTable } from '../dialects/operator-names';
import { toForeignShape, FUZZYLITE_SHAPES, type ShapeNames } from '../dialects/shape-names';
import { collapseToSingleLine } from '../unique-names';
import type { PortableRuleBase, PortableRule, PortableVariable } from './portable';
import { getRuleBlockKey } from './merge-rules';
import { EXPORT_TARGETS } from './targets';

/**
 * Returns the target's name for `operator`. Substitutes the other mean-of-maxima variant with a warning;
 * throws `InputError` if there is no equivalent.
 */
export function getOperatorName<Operator extends string>(
  { target, notes }: PortableRuleBase,
  names: NameTable<Operator>,
  operator: Operator,
): string {
  const name = findNameByValue(names, operator);
  if (name) return name;
  const substituteName =
    operator.endsWith('mom') && findNameByValue<string>(names, operator === 'mom' ? 'first_mom' : 'mom');
  if (substituteName) {
    const targetBehaviour = operator === 'mom' ? 'only the first' : 'them all';
    notes.addWarning(
      'maxima',
      `Where separate conclusions are equally strong, the mean of maxima differs: ${EXPORT_TARGETS[target].tool} takes ${targetBehaviour}.`,
    );
    return substituteName;
  }
  throw new InputError(
    `${EXPORT_TARGETS[target].tool} has nothing like the setting "${operator}". Choose another, or another format.`,
  );
}

/**
 * Returns the target's equivalent of `shape`, else an equivalent trapezoid, else points along the curve with
 * `name` undefined.
 */
export function toTargetShape(
  names: ShapeNames,
  shape: Shape,
  { min, max }: PortableVariable,
): { name?: string; parameters: number[] } {
  const trapezoid = getExactTrapezoid(shape);
  return (
    toForeignShape(names, shape) ??
    (trapezoid && toForeignShape(names, { kind: 'trapezoid', parameters: [...trapezoid] })) ?? {
      parameters:
        shape.kind === 'points' ? shape.parameters : createTermGeometry(shape, min, max, 0).vertices.flat(),
    }
  );
}

/** Returns a coefficient for every input, followed by the constant. */
export function getLinearCoefficients({ inputs }: PortableRuleBase, { constant, parts }: Formula): number[] {
  const factors = inputs.map(() => 0);
  for (const { variable, factor } of parts) factors[variable] += factor;
  return [...factors, constant];
}

export function formatFuzzyliteTerm(
  portable: PortableRuleBase,
  variable: PortableVariable,
  definition: Shape | Formula,
): string {
  if ('kind' in definition) {
    const { name, parameters } = toTargetShape(FUZZYLITE_SHAPES, definition, variable);
    return `${name} ${parameters.join(' ')}`;
  }
  return definition.parts.length > 0
    ? `Linear ${getLinearCoefficients(portable, definition).join(' ')}`
    : `Constant ${definition.constant}`;
}

/** Returns the proposition inside `condition`, and its `not` and hedge modifiers, outermost first. */
export function unwrapLiteral(condition: Condition): { modifiers: string[]; variable: number; term: number } {
  const modifiers: string[] = [];
  let inner = condition;
  for (; 'operand' in inner; inner = inner.operand)
    modifiers.push(inner.kind === 'not' ? 'not' : inner.hedge);
  const { variable, term } = inner as Extract<Condition, { term: number }>;
  return { modifiers, variable, term };
}

/**
 * Formats a rule for .fll or .fcl. Every nested junction is parenthesised, since the tools disagree on the
 * precedence of `and` and `or`.
 */
export function formatPortableRule(
  { inputs, outputs, target }: PortableRuleBase,
  { condition, consequents, weight, line }: PortableRule,
): string {
  const isJFuzzyLogic = target === 'fcl-jfuzzylogic';
  const formatKeyword = (keyword: string): string => (isJFuzzyLogic ? keyword.toUpperCase() : keyword);
  const formatCondition = (node: Condition, isNested: boolean): string => {
    if ('operands' in node) {
      const operandsText = node.operands
        .map((operand) => formatCondition(operand, true))
        .join(` ${formatKeyword(node.kind)} `);
      return isNested ? `(${operandsText})` : operandsText;
    }
    const { modifiers, variable, term } = unwrapLiteral(node);
    const hedge = modifiers.find((modifier) => modifier !== 'not');
    if (isJFuzzyLogic && hedge)
      throw new InputError(
        `jFuzzyLogic has no hedges such as "${hedge}". Give the term that shape instead.`,
        line,
      );
    return [
      inputs[variable].name,
      ...['is', ...modifiers].map(formatKeyword),
      inputs[variable].terms[term].name,
    ].join(' ');
  };
  const consequentTexts = consequents.map(
    ({ output, term }) =>
      `${outputs[output].variable.name} ${formatKeyword('is')} ${outputs[output].variable.terms[term].name}`,
  );
  const weightSuffix = weight === 1 ? '' : ` ${formatKeyword('with')} ${weight}`;
  return `${formatKeyword('if')} ${formatCondition(condition, false)} ${formatKeyword('then')} ${consequentTexts.join(isJFuzzyLogic ? ', ' : ' and ')}${weightSuffix}`;
}

/** Groups the rules into blocks with equal operators. `output` is the first output of each block. */
export function groupRulesIntoBlocks(
  portable: PortableRuleBase,
): { output: number; rules: PortableRule[] }[] {
  const keys = portable.outputs.map((_, output) => getRuleBlockKey(portable, output));
  return keys.flatMap((key, output) =>
    keys.indexOf(key) === output
      ? [{ output, rules: portable.rules.filter((rule) => keys[rule.consequents[0].output] === key) }]
      : [],
  );
}

/** Returns the export notes as comment lines for the top of the file. */
export function formatHeaderComments({ notes }: PortableRuleBase, commentPrefix: string): string[] {
  const messages = ['Exported from Lacuna.', ...notes.toSortedArray().map(({ message }) => message)];
  return messages.map((message) => `${commentPrefix} ${collapseToSingleLine(message)}`);
}
