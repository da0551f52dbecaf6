import { aggregateSets, SET_DEFUZZIFIERS } from '../../fuzzy/aggregate';
import { ClippedCentroid } from '../../fuzzy/clipped-centroid';
import type { Curve } from '../../fuzzy/curve';
import { DISJUNCTIONS } from '../../fuzzy/operators';
import type { TermGeometry } from '../../fuzzy/term-geometry';
import type { Consequent } from '../../rule-base';
import type { OutputRules } from '../output-rules';
import type { FiringEvaluator } from './firing-evaluator';
import { computeRepresentativeValue, type Outline } from '../../fuzzy/trapezoid';

/** The cost of partitioning the range into cells is quadratic in the number of sets. */
const MAX_SETS_IN_CLOSED_FORM = 32;

interface OutputSet {
  term: TermGeometry;
  negated: boolean;
}

/** Returns the fuzzy set of `consequent`, or `undefined` for a formula or a non-negated crisp number. */
export function getConsequentSet(consequent: Consequent, { termTable }: OutputRules): OutputSet | undefined {
  if (consequent.kind !== 'term') return undefined;
  const term = termTable.geometries[consequent.output][consequent.term];
  return term.isNumber && !consequent.negated ? undefined : { term, negated: consequent.negated ?? false };
}

function getSetCurve({ term, negated }: OutputSet): Curve {
  return negated ? term.vertices.map(([x, y]) => [x, 1 - y]) : term.vertices;
}

export function computeSetCentroid(set: OutputSet): number {
  return new ClippedCentroid([getSetCurve(set)]).computeCentroid(Float64Array.of(1));
}

/** Returns a function that gives the value of a consequent when its rule fires alone at full strength. */
export function createLoneConsequentDefuzzifier({
  settings,
}: OutputRules): (trapezoid: Outline, term?: TermGeometry) => number {
  const defuzzifySet = SET_DEFUZZIFIERS[settings.defuzzifier];
  const valueByTerm = new Map<TermGeometry, number>();
  return (trapezoid, term) =>
    term && !term.isNumber && defuzzifySet
      ? valueByTerm.getOrInsertComputed(term, () => defuzzifySet(term.vertices))
      : computeRepresentativeValue(trapezoid);
}

/** Mamdani inference over the consequent sets of an output's rules. */
export class OutputSets {
  /** By entry index: the index into `sets`, or −1 for a number or a formula. */
  readonly setIndexByEntry: Int32Array;
  private readonly sets: OutputSet[] = [];
  private readonly clipLevels: Float64Array;
  private readonly hasClosedForm: boolean;
  private closedForm: ClippedCentroid | undefined;

  constructor(private readonly outputRules: OutputRules) {
    const setIndexByKey: number[] = [];
    this.setIndexByEntry = Int32Array.from(outputRules.entries, ({ consequent }) => {
      const set = getConsequentSet(consequent, outputRules);
      if (!set || consequent.kind !== 'term') return -1;
      return (setIndexByKey[2 * consequent.term + Number(set.negated)] ??= this.sets.push(set) - 1);
    });
    this.clipLevels = new Float64Array(this.sets.length);
    const { implication, aggregation, defuzzifier } = outputRules.settings;
    const usesDefaultOperators = implication === 'min' && aggregation === 'max' && defuzzifier === 'centroid';
    this.hasClosedForm = usesDefaultOperators && this.sets.length <= MAX_SETS_IN_CLOSED_FORM;
  }

  /**
   * Returns the defuzzified value, or `undefined` unless every active rule has a consequent set and the
   * defuzzifier operates on sets.
   */
  defuzzify(firing: FiringEvaluator): number | undefined {
    const defuzzifySet = SET_DEFUZZIFIERS[this.outputRules.settings.defuzzifier];
    if (!defuzzifySet || !this.updateClipLevels(firing)) return undefined;
    if (this.hasClosedForm) this.closedForm ??= new ClippedCentroid(this.sets.map(getSetCurve));
    const value = this.closedForm
      ? this.closedForm.computeCentroid(this.clipLevels)
      : defuzzifySet(this.aggregate(firing));
    return Number.isNaN(value) ? undefined : value;
  }

  /** Returns the aggregated set. Valid only after a `defuzzify` call that returned a value. */
  aggregate({ activeEntries, strengths }: FiringEvaluator): Curve {
    const { variable, settings } = this.outputRules;
    const { implication, aggregation } = settings;
    const impliedSets =
      aggregation === 'max'
        ? this.sets
            .map((set, setIndex) => ({ ...set, strength: this.clipLevels[setIndex] }))
            .filter(({ strength }) => strength > 0)
        : activeEntries.map((entryIndex) => ({
            ...this.sets[this.setIndexByEntry[entryIndex]],
            strength: strengths[entryIndex],
          }));
    return aggregateSets(impliedSets, { min: variable.min, max: variable.max, implication, aggregation });
  }

  /**
   * Sets each clip level to the maximum strength of the set's active rules. Returns false if an active rule
   * has no set.
   */
  private updateClipLevels({ activeEntries, strengths }: FiringEvaluator): boolean {
    const { clipLevels, setIndexByEntry } = this;
    for (let setIndex = 0; setIndex < clipLevels.length; setIndex++) clipLevels[setIndex] = 0;
    for (const entryIndex of activeEntries) {
      const setIndex = setIndexByEntry[entryIndex];
      if (setIndex < 0) return false;
      clipLevels[setIndex] = DISJUNCTIONS.max(clipLevels[setIndex], strengths[entryIndex]);
    }
    return true;
  }
}
