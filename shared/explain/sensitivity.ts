// Evaluates a conclusion again under other settings, and states what changes.
import type { Conclusion } from '../inference/conclusion';
import type { Interpolation } from '../inference/interpolation-trace';
import type { Model } from '../inference/model';
import {
  getClosestCount,
  INTERPOLATION_METHOD_NAMES,
  type Observation,
  type Settings,
  type Variable,
} from '../rule-base';
import { formatValue } from '../text/numbers';
import { formatList } from '../text/words';
import { concludeWithEqualWeights, differsSignificantly } from './cautions';
import type { FirmnessFact } from './firmness-fact';

/** Returns the signed change in a numeric value, or `null` for a label or an undecided `alternative`. */
function computeChange({ scale }: Variable, value: number, alternative: number | null): number | null {
  return scale === 'numeric' && alternative !== null ? alternative - value : null;
}

function createSettingFact(
  code: FirmnessFact['code'],
  title: string,
  output: Variable,
  value: number,
  { value: alternative }: Conclusion,
): FirmnessFact {
  const alternativeText = alternative === null ? 'undecided' : formatValue(output, alternative);
  const verb = alternativeText === formatValue(output, value) ? 'still be' : 'be';
  return {
    code,
    title,
    text: `With ${title.toLowerCase()} it would ${verb} ${alternativeText}.`,
    figure: computeChange(output, value, alternative),
    caution: differsSignificantly(output, value, alternative),
  };
}

/** False where `continuous` considers every rule: under declared directions, and by default with one ordered input. */
function isRuleCountLimited({ closest }: Settings, { cuts, univariate }: Interpolation): boolean {
  return !cuts && !(univariate && closest === undefined);
}

/**
 * Compares `value` with the other methods' values. It is a caution only if none of them is close to `value` or among
 * its plausible values, because the methods differ in accuracy, and one alone often disagrees. For a weak
 * match they only repeat the fired value, which is never a caution.
 */
function createMethodFact(
  model: Model,
  observation: Observation,
  conclusion: Conclusion,
  value: number,
): FirmnessFact {
  const { variables, settings } = model.base;
  const output = variables[conclusion.output];
  const { interval: [low, high] = [value, value], alternatives = [] } = conclusion;
  const results = INTERPOLATION_METHOD_NAMES.filter((method) => method !== settings.interpolation).map(
    (method) => ({
      method,
      alternative: model.concludeOutput(conclusion.output, observation, {
        interpolation: method,
        valuesOnly: true,
      }).value,
    }),
  );
  const isPlausible = (alternative: number | null): boolean =>
    !differsSignificantly(output, value, alternative) ||
    (alternative !== null &&
      ((alternative >= low && alternative <= high) || alternatives.includes(alternative)));
  const isWeakMatch = conclusion.trace?.interpolation?.mixture?.kind === 'weak-match';
  const caution = !isWeakMatch && !results.some(({ alternative }) => isPlausible(alternative));
  const remark = isWeakMatch
    ? ' They let a rule decide however weakly it fires.'
    : caution
      ? ' Neither supports it.'
      : '';
  const texts = results.map(
    ({ method, alternative }, index) =>
      `"${method}" ${index === 0 ? 'would give ' : ''}${alternative === null ? 'no answer' : formatValue(output, alternative)}`,
  );
  const valueText = formatValue(output, value);
  const isUnanimous = results.every(
    ({ alternative }) => alternative !== null && formatValue(output, alternative) === valueText,
  );
  const changes = results.flatMap(({ alternative }) => computeChange(output, value, alternative) ?? []);
  return {
    code: 'other-methods',
    title: 'Second opinion',
    text: isUnanimous
      ? `The ${formatList(INTERPOLATION_METHOD_NAMES.map((method) => `"${method}"`))} methods all give ${valueText}.`
      : `The "${settings.interpolation}" method gives ${valueText}; ${formatList(texts)}.${remark}`,
    figure: changes.sort((a, b) => Math.abs(b) - Math.abs(a)).at(0) ?? null,
    caution,
  };
}

/** Returns the facts on equal weights, one more rule and the other methods, where each can affect `value`. */
export function getSensitivityFacts(
  model: Model,
  observation: Observation,
  conclusion: Conclusion,
  value: number,
): FirmnessFact[] {
  const { variables, settings } = model.base;
  const output = variables[conclusion.output];
  const interpolation = conclusion.trace?.interpolation;
  const unweighted = concludeWithEqualWeights(model, observation, conclusion);
  if (!unweighted) return [];
  const facts = [createSettingFact('equal-weights', 'Equal weights', output, value, unweighted)];
  const dependsOnInterpolation =
    interpolation !== undefined || conclusion.notes.some(({ code }) => code === 'rests-on');
  if (!dependsOnInterpolation) return facts.filter(({ caution }) => caution);
  if (interpolation && isRuleCountLimited(settings, interpolation)) {
    const options = { closest: getClosestCount(settings) + 1, valuesOnly: true };
    const alternative = model.concludeOutput(conclusion.output, observation, options);
    facts.push(createSettingFact('one-more-rule', 'One more rule', output, value, alternative));
  }
  return [...facts, createMethodFact(model, observation, conclusion, value)];
}
