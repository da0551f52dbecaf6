import { compile } from '../inference/model';
import { printRuleBase } from '../language/print';
import type { RuleBase } from '../rule-base';
import { formatCount, formatList } from '../text/words';
import { getRowCount } from './dataset';
import type { Dataset, LearnOptions, LearningMethod } from './learner';
import { toLabelledExamples } from './prediction';
import { describeEvidence, computeRuleEvidence, type RuleEvidence } from './rule-evidence';
import { trainRuleBase } from './training';

export interface LearningResult {
  base: RuleBase;
  /** Measured on the training rows, for each rule that concludes on the target. */
  evidence: RuleEvidence[];
  /** A warning about a limitation of the rules, such as a label that no rule concludes. */
  caution?: string;
}

function getLearningWarning({ variables, rules, otherwise }: RuleBase, output: number): string | undefined {
  if (rules.length === 0) {
    return 'No pattern in these rows is more than luck, so every row gets the usual outcome. More rows or other columns may help.';
  }
  const { scale, terms } = variables[output];
  const consequents = [...rules.flatMap((rule) => rule.consequents), ...otherwise];
  const concludedTerms = new Set(
    consequents.map(
      (consequent) => consequent.kind === 'term' && consequent.output === output && consequent.term,
    ),
  );
  const missingLabels = terms.filter((_, term) => !concludedTerms.has(term)).map(({ name }) => name);
  if (scale === 'numeric' || missingLabels.length === 0) return undefined;
  return `No rule concludes ${formatList(missingLabels, 'or', 8)}: such rows are too few, or too like the others.`;
}

/**
 * Learns the final rule base from all `training` rows. Each rule's `because` states its support and accuracy.
 */
export function learnRuleBase(
  training: Dataset,
  method: LearningMethod,
  options: LearnOptions,
): LearningResult {
  const learned = trainRuleBase(method, training, options);
  const examples = toLabelledExamples(learned, training);
  const evidence = computeRuleEvidence(compile(learned), examples);
  const rowCount = getRowCount(training);
  const rules = [...learned.rules];
  for (const ruleEvidence of evidence) {
    const because =
      rules[ruleEvidence.rule].because ??
      describeEvidence(ruleEvidence, rowCount, learned.variables[examples.output]);
    rules[ruleEvidence.rule] = { ...rules[ruleEvidence.rule], because };
  }
  const title = learned.title ?? `${training.target.name}, learned from ${formatCount(rowCount, 'row')}`;
  return {
    base: { ...learned, title, rules },
    evidence,
    caution: getLearningWarning(learned, examples.output),
  };
}

/**
 * Returns the `.frb` text, with a header comment that records the method, seed and parameters for
 * reproduction.
 */
export function printLearnedRuleBase(
  ruleBase: RuleBase,
  method: LearningMethod,
  { seed, parameters }: LearnOptions,
): string {
  const explicitParameters = method.parameters.filter(({ name }) => name in parameters);
  const settings = [
    `seed ${seed}`,
    ...explicitParameters.map(({ name }) => `${name} ${parameters[name]}`),
  ].join(', ');
  return (
    `# Learned by the ${method.name} method (${settings}).\n` +
    '# Support and accuracy are counted on the training rows, so expect less on new ones.\n' +
    printRuleBase(ruleBase)
  );
}
