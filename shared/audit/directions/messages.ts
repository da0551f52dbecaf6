import type { Direction, RuleBase } from '../../rule-base';
import { formatList } from '../../text/words';

/** Returns a phrase that follows "rises" or "falls", such as "with Heat" or "with Heat away from Mild". */
export function describeDirectionInput({ variables }: RuleBase, { input, awayFrom }: Direction): string {
  const { name, terms } = variables[input];
  return `with ${name}${awayFrom === undefined ? '' : ` away from ${terms[awayFrom].name}`}`;
}

/** Describes `directions` of one output, as in "Water should rise with Heat and fall with Rain". */
export function describeExpectation(ruleBase: RuleBase, directions: readonly Direction[]): string {
  const phrases = directions.map(
    (direction) =>
      `${direction.trend === 'rises' ? 'rise' : 'fall'} ${describeDirectionInput(ruleBase, direction)}`,
  );
  return `${ruleBase.variables[directions[0].output].name} should ${formatList(phrases)}`;
}
