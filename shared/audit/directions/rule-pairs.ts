// Finds the pairs of rules that directions put in order, by comparing the regions where they hold fully.
import { isNonConstantFormula } from '../../decision-table/conjunctive-rules';
import { getConstraintValues, type Box } from '../../regions/box';
import { BoxIndex } from '../../regions/box-index';
import { getKnownDomain } from '../../regions/domain';
import type { ValueSet } from '../../regions/value-set';
import type { Consequent, Direction } from '../../rule-base';
import type { StepBudget } from '../../step-budget';
import type { OutputAuditContext } from '../audit-context';
import { getRepresentativeBoxes } from '../witnesses';
import { canAscend, computeUpperSet, getMonotoneSegments } from './input-order';

/** The cost of examining one pair, in steps of a `BoxIndex` query. */
const STEPS_PER_PAIR = 10;

/** A box in which `rule` holds fully, and the number that stands for its consequent. */
export interface ValuedBox {
  rule: number;
  box: Box;
  value: number;
}

/** `higher.value` is greater than `lower.value`. */
export interface RulePair {
  higher: ValuedBox;
  lower: ValuedBox;
}

/** Returns `undefined` for a consequent that has no single value: a negated term or a non-constant formula. */
function getConsequentValue(context: OutputAuditContext, consequent: Consequent): number | undefined {
  if (consequent.kind === 'formula')
    return isNonConstantFormula(consequent) ? undefined : consequent.formula.constant;
  if (consequent.negated) return undefined;
  return context.regionBuilder.termGeometries[consequent.output][consequent.term].representativeValue;
}

export class RulePairIndex {
  /** False if some rule is omitted, because its consequent has no single value. */
  readonly includesAllRules: boolean = true;
  /** In descending order of value. */
  private readonly boxes: ValuedBox[] = [];
  private readonly index = new BoxIndex<ValuedBox>();

  constructor(readonly context: OutputAuditContext) {
    for (const ruleRegions of context.rules) {
      const value = getConsequentValue(context, ruleRegions.consequent);
      if (value === undefined) this.includesAllRules = false;
      else {
        for (const box of getRepresentativeBoxes(ruleRegions))
          this.boxes.push({ rule: ruleRegions.rule, box, value });
      }
    }
    this.boxes.sort((a, b) => b.value - a.value);
    for (const item of this.boxes) this.index.add(item.box, item, String(item.value));
  }

  /** Returns the values that the box allows for `variable`: every known value if it is unconstrained. */
  getValues({ box }: ValuedBox, variable: number): ValueSet {
    return getConstraintValues(box, variable) ?? getKnownDomain(this.context.ruleBase.variables[variable]);
  }

  /**
   * Yields the pairs in which, by `directions`, the output must be at least as high somewhere in `lower` as
   * somewhere in `higher`, if `ignoredInput` is disregarded. Stops early if `budget` is exhausted.
   */
  *findPairs(
    directions: readonly Direction[],
    budget: StepBudget,
    ignoredInput?: number,
  ): Generator<RulePair> {
    const segmentsByInput = new Map(
      directions.map((direction) => [direction.input, getMonotoneSegments(this.context, direction)]),
    );
    const minValue = this.boxes.at(-1)?.value;
    for (const higher of this.boxes) {
      if (higher.value === minValue) return;
      const query = higher.box
        .filter(({ variable }) => variable !== ignoredInput)
        .map(({ variable, values }) => {
          const segments = segmentsByInput.get(variable);
          return { variable, values: segments ? computeUpperSet(segments, values) : values };
        });
      for (const lower of this.index.findIntersecting(query, { excludedTag: String(higher.value), budget })) {
        if (lower.value < higher.value && budget.spend(STEPS_PER_PAIR)) yield { higher, lower };
      }
      if (budget.exhausted) return;
    }
  }

  /** Yields the pairs that contradict `directions` together. Each direction must have a different input. */
  *findContradictions(directions: readonly Direction[], budget: StepBudget): Generator<RulePair> {
    const orders = directions.map((direction) => ({
      input: direction.input,
      segments: getMonotoneSegments(this.context, direction),
    }));
    for (const pair of this.findPairs(directions, budget)) {
      const isOrdered = orders.some(({ input, segments }) =>
        segments.some((segment) =>
          canAscend(segment, this.getValues(pair.higher, input), this.getValues(pair.lower, input)),
        ),
      );
      if (isOrdered) yield pair;
    }
  }
}
