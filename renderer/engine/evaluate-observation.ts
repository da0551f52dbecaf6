import { findCautions, type Caution } from '../../shared/explain/cautions';
import { explain } from '../../shared/explain/explain';
import { getRuleTerms, type RuleTerm } from '../../shared/explain/rule-terms';
import type { Defuzzifier } from '../../shared/fuzzy/operators';
import type { Conclusion } from '../../shared/inference/conclusion';
import type { Model } from '../../shared/inference/model';
import { printCondition, printConsequent } from '../../shared/language/print';
import { getOutputSettings, type Observation, type Variable } from '../../shared/rule-base';
import { getActiveRules, type ActiveRule } from './active-rules';

/** More rules cannot be distinguished in a chart. */
const MAX_TOP_RULES = 6;
/** Every rule of a learned model fires, but most have a normalized weight below this value. */
const NEGLIGIBLE_WEIGHT = 0.005;

export interface TopRule extends ActiveRule {
  ruleText: string;
  because?: string;
  terms: RuleTerm[];
}

export interface ConclusionDetails {
  /** Includes the trace. */
  conclusion: Conclusion;
  /** Sorted by descending `totalShare`. */
  rules: ActiveRule[];
  /** The first `MAX_TOP_RULES` contributing rules, and the closest rule whatever its share. */
  topRules: TopRule[];
}

export interface OutputEvaluation extends ConclusionDetails {
  sentences: string[];
  cautions: Caution[];
  defuzzifier: Defuzzifier;
  /** For an interpolated conclusion, the result with equal input weights. */
  unweighted?: ConclusionDetails;
}

/**
 * Includes the text, variables and observation that it was computed from, so that it stays consistent while
 * the document changes.
 */
export interface ObservationEvaluation {
  text: string;
  variables: Variable[];
  observation: Observation;
  outputs: OutputEvaluation[];
}

function getConclusionDetails(model: Model, conclusion: Conclusion): ConclusionDetails {
  const ruleBase = model.base;
  const { output, trace } = conclusion;
  const rules = getActiveRules(ruleBase, conclusion);
  const closestRule = trace?.interpolation?.chosen[0].rule;
  const minShare = conclusion.novelty ? NEGLIGIBLE_WEIGHT : 0;
  const topRules = rules
    .filter(
      ({ rule, totalShare }, rank) => rule === closestRule || (rank < MAX_TOP_RULES && totalShare > minShare),
    )
    .map((activeRule) => {
      const { condition, consequents, because } = ruleBase.rules[activeRule.rule];
      const consequentTexts = consequents
        .filter((consequent) => consequent.output === output)
        .map((consequent) => printConsequent(ruleBase, consequent));
      const ruleText = `if ${printCondition(ruleBase, condition)} then ${consequentTexts.join(' and ')}`;
      return {
        ...activeRule,
        ruleText,
        because,
        terms: trace ? getRuleTerms(model, trace, output, activeRule.rule) : [],
      };
    });
  return { conclusion, rules, topRules };
}

/** Runs inference on `observation`, and returns each output's conclusion with its explanation. */
export function evaluateOutputs(model: Model, observation: Observation): OutputEvaluation[] {
  return model.conclude(observation, { trace: true }).map((conclusion) => ({
    ...getConclusionDetails(model, conclusion),
    sentences: explain(model, conclusion),
    cautions: findCautions(model, observation, conclusion),
    defuzzifier: getOutputSettings(model.base, conclusion.output).defuzzifier,
    unweighted:
      conclusion.trace?.interpolation &&
      getConclusionDetails(
        model,
        model.concludeOutput(conclusion.output, observation, { trace: true, weights: 'equal' }),
      ),
  }));
}
