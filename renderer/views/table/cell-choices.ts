// The menu options for a cell of the rule grid.
import {
  joinConditions,
  type Condition,
  type Consequent,
  type Rule,
  type Variable,
} from '../../../shared/rule-base';
import { formatConditionCell, formatConsequentCell, type RuleColumn } from './rule-cells';

export interface CellChoice {
  /** The text that the cell displays. */
  text: string;
  condition?: Condition;
  consequent?: Consequent;
}

export interface CellChoices {
  terms: CellChoice[];
  /** Submenus of less common conditions (not, at least, at most). */
  groups: { title: string; choices: CellChoice[] }[];
}

/**
 * Returns the menu options for a cell in the given column: consequents on the `then` side, conditions on the
 * `if` side.
 */
export function getCellChoices(variables: Variable[], { side, variable }: RuleColumn): CellChoices {
  const { terms, scale } = variables[variable];
  if (side === 'then') {
    const consequents = terms.map((_, term): Consequent => ({ kind: 'term', output: variable, term }));
    return {
      terms: consequents.map((consequent) => ({
        text: formatConsequentCell({ variables }, consequent),
        consequent,
      })),
      groups: [],
    };
  }
  const createChoices = (createCondition: (term: number) => Condition): CellChoice[] =>
    terms.map((_, term) => ({
      text: formatConditionCell({ variables }, createCondition(term)),
      condition: createCondition(term),
    }));
  const groups = [
    {
      title: 'Not',
      choices: createChoices((term) => ({ kind: 'not', operand: { kind: 'is', variable, term } })),
    },
    { title: 'At least', choices: createChoices((term) => ({ kind: 'at least', variable, term })) },
    { title: 'At most', choices: createChoices((term) => ({ kind: 'at most', variable, term })) },
  ];
  return {
    terms: createChoices((term) => ({ kind: 'is', variable, term })),
    groups: terms.length < 3 ? [] : groups.slice(0, scale === 'nominal' ? 1 : 3),
  };
}

/**
 * Returns the rule that `choices` form, or undefined unless they include both a condition and a consequent.
 */
export function createRuleFromChoices(choices: readonly (CellChoice | undefined)[]): Rule | undefined {
  const operands = choices.flatMap((choice) => choice?.condition ?? []);
  const consequents = choices.flatMap((choice) => choice?.consequent ?? []);
  if (operands.length === 0 || consequents.length === 0) return undefined;
  return {
    condition: joinConditions('and', operands),
    consequents,
    weight: 1,
    priority: 0,
  };
}
