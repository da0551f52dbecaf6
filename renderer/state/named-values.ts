// An observation keyed by input and label names instead of indices, so that it stays valid when the text
// changes.
import { foldName } from '../../shared/language/names';
import type { Observation, Observed, Variable } from '../../shared/rule-base';
import { roundForSpan } from '../../shared/text/numbers';

/** Values by case-folded input name. A string value is a case-folded label name. */
export type NamedValues = ReadonlyMap<string, Observed | string>;

function getDefaultValue({ scale, min, max }: Variable): number {
  return scale === 'numeric' ? roundForSpan((min + max) / 2, max - min) : 0;
}

/** Returns a copy of `storedValues`, updated with each input value that is defined in `observation`. */
export function mergeObservation(
  storedValues: NamedValues,
  variables: readonly Variable[],
  observation: Observation,
): NamedValues {
  const values = new Map(storedValues);
  variables.forEach(({ name, role, scale, terms }, index) => {
    const value = observation[index];
    if (role !== 'input' || value === undefined) return;
    const isLabel = scale !== 'numeric' && typeof value === 'number';
    values.set(foldName(name), isLabel ? foldName(terms[Math.round(value)].name) : value);
  });
  return values;
}

/**
 * Copies the values of renamed variables to their new names. A rename is a new name at the index of a removed
 * name.
 */
export function migrateRenamedValues(
  storedValues: NamedValues,
  oldVariables: readonly Variable[],
  newVariables: readonly Variable[],
): NamedValues {
  const values = new Map(storedValues);
  const newNames = new Set(newVariables.map(({ name }) => foldName(name)));
  newVariables.forEach((variable, index) => {
    const [name, oldName] = [foldName(variable.name), foldName(oldVariables[index]?.name ?? '')];
    const value = storedValues.get(oldName);
    if (!storedValues.has(name) && !newNames.has(oldName) && value !== undefined) values.set(name, value);
  });
  return values;
}

function resolveValue(variable: Variable, value: Observed | string | undefined): Observed {
  if (variable.role === 'output' || value === null) return null;
  if (variable.scale === 'numeric')
    return value === undefined || typeof value === 'string' ? getDefaultValue(variable) : value;
  const labelIndex = variable.terms.findIndex(({ name }) => foldName(name) === value);
  return labelIndex >= 0 ? labelIndex : getDefaultValue(variable);
}

/**
 * Returns the observation for `variables`. A missing or invalid value defaults to the midpoint of the range,
 * or the first label.
 */
export function namedValuesToObservation(
  storedValues: NamedValues,
  variables: readonly Variable[],
): Observation {
  return variables.map((variable) => resolveValue(variable, storedValues.get(foldName(variable.name))));
}
