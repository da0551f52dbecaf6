import type { ConjunctiveRules } from '../../../decision-table/conjunctive-rules';
import type { OutputRules } from '../../output-rules';
import { groupConditionsByColumn } from '../conditions';
import { TermScale } from './term-scale';

/** A decision-table column that some conjunctive rule tests. */
export interface Axis {
  column: number;
  variable: number;
  /** `undefined` for a `one of` input. */
  scale: TermScale | undefined;
  conditionIds: number[];
  /** 1 if the output is declared to rise with the input, −1 if to fall, otherwise 0. */
  direction: -1 | 0 | 1;
  /** For `away from`: the core of the named term. `direction` then applies to the distance from it. */
  pivot: [start: number, end: number] | undefined;
}

/** The positions of one output's conditions. */
export interface RuleGeometry {
  axes: Axis[];
  /** By condition id: the positions between which the condition holds fully, or a `one of` label's index. */
  coreStarts: Float64Array;
  coreEnds: Float64Array;
}

export function createRuleGeometry(
  { ruleBase, output }: OutputRules,
  conjunctiveRules: ConjunctiveRules,
): RuleGeometry {
  const coreStarts = new Float64Array(conjunctiveRules.conditions.length);
  const coreEnds = new Float64Array(conjunctiveRules.conditions.length);
  const axes = groupConditionsByColumn(conjunctiveRules).flatMap((conditions, column): Axis[] => {
    if (conditions.length === 0) return [];
    const { variable, terms } = conjunctiveRules.columns[column];
    const input = ruleBase.variables[variable];
    const usedTerms = new Set(conditions.map(({ term }) => term));
    const scale =
      input.scale === 'nominal'
        ? undefined
        : new TermScale(
            input,
            terms.filter((_, term) => term < input.terms.length || usedTerms.has(term)),
          );
    for (const { id, term } of conditions)
      [coreStarts[id], coreEnds[id]] = scale?.getCore(terms[term]) ?? [term, term];
    const declared = ruleBase.directions.find((item) => item.output === output && item.input === variable);
    return [
      {
        column,
        variable,
        scale,
        conditionIds: conditions.map(({ id }) => id),
        direction: !declared || !scale ? 0 : declared.trend === 'rises' ? 1 : -1,
        pivot: declared?.awayFrom === undefined ? undefined : scale?.getCore(terms[declared.awayFrom]),
      },
    ];
  });
  return { axes, coreStarts, coreEnds };
}
