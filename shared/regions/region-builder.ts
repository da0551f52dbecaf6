import { HEDGES, type Hedge } from '../fuzzy/operators';
import { createTermGeometries, type TermGeometry } from '../fuzzy/term-geometry';
import {
  getOutputSettings,
  type Condition,
  type RuleBase,
  type Settings,
  type Proposition,
} from '../rule-base';
import { getKnownDomain } from './domain';
import { intersectBoxes, type Box } from './box';
import type { AlphaLevel } from './alpha-cut';
import { computePassingValues } from './proposition-values';
import { subtractValueSets, unionValueSets, type ValueSet } from './value-set';

export interface Region {
  /** The region is the union of these boxes. */
  boxes: Box[];
  /** False if the operators give the region a curved boundary, or if it exceeds `MAX_BOX_COUNT` boxes. */
  exact: boolean;
  /** True if boxes beyond `MAX_BOX_COUNT` were dropped. */
  partial?: boolean;
}

const MAX_BOX_COUNT = 1024;
const FULL_MEMBERSHIP: AlphaLevel = { degree: 1, inclusive: true };
const INVERSE_HEDGES: Record<Hedge, Hedge> = {
  very: 'somewhat',
  somewhat: 'very',
  extremely: 'seldom',
  seldom: 'extremely',
};
/** Operators whose result is 0 or 1 exactly where that of min or max is. */
const STRICT_OPERATORS = new Set(['product', 'probabilistic', 'einstein', 'hamacher']);

/**
 * True if the `kind` operator in `settings` has the same alpha-cut at `degree` as min (for `and`) or max (for
 * `or`).
 */
function actsAsMinOrMax(kind: 'and' | 'or', { degree }: AlphaLevel, settings: Settings): boolean {
  const operator = settings[kind];
  if (operator === 'min' || operator === 'max') return true;
  if (degree === (kind === 'and' ? 1 : 0)) return true;
  return (degree === 0 || degree === 1) && STRICT_OPERATORS.has(operator);
}

/** Converts rule conditions to regions: the sets of crisp observations that satisfy them. */
export class RegionBuilder {
  /** Indexed by variable, then by term. */
  readonly termGeometries: TermGeometry[][];
  private readonly propositionCache = new Map<string, ValueSet>();
  private readonly internedSets = new Map<string, ValueSet>();
  private readonly settingsByOutput: Settings[];

  constructor(private readonly ruleBase: RuleBase) {
    this.termGeometries = ruleBase.variables.map((variable) =>
      createTermGeometries(variable, ruleBase.settings.cutoff),
    );
    this.settingsByOutput = ruleBase.variables.map((_, output) => getOutputSettings(ruleBase, output));
  }

  /** Returns the region in which `rule` fires, using the operators and threshold of `output`. */
  computeFiringRegion(rule: number, output: number): Region {
    return this.computeRegionAboveStrength(rule, output, this.settingsByOutput[output].threshold);
  }

  /** Returns the region in which the weighted strength of `rule` exceeds `strength`. */
  computeRegionAboveStrength(rule: number, output: number, strength: number): Region {
    const { condition, weight } = this.ruleBase.rules[rule];
    // Under `or = sum`, a degree can exceed 1.
    if (weight <= strength)
      return { boxes: [], exact: weight === 0 || this.settingsByOutput[output].or !== 'sum' };
    return this.computeConditionRegion(
      condition,
      { degree: strength / weight, inclusive: false },
      false,
      this.settingsByOutput[output],
    );
  }

  /** Returns the region in which the condition of `rule` has degree 1. */
  computeCoreRegion(rule: number, output: number): Region {
    return this.computeConditionRegion(
      this.ruleBase.rules[rule].condition,
      FULL_MEMBERSHIP,
      false,
      this.settingsByOutput[output],
    );
  }

  /**
   * Returns the region in which `condition` passes `level` or, if `negated`, fails it. A proposition on an
   * unknown value does neither.
   */
  private computeConditionRegion(
    condition: Condition,
    level: AlphaLevel,
    negated: boolean,
    settings: Settings,
  ): Region {
    if ('variable' in condition) {
      const values = this.getPropositionValues(condition, level, negated, settings);
      return { boxes: values.length > 0 ? [[{ variable: condition.variable, values }]] : [], exact: true };
    }
    if (condition.kind === 'not') {
      const complementLevel = { degree: 1 - level.degree, inclusive: !level.inclusive };
      return this.computeConditionRegion(condition.operand, complementLevel, !negated, settings);
    }
    if (condition.kind === 'hedge') {
      const degree = HEDGES[INVERSE_HEDGES[condition.hedge]](level.degree);
      return this.computeConditionRegion(condition.operand, { ...level, degree }, negated, settings);
    }
    const operandRegions = condition.operands.map((operand) =>
      this.computeConditionRegion(operand, level, negated, settings),
    );
    const region =
      (condition.kind === 'and') !== negated
        ? this.intersectRegions(operandRegions)
        : this.unionRegions(operandRegions);
    region.exact &&=
      actsAsMinOrMax(condition.kind, level, settings) && operandRegions.every(({ exact }) => exact);
    region.partial ||= operandRegions.some(({ partial }) => partial);
    return region;
  }

  private getPropositionValues(
    proposition: Proposition,
    level: AlphaLevel,
    negated: boolean,
    { or }: Settings,
  ): ValueSet {
    const operandKey =
      proposition.kind === 'compare'
        ? proposition.comparison + proposition.value
        : 'term' in proposition && proposition.term;
    const key = `${proposition.variable} ${proposition.kind} ${operandKey} ${level.degree} ${level.inclusive} ${negated} ${or}`;
    return this.propositionCache.getOrInsertComputed(key, () => {
      const variable = this.ruleBase.variables[proposition.variable];
      const allowNearPeak = level.degree === 1 && !negated;
      const passingValues = computePassingValues(
        variable,
        this.termGeometries[proposition.variable],
        proposition,
        { level, or, allowNearPeak },
      );
      // An output that depends on a required input is undecided while that input is unknown.
      const isUnsatisfiable = proposition.kind === 'unknown' && variable.required;
      return this.internValueSet(
        negated
          ? subtractValueSets(getKnownDomain(variable), passingValues)
          : isUnsatisfiable
            ? []
            : passingValues,
      );
    });
  }

  /**
   * Returns one shared instance for equal sets. `BoxIndex` and the searches compare value sets by identity.
   */
  private internValueSet(values: ValueSet): ValueSet {
    return this.internedSets.getOrInsert(values.join(), values);
  }

  private intersectRegions(operandRegions: readonly Region[]): Region {
    let boxes: Box[] = [[]];
    let partial = false;
    for (const operandRegion of operandRegions) {
      const nextBoxes: Box[] = [];
      for (const a of boxes) {
        for (const b of operandRegion.boxes) {
          const intersection = intersectBoxes(a, b);
          if (!intersection) continue;
          if (nextBoxes.length === MAX_BOX_COUNT) partial = true;
          else if (intersection.length === a.length + b.length) nextBoxes.push(intersection);
          else
            nextBoxes.push(
              intersection.map(({ variable, values }) => ({ variable, values: this.internValueSet(values) })),
            );
        }
      }
      boxes = nextBoxes;
    }
    return { boxes, exact: !partial, partial };
  }

  private unionRegions(operandRegions: readonly Region[]): Region {
    const boxes: Box[] = [];
    const singleVariableSets = new Map<number, ValueSet[]>();
    for (const box of operandRegions.flatMap((operandRegion) => operandRegion.boxes)) {
      if (box.length > 1) boxes.push(box);
      else singleVariableSets.getOrInsertComputed(box[0].variable, () => []).push(box[0].values);
    }
    for (const [variable, valueSets] of singleVariableSets)
      boxes.push([{ variable, values: this.internValueSet(unionValueSets(valueSets)) }]);
    return { boxes, exact: true };
  }
}
