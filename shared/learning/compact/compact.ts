import { createSeededRandom, toShuffled } from '../../random';
import type { RuleBase } from '../../rule-base';
import { selectRows, hasDistinctValues } from '../dataset';
import type { Dataset, LearnOptions, LearningMethod } from '../learner';
import { MAX_RULES_PARAMETER } from '../parameters';
import { createColumnVariable } from '../variables';
import { createBinnedColumn } from './binned-column';
import { createLinearRulePairs } from './linear-initialisation';
import { LabelObjective } from './label-objective';
import { NumberObjective } from './number-objective';
import { roundRules } from './rounding';
import { CandidateRuleSet } from './candidate-rule-set';
import { searchRules } from './search';
import { selectBestRules } from './simplify';
import { buildCompactRuleBase } from './to-rule-base';

const MAX_LABEL_RULES = 30;
const MAX_NUMBER_RULES = 20;
const RULES_PER_LABEL = 1.5;
/** More rows don't improve a few dozen rules, so the search uses a sample of at most this size. */
const MAX_ROWS = 20_000;
/**
 * Reduces the complexity penalty when the `rules` parameter is set, because the user expects about that many
 * rules.
 */
const EXPLICIT_SIZE_PENALTY_SCALE = 0.5;

function learnCompact(training: Dataset, { seed, parameters, progress }: LearnOptions): RuleBase {
  const random = createSeededRandom(seed);
  // Shuffled, because tuning takes mini-batches in row order.
  const sample = selectRows(
    training,
    toShuffled([...training.target.values.keys()], random).slice(0, MAX_ROWS),
  );
  const { target } = sample;
  const varyingInputs = [...sample.inputs.keys()].filter((input) => hasDistinctValues(sample.inputs[input]));
  const inputs = varyingInputs.map((input) => createColumnVariable(training.inputs[input], 'input'));
  const outputVariable = createColumnVariable(training.target, 'output');
  if (inputs.length === 0 || !hasDistinctValues(target))
    return buildCompactRuleBase([], inputs, outputVariable, target);

  const hasLabelTarget = target.scale !== 'numeric';
  const columns = varyingInputs.map((input) => createBinnedColumn(sample.inputs[input]));
  const ruleSet = new CandidateRuleSet(
    columns,
    hasLabelTarget ? new LabelObjective(target) : new NumberObjective(target, outputVariable),
  );
  if (!hasLabelTarget) selectBestRules(ruleSet, [[], ...createLinearRulePairs(ruleSet, target.values)]);
  const defaultMaxRules = hasLabelTarget
    ? Math.max(MAX_LABEL_RULES, Math.ceil(RULES_PER_LABEL * target.labels.length))
    : MAX_NUMBER_RULES;
  const penaltyScale = 'rules' in parameters ? EXPLICIT_SIZE_PENALTY_SCALE : 1;
  searchRules(ruleSet, { maxRules: parameters.rules ?? defaultMaxRules, penaltyScale, random, progress });
  roundRules(ruleSet, inputs, hasLabelTarget);
  return buildCompactRuleBase(ruleSet.candidates, inputs, outputVariable, target);
}

export const COMPACT_METHOD: LearningMethod = {
  name: 'compact',
  title: 'Compact',
  description: 'A few short rules over a few named terms, for labels or numbers.',
  predicts: 'both',
  parameters: [MAX_RULES_PARAMETER],
  learn: learnCompact,
};
