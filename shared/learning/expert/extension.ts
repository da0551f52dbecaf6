// Learns rules for the rows where none of an expert's rules fires. The new rules have a lower priority than
// all existing rules, so conclusions don't change wherever an existing rule holds to `match`.
import { compile, type Model } from '../../inference/model';
import { parseEditableDocument } from '../../language/edits/editable-document';
import { declareRule } from '../../language/edits/rules';
import { TOLERANCE } from '../../math';
import type { TextEdit } from '../../problem';
import { joinConditions, type Condition, type Observation, type Rule, type RuleBase } from '../../rule-base';
import { formatCount } from '../../text/words';
import { COMPACT_METHOD } from '../compact/compact';
import type { PredictionMetrics } from '../evaluation';
import { splitIntoFolds } from '../folds';
import type { LearnOptions } from '../learner';
import { predictExamples, compileRoundTripped, type LabelledExamples } from '../prediction';
import { describeEvidence, computeRuleEvidence, type RuleEvidence } from '../rule-evidence';
import { createDefaultConsequent } from '../consequents';
import { toTargetColumn, scorePredictions } from './model-evaluation';
import { selectExamples } from './examples';
import { findBoundingConditions } from './bounding-conditions';
import { createGapColumns, type GapColumn } from './gap-columns';

const MIN_GAP_ROWS = 2;
const FOLD_COUNT = 5;

export interface RuleBaseExtension {
  /** The number of rows for which no existing rule fired. */
  gapRowCount: number;
  /** The number of rows that an existing rule matches weakly, and whose value the new rules change. */
  changedRowCount: number;
  rules: Rule[];
  /** One entry per new rule. */
  evidence: RuleEvidence[];
}

function hasFiringRule(model: Model, output: number, observation: Observation): boolean {
  return model.concludeOutput(output, observation, { firingOnly: true }).rules.length > 0;
}

/**
 * Returns the examples for which no rule fires, except those with missing inputs: they indicate missing data,
 * not missing rules.
 */
function selectGapExamples(model: Model, examples: LabelledExamples): LabelledExamples {
  const { output, observations } = examples;
  const isGap = (observation: Observation): boolean =>
    !hasFiringRule(model, output, observation) &&
    model.concludeOutput(output, observation, { valuesOnly: true }).status !== 'incomplete';
  return selectExamples(
    examples,
    [...observations.keys()].filter((row) => isGap(observations[row])),
  );
}

/** Rewrites a `condition` on gap columns as a condition on the expert's variables. */
function translateCondition(condition: Condition, getGapColumn: (variable: number) => GapColumn): Condition {
  if ('variable' in condition) return getGapColumn(condition.variable).toCondition(condition);
  if ('operand' in condition)
    return { ...condition, operand: translateCondition(condition.operand, getGapColumn) };
  return {
    ...condition,
    operands: condition.operands.map((operand) => translateCondition(operand, getGapColumn)),
  };
}

function learnGapRules(
  model: Model,
  examples: LabelledExamples,
  options: LearnOptions,
): Pick<RuleBaseExtension, 'gapRowCount' | 'rules'> {
  const { output } = examples;
  const gapExamples = selectGapExamples(model, examples);
  const gapRowCount = gapExamples.targets.length;
  if (gapRowCount < MIN_GAP_ROWS) return { gapRowCount, rules: [] };
  const target = toTargetColumn(model.base, gapExamples);
  const isNumeric = target.scale === 'numeric';
  const inputs = createGapColumns(model, gapExamples);
  const learned = COMPACT_METHOD.learn({ inputs, target }, options);
  const getGapColumn = (variable: number): GapColumn => inputs[Number(learned.variables[variable].name)];
  const learnedRules = learned.rules
    .map(({ condition, consequents, weight }) => ({
      condition: translateCondition(condition, getGapColumn),
      consequent: { ...consequents[0], output },
      weight,
    }))
    .sort((a, b) => b.weight - a.weight);

  // If the gap rows have one target value or no pattern, one bounding rule concludes their mean or mode.
  const boundingConditions =
    learnedRules.length === 0 ? findBoundingConditions(model, gapExamples, examples) : [];
  if (boundingConditions.length > 0) {
    const consequent = createDefaultConsequent(model.base.variables, output, target);
    learnedRules.push({ condition: joinConditions('and', boundingConditions), consequent, weight: 1 });
  }

  const minPriority = model.base.rules.reduce((min, { priority }) => Math.min(min, priority), 0);
  // Crisp rules for labels form a decision list, ordered by weight. Priorities preserve that order under any
  // `set conflict`.
  const rules = learnedRules.map(({ condition, consequent, weight }, index): Rule => ({
    name: `learned${index + 1}`,
    condition,
    consequents: [consequent],
    weight: isNumeric ? weight : 1,
    priority: minPriority - 1 - (isNumeric ? 0 : index),
  }));
  return { gapRowCount, rules };
}

function appendRules(ruleBase: RuleBase, rules: Rule[]): RuleBase {
  return { ...ruleBase, rules: [...ruleBase.rules, ...rules.map((rule) => ({ ...rule, name: undefined }))] };
}

/** Counts the examples for which a rule of `model` fires, and `extendedModel` concludes another value. */
function countChangedRows(
  model: Model,
  extendedModel: Model,
  { output, observations }: LabelledExamples,
): number {
  const { min, max } = model.base.variables[output];
  return observations.filter((observation) => {
    if (!hasFiringRule(model, output, observation)) return false;
    const [before, after] = [model, extendedModel].map(
      (version) => version.concludeOutput(output, observation, { valuesOnly: true }).value ?? NaN,
    );
    return Math.abs(after - before) > TOLERANCE * (max - min);
  }).length;
}

/** Returns a sentence on `RuleBaseExtension.changedRowCount`, or '' if it is 0. */
export function describeChangedRows(changedRowCount: number): string {
  if (changedRowCount === 0) return '';
  return `The value also changes for ${formatCount(changedRowCount, 'row')} that your rules match only weakly.`;
}

/** Learns rules for the gaps of `model`, each with its support and accuracy on `examples`. */
export function learnExtension(
  model: Model,
  examples: LabelledExamples,
  options: LearnOptions,
): RuleBaseExtension {
  const { gapRowCount, rules } = learnGapRules(model, examples, options);
  const { base } = model;
  const extendedModel = compile(appendRules(base, rules));
  const evidence = computeRuleEvidence(extendedModel, examples).filter(
    ({ rule }) => rule >= base.rules.length,
  );
  const describeRuleEvidence = (index: number): string =>
    describeEvidence(evidence[index], examples.targets.length, base.variables[examples.output]);
  return {
    gapRowCount,
    changedRowCount: countChangedRows(model, extendedModel, examples),
    evidence,
    rules: rules.map((rule, index) => ({
      ...rule,
      because: `Learned for a gap. ${describeRuleEvidence(index)}`,
    })),
  };
}

/**
 * Cross-validates the extended rule base: each row is predicted with new rules learned from the other folds.
 */
export function crossValidateExtension(
  model: Model,
  examples: LabelledExamples,
  options: LearnOptions,
): PredictionMetrics {
  const target = toTargetColumn(model.base, examples);
  const folds = splitIntoFolds(target, Math.min(FOLD_COUNT, target.values.length), options.seed);
  const predictions = { values: new Float64Array(target.values.length), interpolated: 0 };
  folds.forEach(({ training, test }, fold) => {
    const reportProgress = (fraction: number): void => options.progress?.((fold + fraction) / folds.length);
    const { rules } = learnGapRules(model, selectExamples(examples, training), {
      ...options,
      progress: reportProgress,
    });
    const extended = rules.length > 0 ? compileRoundTripped(appendRules(model.base, rules)) : model;
    const { values, interpolated } = predictExamples(extended, selectExamples(examples, test));
    test.forEach((row, index) => (predictions.values[row] = values[index]));
    predictions.interpolated += interpolated;
  });
  return scorePredictions(target, predictions);
}

/** Returns the edits that append `rules` to `text`, leaving the existing text unchanged. */
export function createExtensionEdits(text: string, rules: readonly Rule[]): TextEdit[] {
  const document = parseEditableDocument(text);
  return rules.flatMap((rule) => declareRule(document, rule, []));
}
