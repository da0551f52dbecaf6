// Formats .fis rule rows. A row references at most one term per input, and joins them all by `and` or all by
// `or`.
import { InputError } from '../../problem';
import type { Condition } from '../../rule-base';
import { HEDGE_CODES } from '../dialects/operator-names';
import type { PortableRuleBase, PortableRule } from './portable';
import { unwrapLiteral } from './formatting';

const MAX_ROWS_PER_RULE = 1000;
const ERROR_HINT = 'Rewrite the rule, or export to .fll or .fcl.';

/** Returns the .fis rows that are equivalent to one rule. Throws `InputError` if there is no equivalent. */
export function formatFisRuleRows(
  portable: PortableRuleBase,
  { condition, consequents, weight, line }: PortableRule,
): string[] {
  const outputCodes = portable.outputs.map(() => 0);
  for (const { output, term, negated } of consequents) outputCodes[output] = (negated ? -1 : 1) * (term + 1);

  function encodeLiteral(literal: Condition): { variable: number; code: string } {
    const { modifiers, variable, term } = unwrapLiteral(literal);
    if (modifiers.length === 0) return { variable, code: String(term + 1) };
    const isNegated = modifiers[0] === 'not';
    const hedges = modifiers.slice(isNegated ? 1 : 0).join();
    const hundredths = Object.keys(HEDGE_CODES).find((key) => HEDGE_CODES[Number(key)]?.join() === hedges);
    if (hundredths === undefined)
      throw new InputError(`A .fis file has no way to say "${modifiers.join(' ')}". ${ERROR_HINT}`, line);
    if (hedges)
      portable.notes.addWarning(
        'extension',
        'fuzzylite reads hedges such as "very" in a .fis file, but MATLAB has none.',
        line,
      );
    return {
      variable,
      code: `${isNegated ? '-' : ''}${term + 1}${hedges && `.${hundredths.padStart(2, '0')}`}`,
    };
  }

  /** Returns the row, or the index of an input that occurs twice in `literals`. */
  function formatRow(literals: Condition[], connective: 1 | 2): string | number {
    let codes = '';
    let nextInputIndex = 0;
    for (const { variable, code } of literals.map(encodeLiteral).sort((a, b) => a.variable - b.variable)) {
      if (variable < nextInputIndex) return variable;
      codes += `${' 0'.repeat(variable - nextInputIndex)} ${code}`;
      nextInputIndex = variable + 1;
    }
    codes += ' 0'.repeat(portable.inputs.length - nextInputIndex);
    return `${codes.slice(1)}, ${outputCodes.join(' ')} (${weight}) : ${connective}`;
  }

  // Splitting an `or` into several rules preserves the result only under max aggregation, or if its operands
  // are mutually exclusive.
  const usesMaxAggregation = consequents.every(({ output }) => {
    const { operators, isSugeno } = portable.outputs[output];
    return !isSugeno && operators.or === 'max' && operators.aggregation === 'max';
  });

  function expandToDnf(node: Condition): Condition[][] {
    if (!('operands' in node)) return [[node]];
    if (node.kind === 'or' && !usesMaxAggregation && !portable.exclusiveDisjunctions.has(node)) {
      throw new InputError(
        `A .fis file would need several rules for this "or", and with these settings they would count for more. ${ERROR_HINT}`,
        line,
      );
    }
    return node.operands.map(expandToDnf).reduce((clauses, operandClauses) => {
      if (
        (node.kind === 'or'
          ? clauses.length + operandClauses.length
          : clauses.length * operandClauses.length) > MAX_ROWS_PER_RULE
      ) {
        throw new InputError(
          `A .fis file would need over ${MAX_ROWS_PER_RULE} rules for this one. ${ERROR_HINT}`,
          line,
        );
      }
      return node.kind === 'or'
        ? [...clauses, ...operandClauses]
        : clauses.flatMap((left) => operandClauses.map((right) => [...left, ...right]));
    });
  }

  const disjunctiveRow =
    condition.kind === 'or' &&
    condition.operands.every((operand) => !('operands' in operand)) &&
    formatRow(condition.operands, 2);
  if (typeof disjunctiveRow === 'string') return [disjunctiveRow];
  const isFlatConjunction =
    condition.kind === 'and' && condition.operands.every((operand) => !('operands' in operand));
  return (isFlatConjunction ? [condition.operands] : expandToDnf(condition)).map((literals) => {
    const rowOrInputIndex = formatRow(literals, 1);
    if (typeof rowOrInputIndex === 'string') return rowOrInputIndex;
    const cause = `A .fis rule tests each input once, and this would test ${portable.inputs[rowOrInputIndex].sourceVariable.name} twice, itself or to give way to a rule that overrules it.`;
    throw new InputError(`${cause} ${ERROR_HINT}`, line);
  });
}
