// Rewrites a condition to contain only `is` propositions, with the same degree for every observation without
// unknown values.
import type { Conjunction, Disjunction } from '../../fuzzy/operators';
import { createTermGeometries, type TermGeometry } from '../../fuzzy/term-geometry';
import { InputError } from '../../problem';
import { joinConditions, type Condition, type RuleBase, type Proposition } from '../../rule-base';
import { getReferencedTerms } from '../../logic/dnf';
import { isConstantCondition, createJunction, createNegation, FALSE_CONDITION } from '../conditions';
import { CrispConditionLowerer } from './crisp-conditions';
import type { OutputOperators, PortableRuleBase } from './portable';

/** For each conjunction, the disjunction under which "not (a and b)" equals "not a or not b". */
const DE_MORGAN_DUALS: Record<Conjunction, Disjunction> = {
  min: 'max',
  product: 'probabilistic',
  bounded: 'bounded',
  drastic: 'drastic',
  einstein: 'einstein',
  hamacher: 'hamacher',
  nilpotent: 'nilpotent',
};

export class ConditionLowerer {
  readonly crispLowerer: CrispConditionLowerer;
  private readonly geometries: TermGeometry[][];

  /** `inputIndices` maps each input's variable index to its index in `portable.inputs`. */
  constructor(
    ruleBase: RuleBase,
    private readonly portable: PortableRuleBase,
    private readonly inputIndices: ReadonlyMap<number, number>,
  ) {
    this.crispLowerer = new CrispConditionLowerer(ruleBase, portable, inputIndices);
    this.geometries = ruleBase.variables.map((variable) =>
      createTermGeometries(variable, ruleBase.settings.cutoff),
    );
  }

  /**
   * Returns `condition` with negations and hedges pushed down to propositions. Throws `InputError` at `line`
   * if `operators` make that inexact.
   */
  lowerCondition(condition: Condition, operators: OutputOperators, line: number | undefined): Condition {
    const lowerNode = (node: Condition, isNegated: boolean): Condition => {
      const crispVariable = this.crispLowerer.findCrispVariable(node);
      if (crispVariable !== undefined)
        return this.crispLowerer.createMembershipCondition(
          crispVariable,
          this.crispLowerer.computeSatisfyingValues(isNegated ? createNegation(node) : node, crispVariable),
        );
      if (node.kind === 'not') return lowerNode(node.operand, !isNegated);
      if ('operands' in node) return lowerJunction(node, isNegated);
      if (node.kind === 'at least' || node.kind === 'at most') {
        const terms = getReferencedTerms(node, this.geometries[node.variable]);
        return lowerNode(
          createJunction(
            'or',
            terms.map((term) => ({ kind: 'is', variable: node.variable, term })),
          ),
          isNegated,
        );
      }
      const literal =
        node.kind === 'hedge'
          ? distributeHedge(node, lowerNode(node.operand, false))
          : this.lowerProposition(node, line);
      return isNegated ? negateLowered(literal) : literal;
    };

    const lowerJunction = (
      { kind, operands }: Extract<Condition, { operands: Condition[] }>,
      isNegated: boolean,
    ): Condition => {
      // Crisp conditions on one input are merged into one term, since a .fis rule allows one term per input.
      const groups = Map.groupBy(
        operands,
        (operand, operandIndex) => this.crispLowerer.findCrispVariable(operand) ?? -1 - operandIndex,
      );
      if (isNegated && [...groups.keys()].filter((key) => key < 0).length > 1) requireDuals();
      const loweredOperands = [...groups.values()].map((group) =>
        lowerNode(joinConditions(kind, group), isNegated),
      );
      return createJunction(isNegated === (kind === 'and') ? 'or' : 'and', loweredOperands);
    };

    const requireDuals = (): void => {
      if (DE_MORGAN_DUALS[operators.and] === operators.or) return;
      const cause = `Other tools put "not" only before a term, and with ${operators.and} for "and" and ${operators.or} for "or" it can't be moved there.`;
      throw new InputError(`${cause} Set or = ${DE_MORGAN_DUALS[operators.and]}, or rewrite the rule.`, line);
    };

    const negateLowered = (lowered: Condition): Condition => {
      if (!('operands' in lowered) || isConstantCondition(lowered)) return createNegation(lowered);
      requireDuals();
      return createJunction(lowered.kind === 'and' ? 'or' : 'and', lowered.operands.map(negateLowered));
    };

    const distributeHedge = (hedge: Extract<Condition, { kind: 'hedge' }>, operand: Condition): Condition => {
      if (!('operands' in operand)) return { ...hedge, operand };
      if (isConstantCondition(operand)) return operand;
      if (!['min', 'max'].includes(operators[operand.kind])) {
        throw new InputError(
          `Other tools put "${hedge.hedge}" only before a term. Rewrite the rule so that it stands there.`,
          line,
        );
      }
      return createJunction(
        operand.kind,
        operand.operands.map((inner) => distributeHedge(hedge, inner)),
      );
    };

    return lowerNode(condition, false);
  }

  private lowerProposition(proposition: Proposition, line: number | undefined): Condition {
    if (proposition.kind === 'unknown') {
      this.portable.notes.addWarning(
        'unknown',
        'Other tools need a value for every input, so "is unknown" never holds there.',
        line,
      );
      return FALSE_CONDITION;
    }
    return { ...proposition, variable: this.inputIndices.get(proposition.variable) ?? 0 };
  }
}
