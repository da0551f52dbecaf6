import { describeConclusionValue } from '../explain/explain';
import type { Conclusion } from '../inference/conclusion';
import type { Model } from '../inference/model';
import { printObserved, readObserved } from '../language/observed';
import type { Observation, Observed, Status, Variable } from '../rule-base';
import { formatNumber } from '../text/numbers';

interface OutputOutcome {
  status: Status;
  value: number | string | null;
  /** As in "27.4 mm (interpolated)". */
  text: string;
}

export interface OutcomeChange {
  output: string;
  before: OutputOutcome;
  after: OutputOutcome;
}

export interface PointChange {
  /** Identifies the kind of change: a direction, a pair of labels or a pair of statuses. */
  key: string;
  /** False if only the status changes. */
  changesValue: boolean;
  /** The absolute difference between two numeric values. */
  move?: number;
}

/** An output that exists in both rule bases, with its variable index in each. */
export interface SharedOutput {
  name: string;
  before: number;
  after: number;
}

/**
 * Converts a `value` of variable `from` to variable `to`, matching labels by name. Returns `null` if `to` has
 * no equivalent.
 */
function convertObserved(value: Observed | undefined, from: Variable, to: Variable): Observed {
  if (typeof value === 'number' && from.scale === 'numeric' && to.scale === 'numeric') return value;
  const parseResult = readObserved(to, printObserved(from, value));
  return 'value' in parseResult ? parseResult.value : null;
}

function hasUnknownInput(model: Model, output: number, observation: Observation): boolean {
  return model.inputsOf(output).some((input) => (observation[input] ?? null) === null);
}

/** Evaluates two models on the same observations. Their variables are matched by name and role. */
export class ModelPair {
  /**
   * The new rule base's variables, followed by those only in the old one. Observations are indexed by this
   * array.
   */
  readonly variables: Variable[];
  readonly outputs: SharedOutput[];
  /** For each variable of the old rule base, its index in `variables`. */
  readonly indexByOldVariable: number[];

  constructor(
    readonly before: Model,
    readonly after: Model,
  ) {
    const variables = (this.variables = [...after.base.variables]);
    this.indexByOldVariable = before.base.variables.map((oldVariable) => {
      const mergedIndex = variables.findIndex(
        ({ name, role }) => name === oldVariable.name && role === oldVariable.role,
      );
      return mergedIndex >= 0 ? mergedIndex : variables.push(oldVariable) - 1;
    });
    this.outputs = before.outputs
      .map((output) => ({
        name: before.base.variables[output].name,
        before: output,
        after: this.indexByOldVariable[output],
      }))
      .filter((output) => output.after < after.base.variables.length);
  }

  toOldObservation(observation: Observation): Observed[] {
    return this.before.base.variables.map((variable, oldIndex) => {
      const mergedIndex = this.indexByOldVariable[oldIndex];
      return convertObserved(observation[mergedIndex], this.variables[mergedIndex], variable);
    });
  }

  fromOldObservation(observation: Observation): Observed[] {
    const converted = this.variables.map((): Observed => null);
    this.before.base.variables.forEach((variable, oldIndex) => {
      const mergedIndex = this.indexByOldVariable[oldIndex];
      converted[mergedIndex] = convertObserved(observation[oldIndex], variable, this.variables[mergedIndex]);
    });
    return converted;
  }

  /**
   * Evaluates `output` in both models, for values and statuses but not intervals. If `needsStatus` is false, the
   * statuses are approximate where an input is unknown.
   */
  concludeInBothModels(
    output: SharedOutput,
    observation: Observation,
    oldObservation = this.toOldObservation(observation) as Observation,
    needsStatus = true,
  ): [Conclusion, Conclusion] {
    const conclude = (model: Model, outputIndex: number, values: Observation): Conclusion => {
      const samplesUnknownInputs = needsStatus && hasUnknownInput(model, outputIndex, values);
      return model.concludeOutput(outputIndex, values, { valuesOnly: !samplesUnknownInputs });
    };
    return [
      conclude(this.before, output.before, oldObservation),
      conclude(this.after, output.after, observation),
    ];
  }

  /**
   * Returns the change of `output` at `observation`, or `undefined` if there is none. `tolerance` is a fraction of
   * the output's range. Unknown inputs are sampled for the statuses only if the values are equal.
   */
  findChange(
    output: SharedOutput,
    tolerance: number,
    observation: Observation,
    oldObservation = this.toOldObservation(observation) as Observation,
  ): PointChange | undefined {
    let [before, after] = this.concludeInBothModels(output, observation, oldObservation, false);
    const [from, to] = [getOutcomeValue(this.before, before), getOutcomeValue(this.after, after)];
    const { min, max } = this.variables[after.output];
    if (typeof from === 'number' && typeof to === 'number') {
      const move = Math.abs(to - from);
      if (move > tolerance * (max - min)) return { key: to > from ? 'up' : 'down', changesValue: true, move };
    } else if (from !== to) {
      const key = JSON.stringify([from, to].map((value) => (typeof value === 'number' ? 0 : value)));
      return { key, changesValue: true };
    }
    if (
      hasUnknownInput(this.before, output.before, oldObservation) ||
      hasUnknownInput(this.after, output.after, observation)
    )
      [before, after] = this.concludeInBothModels(output, observation, oldObservation);
    return before.status === after.status
      ? undefined
      : { key: `${before.status} ${after.status}`, changesValue: false };
  }

  describeChange([before, after]: [Conclusion, Conclusion]): OutcomeChange {
    const sides = [
      [this.before, before],
      [this.after, after],
    ] as const;
    const valueTexts = sides.map(([{ base }, conclusion]) => describeConclusionValue(base, conclusion));
    const [from, to] = sides.map(([model, conclusion], sideIndex): OutputOutcome => {
      const { status } = conclusion;
      const value = getOutcomeValue(model, conclusion);
      const roundingHidesChange =
        typeof value === 'number' && valueTexts[0] === valueTexts[1] && before.status === after.status;
      return {
        status,
        value,
        text:
          value === null
            ? status
            : `${roundingHidesChange ? formatNumber(value, 8) : valueTexts[sideIndex]} (${status})`,
      };
    });
    return { output: this.variables[after.output].name, before: from, after: to };
  }
}

function getOutcomeValue({ base }: Model, { output, value }: Conclusion): OutputOutcome['value'] {
  const { scale, terms } = base.variables[output];
  return value === null || scale === 'numeric' ? value : terms[value].name;
}
