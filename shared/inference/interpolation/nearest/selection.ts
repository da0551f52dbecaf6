import { getConditionsKey, type ConjunctiveRules } from '../../../decision-table/conjunctive-rules';
import type { RuleBase } from '../../../rule-base';
import type { Neighbour } from '../rule-search';

export interface SelectedRule extends Neighbour {
  isFarSide: boolean;
  /** The number of selected rules with identical conditions, including this one. */
  duplicateCount: number;
  /** The rule's `with` weight, divided by `duplicateCount`. */
  effectiveWeight: number;
  /** The rule's normalized weight in the conclusion. */
  normalizedWeight: number;
  /** Normalized weights by column. `undefined` if each equals `normalizedWeight`. */
  normalizedColumnWeights: number[] | undefined;
}

/** The rules selected for one observation, in selection order. */
export class RuleSelection {
  readonly rules: SelectedRule[] = [];
  /** The number of distinct antecedents among `rules`. */
  antecedentCount = 0;

  constructor(
    private readonly ruleBase: RuleBase,
    private readonly conjunctiveRules: ConjunctiveRules,
  ) {}

  /** Appends `neighbours`. Rules with identical conditions tie, so they are always added in the same call. */
  addNeighbours(neighbours: readonly Neighbour[], isFarSide: boolean): void {
    if (neighbours.length === 1) return this.addDuplicates(neighbours, isFarSide);
    const groups = Map.groupBy(neighbours, ({ conjunctiveIndex }) =>
      getConditionsKey(this.conjunctiveRules.rules[conjunctiveIndex].conditions),
    );
    for (const duplicates of groups.values()) this.addDuplicates(duplicates, isFarSide);
  }

  /** Returns Σ normalized weight · offset for each column. `offsets` is indexed by condition id. */
  computeResiduals(offsets: Float64Array): number[] {
    const residuals = this.conjunctiveRules.columns.map(() => 0);
    for (const { conjunctiveIndex, normalizedWeight, normalizedColumnWeights } of this.rules) {
      for (const { id, column } of this.conjunctiveRules.rules[conjunctiveIndex].conditions) {
        residuals[column] +=
          (normalizedColumnWeights ? normalizedColumnWeights[column] : normalizedWeight) * offsets[id];
      }
    }
    return residuals;
  }

  private addDuplicates(duplicates: readonly Neighbour[], isFarSide: boolean): void {
    this.antecedentCount++;
    for (const { conjunctiveIndex, distance } of duplicates) {
      const { weight } = this.ruleBase.rules[this.conjunctiveRules.rules[conjunctiveIndex].rule];
      this.rules.push({
        conjunctiveIndex,
        distance,
        isFarSide,
        duplicateCount: duplicates.length,
        effectiveWeight: weight / duplicates.length,
        normalizedWeight: 0,
        normalizedColumnWeights: undefined,
      });
    }
  }
}
