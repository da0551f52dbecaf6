import { clampTrapezoid, createPointTrapezoid, type Outline } from '../fuzzy/trapezoid';
import { clamp } from '../math';
import {
  getExactTrapezoid,
  areShapesEqual,
  SHAPES,
  convertTrapezoidToShape,
  type Shape,
} from '../fuzzy/shapes';
import { createTermGeometry, type TermGeometry } from '../fuzzy/term-geometry';
import { InputError } from '../problem';
import type { Observed, Status } from '../rule-base';
import type { TermTable } from '../logic/dnf';
import type { Conclusion, FuzzifiedInput } from './conclusion';

/** A variable's value within its range: crisp, fuzzy, or `null` for unknown. */
export type VariableValue = number | TermGeometry | null;

/** Returns a crisp `value` unchanged, or the representative value of a fuzzy one. */
export function toCrispValue(value: number | TermGeometry): number {
  return typeof value === 'number' ? value : value.representativeValue;
}

export function convertValueToTrapezoid(value: number | TermGeometry): Outline {
  return typeof value === 'number' ? createPointTrapezoid(value) : value.trapezoid;
}

/**
 * The current observation's inputs and the outputs evaluated so far, by variable index. One instance is
 * reused for every observation.
 */
export class VariableValues {
  readonly values: VariableValue[];
  /** Equal to `values`, except that crisp inputs are not clamped. */
  readonly unclampedValues: VariableValue[];
  readonly isClamped: boolean[];
  /** The status of each output. Inputs are always `matched`. */
  readonly statuses: Status[];
  /** The conclusion of each output that has an `interval` or `alternatives`. */
  readonly estimates: (Conclusion | undefined)[];

  constructor(private readonly termTable: TermTable) {
    this.values = termTable.variables.map(() => null);
    this.unclampedValues = termTable.variables.map(() => null);
    this.estimates = termTable.variables.map(() => undefined);
    this.isClamped = termTable.variables.map(() => false);
    this.statuses = termTable.variables.map(() => 'matched');
  }

  /**
   * Stores `observed`, clamped to the variable's range. Throws an `InputError` if it is invalid for the
   * variable.
   */
  setInput(variableIndex: number, observed: Observed): void {
    if (observed === null) return this.storeValue(variableIndex, null, null, false);
    if (typeof observed !== 'number') return this.setFuzzyInput(variableIndex, observed);
    const { name, scale, min, max } = this.termTable.variables[variableIndex];
    const value = clamp(observed, min, max);
    if (scale === 'numeric' ? Number.isNaN(value) : value !== observed || !Number.isInteger(value)) {
      const expected = scale === 'numeric' ? 'a number' : `a label's index, from 0 to ${max}`;
      throw new InputError(`${name} is ${observed}. Give ${expected}, or null for unknown.`);
    }
    this.storeValue(variableIndex, value, observed, value !== observed);
  }

  setOutput(conclusion: Conclusion): void {
    const { output, value, status, interval, alternatives } = conclusion;
    this.storeValue(output, value, value, false);
    this.statuses[output] = status;
    this.estimates[output] = interval || alternatives ? conclusion : undefined;
  }

  fuzzifyVariable(variableIndex: number): FuzzifiedInput {
    const value = this.values[variableIndex];
    return {
      variable: variableIndex,
      outline: value === null ? null : convertValueToTrapezoid(value),
      clamped: this.isClamped[variableIndex],
      degrees: this.termTable.geometries[variableIndex].map((term) =>
        value === null ? 0 : term.computeMatchDegree(value),
      ),
    };
  }

  private setFuzzyInput(variableIndex: number, shape: Shape): void {
    if (shape.kind === 'number') return this.setInput(variableIndex, shape.parameters[0]);
    const { name, scale, min, max, terms } = this.termTable.variables[variableIndex];
    // A declared term may extend past the range, which doesn't count as clamping.
    const declaredTerm =
      this.termTable.geometries[variableIndex][terms.findIndex((term) => areShapesEqual(term.shape, shape))];
    if (declaredTerm) return this.storeValue(variableIndex, declaredTerm, declaredTerm, false);
    const trapezoid = getExactTrapezoid(shape);
    if (scale === 'nominal' || !trapezoid || SHAPES[shape.kind].validateParameters(trapezoid)) {
      const expected =
        scale === 'nominal' ? 'one label' : 'a number, a term, or an interval, triangle or trapezoid';
      throw new InputError(`${name} can't take this ${shape.kind}. Give ${expected}.`);
    }
    const clampedTrapezoid = clampTrapezoid(trapezoid, min, max);
    const value =
      clampedTrapezoid[0] === clampedTrapezoid[3]
        ? clampedTrapezoid[0]
        : createTermGeometry(convertTrapezoidToShape(clampedTrapezoid), min, max, 0);
    this.storeValue(variableIndex, value, value, trapezoid[0] < min || trapezoid[3] > max);
  }

  private storeValue(
    variableIndex: number,
    value: VariableValue,
    unclampedValue: VariableValue,
    isClamped: boolean,
  ): void {
    this.values[variableIndex] = value;
    this.unclampedValues[variableIndex] = unclampedValue;
    this.isClamped[variableIndex] = isClamped;
  }
}
