import { TOLERANCE } from '../math';
import type { Expectation } from '../rule-base';
import { formatNumber, formatValue } from '../text/numbers';
import type { Conclusion } from './conclusion';
import type { Model } from './model';

/** The tolerance of an expectation without `within`, as a fraction of the output's range. */
const DEFAULT_TOLERANCE_FRACTION = 0.001;

interface ExpectationResult {
  passed: boolean;
  /** States the actual result and, on failure, the expected one. */
  message: string;
}

export interface CaseResult {
  /** The case's index in `RuleBase.cases`. */
  case: number;
  passed: boolean;
  /** In the order of the case's expectations. */
  expectations: ExpectationResult[];
}

function checkExpectation(
  model: Model,
  expectation: Expectation,
  { status, value, notes }: Conclusion,
): ExpectationResult {
  const variable = model.base.variables[expectation.output];
  const createResult = (passed: boolean, actual: string, expected: string): ExpectationResult => {
    const notesText = status === 'undecided' ? ` ${notes.map(({ text }) => text).join(' ')}` : '';
    return {
      passed,
      message: passed ? `${actual}.` : `${actual}, but ${expected} was expected.${notesText}`,
    };
  };
  if (expectation.kind === 'status') {
    return createResult(
      status === expectation.status,
      `The status of ${variable.name} is ${status}`,
      expectation.status,
    );
  }
  const actual = `${variable.name} is ${value === null ? 'undecided' : `${formatValue(variable, value)} (${status})`}`;
  if (expectation.kind === 'term') {
    // A numeric value satisfies `is` for the term in which its membership is highest.
    const degrees = model
      .output(expectation.output)
      .outputRules.termTable.geometries[expectation.output].map((term) =>
        value === null
          ? 0
          : term.isNumber && variable.scale === 'numeric'
            ? Number(
                Math.abs(term.representativeValue - value) <=
                  DEFAULT_TOLERANCE_FRACTION * (variable.max - variable.min),
              )
            : term.computeDegree(value),
      );
    const expectedTermDegree = degrees[expectation.term];
    const isBestMatch =
      expectedTermDegree > 0 && degrees.every((degree) => degree <= expectedTermDegree + TOLERANCE);
    return createResult(isBestMatch, actual, variable.terms[expectation.term].name);
  }
  const span = variable.max - variable.min;
  const tolerance = expectation.within ?? DEFAULT_TOLERANCE_FRACTION * span;
  const passed = value !== null && Math.abs(value - expectation.value) <= tolerance + 1e-9 * span;
  const preciseActual =
    value === null || passed ? actual : `${variable.name} is ${formatNumber(value, 6)} (${status})`;
  return createResult(passed, preciseActual, `${expectation.value} within ${formatNumber(tolerance)}`);
}

/** Evaluates every test case declared in the model's rule base. */
export function runCases(model: Model): CaseResult[] {
  return model.base.cases.map(({ given, expectations }, caseIndex) => {
    const results = expectations.map((expectation) =>
      checkExpectation(model, expectation, model.concludeOutput(expectation.output, given)),
    );
    return { case: caseIndex, passed: results.every(({ passed }) => passed), expectations: results };
  });
}
