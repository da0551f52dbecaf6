// Parsers for option values that several commands share.
import { InvalidArgumentError } from 'commander';
import { NameIndex } from '../shared/language/names';
import { getParameterError } from '../shared/learning/parameters';
import type { RuleBase } from '../shared/rule-base';
import { formatList } from '../shared/text/words';
import { UsageError } from './messages';

/** Accumulates the values of a repeatable option. */
export const collectValues = (value: string, previousValues: string[] = []): string[] => [
  ...previousValues,
  value,
];

/** Returns an option parser that accepts numbers from `min` to `max` inclusive. */
export function createNumberParser(min: number, max: number, isInteger = true): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text);
    const errorMessage = getParameterError(
      { name: 'It', description: '', min, max, whole: isInteger },
      value,
    );
    if (errorMessage) throw new InvalidArgumentError(errorMessage);
    return value;
  };
}

/**
 * Returns the variable index of the output called `name`, or `undefined` if `name` is. Throws a `UsageError`
 * if there is no such output.
 */
export function resolveOutputOption({ variables }: RuleBase, name: string | undefined): number | undefined {
  if (name === undefined) return undefined;
  const index = new NameIndex(variables).find(name);
  if (index !== undefined && variables[index].role === 'output') return index;
  const outputNames = variables.filter(({ role }) => role === 'output').map((variable) => variable.name);
  throw new UsageError(`There is no output called "${name}". Choose ${formatList(outputNames, 'or', 10)}.`);
}
