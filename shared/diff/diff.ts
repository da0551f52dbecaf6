// Compares two rule bases: their statements, and the conclusions that change as a result.
import { isFault, type RowReading } from '../batch/observations';
import { compile, type Model } from '../inference/model';
import type { Observation, RuleBase } from '../rule-base';
import { ChangedRegionSearch, type OutputChangeSummary } from './changed-regions';
import { diffStatements, type Change } from './changes';
import { ModelPair, type OutcomeChange } from './model-pair';
import { detectRenames } from './renames';

/** A numeric conclusion that differs by no more than this fraction of the output's range is unchanged. */
const CHANGE_TOLERANCE = 1e-6;
const MIN_WEIGHT_CHANGE = 0.0005;
const NON_INFERENCE_KINDS: Change['kind'][] = ['title', 'case'];

export interface WeightChange {
  output: string;
  input: string;
  /** The effective interpolation weight: 0 if no rule's antecedent references the input. */
  before: number;
  after: number;
}

export interface Diff {
  changes: Change[];
  weights: WeightChange[];
  cases: (OutcomeChange & { case: string })[];
  /** Sampled estimates, one for each output that has a changed region. */
  situations: OutputChangeSummary[];
}

export class Comparison {
  /** The old model, with the new rule base's renames applied, and the new model. */
  readonly before: Model;
  readonly after: Model;
  private readonly pair: ModelPair;
  private readonly renames: Change[];

  constructor(before: RuleBase, after: RuleBase) {
    const { renamed, changes } = detectRenames(before, after);
    this.renames = changes;
    this.before = compile(renamed);
    this.after = compile(after);
    this.pair = new ModelPair(this.before, this.after);
  }

  diff(): Diff {
    const { changes, changedRules } = diffStatements(this.before.base, this.after.base);
    const allChanges = [...this.renames, ...changes];
    if (changes.every(({ kind, change }) => change === 'renamed' || NON_INFERENCE_KINDS.includes(kind))) {
      return { changes: allChanges, weights: [], cases: [], situations: [] };
    }
    const situations = this.pair.outputs.map((output) =>
      new ChangedRegionSearch(this.pair, output, changedRules).summariseChanges(),
    );
    return {
      changes: allChanges,
      weights: this.getWeightChanges(),
      cases: this.getCaseChanges(),
      situations: situations.filter(({ regions }) => regions.length > 0),
    };
  }

  /**
   * Returns the changed outcomes for one data row, parsed once for each rule base. Returns none if either is
   * a `RowFault`.
   */
  changesFor(before: RowReading, after: RowReading): OutcomeChange[] {
    return isFault(before) || isFault(after) ? [] : this.getOutcomeChanges(before, after);
  }

  private getOutcomeChanges(before: Observation, after: Observation): OutcomeChange[] {
    const { pair } = this;
    return pair.outputs
      .filter((output) => pair.findChange(output, CHANGE_TOLERANCE, after, before))
      .map((output) => pair.describeChange(pair.concludeInBothModels(output, after, before)));
  }
  /** Returns the changed outcomes for the new rule base's cases and for the removed cases. */
  private getCaseChanges(): Diff['cases'] {
    const { pair, before, after } = this;
    const newCaseNames = new Set(after.base.cases.map(({ name }) => name));
    const removedCases = before.base.cases.filter(({ name }) => !newCaseNames.has(name));
    return [
      ...after.base.cases,
      ...removedCases.map((removedCase) => ({
        ...removedCase,
        given: pair.fromOldObservation(removedCase.given),
      })),
    ].flatMap(({ name, given, source }) =>
      this.getOutcomeChanges(pair.toOldObservation(given), given).map((change) => ({
        case: name ?? `line ${source?.line}`,
        ...change,
      })),
    );
  }

  private getWeightChanges(): WeightChange[] {
    const getWeightsByInputName = (model: Model, output: number): Map<string, number> =>
      new Map(
        model
          .output(output)
          .workingWeights()
          .map(({ variable, weight }) => [model.base.variables[variable].name, weight]),
      );
    return this.pair.outputs.flatMap((output) => {
      const [before, after] = [
        getWeightsByInputName(this.before, output.before),
        getWeightsByInputName(this.after, output.after),
      ];
      return [...new Set([...after.keys(), ...before.keys()])]
        .map((input) => ({
          output: output.name,
          input,
          before: before.get(input) ?? 0,
          after: after.get(input) ?? 0,
        }))
        .filter((change) => Math.abs(change.after - change.before) >= MIN_WEIGHT_CHANGE);
    });
  }
}
