// Arguments of the form Name=value.
import { existsSync } from 'node:fs';
import { findNameIndex, resolveInputIndex, createObservation } from '../../shared/batch/named-observation';
import { createNumberStyle } from '../../shared/data-files/numbers';
import type { Observed, RuleBase } from '../../shared/rule-base';
import { UsageError } from '../messages';
import { DECIMAL_ADVICE, type DataFlags } from './data-options';

const RULE_BASE_EXTENSION = /\.(frb|fis|fll|fcl)$/i;

/**
 * Returns true if all `dataArguments` are Name=value pairs, and false if they are one data file. Throws a
 * `UsageError` otherwise.
 */
export function arePairArguments(dataArguments: readonly string[]): boolean {
  const nonPair = dataArguments.findLast((argument) => !argument.includes('=') || existsSync(argument));
  if (nonPair !== undefined && RULE_BASE_EXTENSION.test(nonPair)) {
    throw new UsageError(
      `${nonPair} is a rule base, where data was expected. Name the rule base first, then the data.`,
    );
  }
  if (nonPair === undefined || dataArguments.length === 1) return nonPair === undefined;
  throw new UsageError(
    `"${nonPair}" is not written as Name=value. Give one data file, or only such pairs, in quotes where they have spaces.`,
  );
}

/**
 * Splits `pair` at the first equals sign that follows a variable name, because a name may itself contain one.
 */
function splitPair(ruleBase: RuleBase, pair: string): [inputName: string, value: string] {
  const candidateSplits = [...pair.matchAll(/=/g)].map(({ index }): [string, string] => [
    pair
      .slice(0, index)
      .trim()
      .replace(/^"(.*)"$/s, '$1'),
    pair.slice(index + 1).trim(),
  ]);
  if (candidateSplits.length === 0)
    throw new UsageError(`"${pair}" has no equals sign. Write it as Name=value.`);
  const names = ruleBase.variables.map(({ name }) => name);
  return candidateSplits.find(([inputName]) => findNameIndex(names, inputName) >= 0) ?? candidateSplits[0];
}

/** Returns the unparsed value of each input in `pairs`, keyed by variable index. */
export function parsePairs(ruleBase: RuleBase, pairs: readonly string[]): Map<number, string> {
  const valueByInput = new Map<number, string>();
  for (const pair of pairs) {
    const [inputName, value] = splitPair(ruleBase, pair);
    const inputIndex = resolveInputIndex(ruleBase, inputName);
    if (valueByInput.has(inputIndex))
      throw new UsageError(`${ruleBase.variables[inputIndex].name} is given twice. Give it once.`);
    valueByInput.set(inputIndex, value);
  }
  return valueByInput;
}

/** Builds an observation from Name=value `pairs`. Omitted inputs are unknown. */
export function parseObservationPairs(
  ruleBase: RuleBase,
  pairs: readonly string[],
  { decimal }: DataFlags,
): Observed[] {
  return createObservation(
    ruleBase,
    parsePairs(ruleBase, pairs),
    decimal && createNumberStyle(decimal),
    DECIMAL_ADVICE,
  );
}
