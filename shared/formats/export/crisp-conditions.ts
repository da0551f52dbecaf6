// Converts crisp conditions (comparisons and propositions on labels, of degree 0 or 1) to interval terms.
import { getKnownDomain } from '../../regions/domain';
import {
  intersectValueSets,
  getNextFloat,
  decodeEdge,
  toIntervals,
  subtractValueSets,
  unionValueSets,
  type HalfOpenInterval,
  type ValueSet,
} from '../../regions/value-set';
import { collectPropositions, type Condition, type RuleBase, type Proposition } from '../../rule-base';
import { formatList } from '../../text/words';
import { TRUE_CONDITION, createJunction } from '../conditions';
import type { PortableRuleBase } from './portable';

/** Label i is encoded as any number within this distance of i. */
export const LABEL_HALF_WIDTH = 0.4;
/**
 * The offset that approximates an open bound with a closed one. It exceeds the 1e-6 tolerance of fuzzylite's
 * comparisons.
 */
const OPEN_BOUND_OFFSET = 1e-5;

export class CrispConditionLowerer {
  /** `inputIndices` maps each input's variable index to its index in `portable.inputs`. */
  constructor(
    private readonly ruleBase: RuleBase,
    private readonly portable: PortableRuleBase,
    private readonly inputIndices: ReadonlyMap<number, number>,
  ) {}

  /** Returns a condition of degree 1 if the value of `input` is in `values`, and 0 otherwise. */
  createMembershipCondition(input: number, values: ValueSet): Condition {
    const domain = getKnownDomain(this.ruleBase.variables[input]);
    if (subtractValueSets(domain, values).length === 0) return TRUE_CONDITION;
    const condition = createJunction(
      'or',
      toIntervals(intersectValueSets(values, domain)).map((interval) =>
        this.createIntervalProposition(input, interval),
      ),
    );
    this.portable.exclusiveDisjunctions.add(condition);
    return condition;
  }

  /** Returns a proposition that holds over the whole range, for a rule that needs at least one. */
  createTautology(): Condition {
    const [input] = this.inputIndices.keys();
    return this.createIntervalProposition(input, getKnownDomain(this.ruleBase.variables[input]));
  }

  /**
   * Returns the variable index if `condition` consists only of crisp propositions on one variable, otherwise
   * undefined.
   */
  findCrispVariable(condition: Condition): number | undefined {
    const propositions = collectPropositions(condition);
    const variable = propositions[0]?.variable;
    const isCrisp = (proposition: Proposition): boolean =>
      proposition.variable === variable &&
      proposition.kind !== 'unknown' &&
      (proposition.kind === 'compare' || this.ruleBase.variables[variable].scale !== 'numeric');
    return propositions.every(isCrisp) ? variable : undefined;
  }

  /** Returns the values of `input` that satisfy the crisp `condition`. */
  computeSatisfyingValues(condition: Condition, input: number): ValueSet {
    const variable = this.ruleBase.variables[input];
    const domain = getKnownDomain(variable);
    if (condition.kind === 'not')
      return subtractValueSets(domain, this.computeSatisfyingValues(condition.operand, input));
    if (condition.kind === 'hedge') return this.computeSatisfyingValues(condition.operand, input);
    if ('operands' in condition) {
      const sets = condition.operands.map((operand) => this.computeSatisfyingValues(operand, input));
      return condition.kind === 'or' ? unionValueSets(sets) : sets.reduce(intersectValueSets, domain);
    }
    if (condition.kind === 'unknown') return [];
    if ('term' in condition) {
      const { kind, term } = condition;
      return [kind === 'at most' ? 0 : term, kind === 'at least' ? domain[1] : term + 1];
    }
    const { comparison, value } = condition;
    const isBoundAtValue = comparison === '<' || comparison === '>=';
    const bound =
      variable.scale === 'numeric'
        ? isBoundAtValue
          ? value
          : getNextFloat(value)
        : isBoundAtValue
          ? Math.ceil(value)
          : Math.floor(value) + 1;
    return comparison.startsWith('<') ? [-Infinity, bound] : [bound, Infinity];
  }

  /**
   * Returns a proposition that holds on the half-open interval [`start`, `end`), and adds a term for it if
   * needed.
   */
  private createIntervalProposition(input: number, [start, end]: HalfOpenInterval): Condition {
    const { scale, terms, min, max } = this.ruleBase.variables[input];
    const variable = this.inputIndices.get(input) ?? 0;
    const createProposition = (name: string, from: number, to: number): Condition => {
      const parameters = [from, Math.max(from, to)].map((x) => Number(x.toPrecision(15)));
      return {
        kind: 'is',
        variable,
        term: this.portable.inputs[variable].getOrAddTerm(name, { kind: 'interval', parameters }),
      };
    };
    if (scale !== 'numeric') {
      if (end === start + 1) return { kind: 'is', variable, term: start };
      return createProposition(
        formatList(
          terms.slice(start, end).map(({ name }) => name),
          'or',
          4,
        ),
        start - LABEL_HALF_WIDTH,
        end - 1 + LABEL_HALF_WIDTH,
      );
    }
    const [from, to] = [decodeEdge(start), decodeEdge(end)];
    const offset = OPEN_BOUND_OFFSET * Math.min(1, max - min);
    const formatBound = (x: number): string => String(Number(x.toPrecision(6))).replace('-', 'minus ');
    const lowerText = start <= min ? '' : `${from.isAbove ? 'above' : 'from'} ${formatBound(from.value)}`;
    const upperText = end > max ? '' : `${to.isAbove ? 'up to' : 'below'} ${formatBound(to.value)}`;
    // An interval that reaches a range bound extends far past it, since Lacuna clamps out-of-range values.
    const unboundedLimit = 10 ** Math.ceil(Math.log10(Math.max(-min, max)) + 2);
    return createProposition(
      `${lowerText} ${upperText}`.trim() || 'anything',
      lowerText ? from.value + (from.isAbove ? offset : 0) : -unboundedLimit,
      upperText ? to.value - (to.isAbove ? 0 : offset) : unboundedLimit,
    );
  }
}
