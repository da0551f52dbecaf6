// A rule that is added at a weak match fires together with the weak rules, which pull the value towards their own
// consequents. Its consequent must offset them.
import { compile } from '../../inference/model';
import type { Observation, Rule, RuleBase } from '../../rule-base';
import type { NewTerm } from './terms';

const MAX_ITERATIONS = 20;
/** Fractions of the output's range: the error at which iteration stops, and the largest error that is accepted. */
const TARGET_ERROR = 0.001;
const MAX_ERROR = 0.005;

export interface RuleWithTerms {
  rule: Rule;
  newTerms: NewTerm[];
}

function appendRule(ruleBase: RuleBase, { rule, newTerms }: RuleWithTerms): RuleBase {
  const variables = ruleBase.variables.map((variable, variableIndex) => ({
    ...variable,
    terms: [
      ...variable.terms,
      ...newTerms.flatMap((newTerm) => (newTerm.variable === variableIndex ? [newTerm.term] : [])),
    ],
  }));
  return { ...ruleBase, variables, rules: [...ruleBase.rules, rule] };
}

/**
 * Returns the result of `createRule` with which the numeric `output` fires at `targetValue` for `observation`. If no
 * consequent achieves that, the rule concludes `targetValue` at a higher priority.
 */
export function calibrateRule(
  ruleBase: RuleBase,
  observation: Observation,
  output: number,
  targetValue: number,
  createRule: (consequentValue: number) => RuleWithTerms,
): RuleWithTerms {
  const { min, max } = ruleBase.variables[output];
  const uncalibrated = createRule(targetValue);
  let best = { ...uncalibrated, rule: { ...uncalibrated.rule, priority: uncalibrated.rule.priority + 1 } };
  let bestError = MAX_ERROR * (max - min);
  let consequentValue = targetValue;
  for (let iteration = 0; iteration < MAX_ITERATIONS && bestError > TARGET_ERROR * (max - min); iteration++) {
    const candidate = createRule(consequentValue);
    const { value } = compile(appendRule(ruleBase, candidate)).concludeOutput(output, observation, {
      firingOnly: true,
    });
    if (value === null) break;
    const error = targetValue - value;
    if (Math.abs(error) < bestError) [best, bestError] = [candidate, Math.abs(error)];
    consequentValue += error;
    if (consequentValue < min || consequentValue > max) break;
  }
  return best;
}
