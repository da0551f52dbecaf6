import { compile, type Model } from '../../shared/inference/model';
import { readRuleBase } from '../../shared/language/read';
import { InputError } from '../../shared/problem';

let cache: { text: string; model: Model } | undefined;

/**
 * Compiles `text`, and caches the last model. Workers receive text, because parsing it is cheaper than
 * cloning the rule base. Throws an `InputError` if `text` has errors.
 */
export function getCachedModel(text: string): Model {
  if (cache?.text !== text) {
    const ruleBase = readRuleBase(text).base;
    if (!ruleBase) throw new InputError('The text has errors. Mend them first.');
    cache = { text, model: compile(ruleBase) };
  }
  return cache.model;
}
