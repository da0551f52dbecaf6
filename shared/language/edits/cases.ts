import type { Conclusion } from '../../inference/conclusion';
import type { TextEdit } from '../../problem';
import type { Expectation, Observation, RuleBase } from '../../rule-base';
import { roundForSpan } from '../../text/numbers';
import { printCase } from '../print/rule-base';
import { addStatement, parseEditableDocument, generateUniqueName } from './editable-document';

/** The tolerance of a generated numeric expectation, as a fraction of the output's range. */
const RELATIVE_TOLERANCE = 0.01;

function createExpectation({ variables }: RuleBase, { output, value }: Conclusion): Expectation {
  if (value === null) return { output, kind: 'status', status: 'undecided' };
  const { scale, min, max } = variables[output];
  if (scale !== 'numeric') return { output, kind: 'term', term: value };
  const within = Number(((max - min) * RELATIVE_TOLERANCE).toPrecision(1));
  return { output, kind: 'value', value: roundForSpan(value, max - min), within };
}

/**
 * Implements "Keep as a case". The case expects values and not statuses, so it still passes after a rule
 * fills the gap.
 */
export function addCase(
  text: string,
  observation: Observation,
  conclusions: readonly Conclusion[],
): TextEdit[] {
  const document = parseEditableDocument(text);
  const given = document.ruleBase.variables.map((_, variableIndex) => observation[variableIndex] ?? null);
  const expectations = conclusions.map((conclusion) => createExpectation(document.ruleBase, conclusion));
  const name = generateUniqueName(document.ruleBase.cases, (suffix) => `kept ${suffix}`);
  return [addStatement(document, 'case', printCase(document.ruleBase, { name, given, expectations }))];
}
