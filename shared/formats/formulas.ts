import type { Formula } from '../rule-base';

export function createConstantFormula(constant: number): Formula {
  return { constant, parts: [] };
}
