// Builds observations from values keyed by input name.
import { DEFAULT_NUMBER_STYLE } from '../data-files/numbers';
import { suggestName } from '../language/names';
import { InputError } from '../problem';
import type { Observed, RuleBase } from '../rule-base';
import { formatList } from '../text/words';
import { CellParser } from './cell-parser';
import { normalizeColumnName } from './column-matching';

/** A number, or text in the notation of a cell. `null` and `undefined` mean unknown. */
type InputValue = string | number | null | undefined;

/**
 * Returns the index of the exact match for `requestedName`, or else of a match that ignores case and spacing,
 * or else -1.
 */
export function findNameIndex(names: readonly string[], requestedName: string): number {
  const exactIndex = names.indexOf(requestedName);
  return exactIndex >= 0
    ? exactIndex
    : names.findIndex((name) => normalizeColumnName(name) === normalizeColumnName(requestedName));
}

/** Returns a sentence that suggests the name closest to `requestedName`, or else lists `names`. */
export function formatNameSuggestion(names: readonly string[], requestedName: string): string {
  const suggestion = suggestName(requestedName, names);
  return suggestion === undefined ? `Choose ${formatList(names, 'or', 12)}.` : `Did you mean ${suggestion}?`;
}

/**
 * Returns the variable index of the input called `requestedName`. Throws an `InputError` if the name is
 * unknown or is an output's.
 */
export function resolveInputIndex({ variables }: RuleBase, requestedName: string): number {
  const index = findNameIndex(
    variables.map(({ name }) => name),
    requestedName,
  );
  if (index < 0) {
    const inputNames = variables.filter(({ role }) => role === 'input').map(({ name }) => name);
    throw new InputError(
      `There is no input called "${requestedName}". ${formatNameSuggestion(inputNames, requestedName)}`,
    );
  }
  const { name, role } = variables[index];
  if (role === 'output')
    throw new InputError(`${name} is an output, which the rules conclude. Give only inputs.`);
  return index;
}

/**
 * Parses `inputValues` into an observation. Throws an `InputError` for an invalid value, with
 * `ambiguityAdvice` appended for a number such as 1,234.
 */
export function createObservation(
  { variables }: RuleBase,
  inputValues: Iterable<[inputIndex: number, value: InputValue]>,
  style = DEFAULT_NUMBER_STYLE,
  ambiguityAdvice = '',
): Observed[] {
  const observation = variables.map((): Observed => null);
  for (const [inputIndex, value] of inputValues) {
    const variable = variables[inputIndex];
    const isNumber = typeof value === 'number' && variable.scale === 'numeric';
    const result = isNumber ? value : new CellParser(variable, style).parse(String(value ?? '').trim());
    if (typeof result === 'number') observation[inputIndex] = result;
    else if ('value' in result) observation[inputIndex] = result.value;
    else
      throw new InputError(
        `${variable.name}=${value}: ${result.error}${result.isAmbiguous ? ambiguityAdvice : ''}`,
      );
  }
  return observation;
}

/** Builds an observation from values keyed by input name. Omitted inputs are unknown. */
export function observationOf(
  ruleBase: RuleBase,
  inputValues: Readonly<Record<string, InputValue>>,
): Observed[] {
  return createObservation(
    ruleBase,
    Object.entries(inputValues).map(([name, value]) => [resolveInputIndex(ruleBase, name), value]),
  );
}
