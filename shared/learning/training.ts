import { InputError } from '../problem';
import type { RuleBase } from '../rule-base';
import { removeUnusedLabels } from './dataset';
import type { DatasetColumn, Dataset, LearnOptions, LearningMethod } from './learner';
import { validateParameters } from './parameters';

export function canPredictTarget(method: LearningMethod, target: Pick<DatasetColumn, 'scale'>): boolean {
  return method.predicts !== (target.scale === 'numeric' ? 'labels' : 'numbers');
}

/**
 * Validates the target and parameters, and runs `method`. The single entry point for both folds and the final
 * rules.
 */
export function trainRuleBase(method: LearningMethod, training: Dataset, options: LearnOptions): RuleBase {
  const { target } = training;
  if (!canPredictTarget(method, target)) {
    const targetType = target.scale === 'numeric' ? 'numbers' : 'labels';
    throw new InputError(
      `The ${method.name} method predicts ${method.predicts}, but ${target.name} is read as ${targetType}. Choose another method, or change the column's type.`,
    );
  }
  validateParameters(method, options.parameters);
  return method.learn(removeUnusedLabels(training), options);
}
