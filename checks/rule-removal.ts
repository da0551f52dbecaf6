// Removes half the rules of a dense rule base, and measures each method's error against the whole rule base.
import { computeMean } from '../shared/collections/arrays';
import { compile } from '../shared/inference/model';
import { createSeededRandom, toShuffled } from '../shared/random';
import { DEFAULT_MATCH_THRESHOLD, type RuleBase } from '../shared/rule-base';
import { convertPointToObservation, createSamplePoints } from './sample-points';

const SEED_COUNT = 12;
/** Each seed has points of its own. */
const POINTS_PER_SEED = 30;
const MIN_RULE_COUNT = 4;
/** An output is dense if a rule fires at this fraction of the points, of which half are uniform. */
const MIN_FIRED_FRACTION = 0.95;

/** An import has `match = 0`. The last variant has the default of a rule base that is written in Lacuna. */
export const REMOVAL_VARIANT_NAMES = ['directed', 'continuous', `with match = ${DEFAULT_MATCH_THRESHOLD}`];

/** True if there are as many rules as combinations of terms. Uniform points miss such a grid if it has flags. */
function isFullGrid({ variables, rules }: RuleBase): boolean {
  const inputs = variables.filter(({ role }) => role === 'input');
  return rules.length >= inputs.reduce((product, { terms }) => product * terms.length, 1);
}

/**
 * Returns the mean absolute error of each of `REMOVAL_VARIANT_NAMES`, as a fraction of the output's range, over the
 * values that all variants decide. Returns undefined if `importedRuleBase` has no dense numeric output.
 */
export function measureRemovalErrors(importedRuleBase: RuleBase): number[] | undefined {
  const ruleBase = { ...importedRuleBase, otherwise: [] };
  const { rules, variables, settings } = ruleBase;
  if (rules.length < MIN_RULE_COUNT) return undefined;
  const observations = createSamplePoints(ruleBase, SEED_COUNT * POINTS_PER_SEED).map((point) =>
    convertPointToObservation(ruleBase, point),
  );
  const wholeModel = compile(ruleBase);
  const samples = wholeModel.outputs.flatMap((output) => {
    const firedSamples = observations.flatMap((observation, index) => {
      const { value } = wholeModel.concludeOutput(output, observation, { firingOnly: true });
      return value === null
        ? []
        : [{ output, observation, expected: value, seed: Math.ceil((index + 1) / POINTS_PER_SEED) }];
    });
    const isDense = isFullGrid(ruleBase) || firedSamples.length >= MIN_FIRED_FRACTION * observations.length;
    return isDense && variables[output].scale === 'numeric' ? firedSamples : [];
  });

  const errorRows: number[][] = [];
  for (const [seed, seedSamples] of Map.groupBy(samples, (sample) => sample.seed)) {
    const retainedRules = toShuffled(rules, createSeededRandom(seed)).slice(Math.floor(rules.length / 2));
    const [exactModel, mixingModel] = [0, DEFAULT_MATCH_THRESHOLD].map((match) =>
      compile({ ...ruleBase, rules: retainedRules, settings: { ...settings, match } }),
    );
    for (const { output, observation, expected } of seedSamples) {
      const errors = [
        exactModel.concludeOutput(output, observation, { valuesOnly: true, interpolation: 'directed' }),
        exactModel.concludeOutput(output, observation, { valuesOnly: true }),
        mixingModel.concludeOutput(output, observation, { valuesOnly: true }),
      ].map(
        ({ value }) => Math.abs((value ?? NaN) - expected) / (variables[output].max - variables[output].min),
      );
      if (!errors.some(Number.isNaN)) errorRows.push(errors);
    }
  }
  return errorRows.at(0)?.map((_, variantIndex) => computeMean(errorRows.map((row) => row[variantIndex])));
}
