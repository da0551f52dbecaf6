// Condition constructors with constant folding: operands that are always true or always false are eliminated.
import type { Condition } from '../rule-base';

export const TRUE_CONDITION: Condition = { kind: 'and', operands: [] };
export const FALSE_CONDITION: Condition = { kind: 'or', operands: [] };

export function isConstantCondition(condition: Condition): boolean {
  return condition === TRUE_CONDITION || condition === FALSE_CONDITION;
}

/** Returns `not operand`, with constants folded and double negation removed. */
export function createNegation(operand: Condition): Condition {
  if (isConstantCondition(operand)) return operand === TRUE_CONDITION ? FALSE_CONDITION : TRUE_CONDITION;
  return operand.kind === 'not' ? operand.operand : { kind: 'not', operand };
}

/**
 * Joins `conditions` with `kind`, with constants folded and nested junctions of the same `kind` flattened.
 */
export function createJunction(kind: 'and' | 'or', conditions: readonly Condition[]): Condition {
  const [identity, absorbing] =
    kind === 'and' ? [TRUE_CONDITION, FALSE_CONDITION] : [FALSE_CONDITION, TRUE_CONDITION];
  if (conditions.includes(absorbing)) return absorbing;
  const isFlat = conditions.every((condition) => condition.kind !== kind);
  const operands = isFlat
    ? [...conditions]
    : conditions.flatMap((condition) => (condition.kind === kind ? condition.operands : [condition]));
  return operands.length > 1 ? { kind, operands } : (operands[0] ?? identity);
}
