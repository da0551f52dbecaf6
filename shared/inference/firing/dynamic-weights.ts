// Dynamic weights of TSK rules, which depend on the networks' predictions for the observation, and outlier
// scores.
import { computeLogGaussian } from '../../fuzzy/shapes';
import type { Network } from '../../rule-base';
import type { Novelty } from '../conclusion';
import type { OutputRules } from '../output-rules';
import { toCrispValue, type VariableValues, type VariableValue } from '../variable-values';
import type { FiringEvaluator } from './firing-evaluator';

/** Substitute for log(0), because JSON and charts can't represent −Infinity. */
export const MIN_LOG_VALUE = -1e9;

function evaluateNetwork({ inputs, bias, nodes }: Network, values: readonly VariableValue[]): number {
  const inputValues = inputs.map((input) => toCrispValue(values[input] ?? NaN));
  let prediction = bias;
  for (const node of nodes) {
    let sum = node.bias;
    for (let index = 0; index < inputValues.length; index++) sum += node.weights[index] * inputValues[index];
    prediction += node.gain * Math.tanh(sum);
  }
  return prediction;
}

function computeLogSumExp(logs: readonly number[]): number {
  const maxLog = logs.reduce((max, log) => Math.max(max, log), MIN_LOG_VALUE);
  return Math.max(
    MIN_LOG_VALUE,
    maxLog + Math.log(logs.reduce((sum, log) => sum + Math.exp(log - maxLog), 0)),
  );
}

export class DynamicWeights {
  /** Set by `updatePredictions`. `undefined` if there are no networks, or a network input is unknown. */
  predictions: number[] | undefined;
  /** The variables that the networks read. */
  readonly networkInputs: number[];
  readonly measuresNovelty: boolean;
  private readonly networks: Network[];
  private readonly scoredEntries: number[];

  constructor(private readonly outputRules: OutputRules) {
    const { ruleBase, entries, output, settings } = outputRules;
    const entriesWithConfidence = [...entries.keys()].filter(
      (entryIndex) => ruleBase.rules[entries[entryIndex].rule].confidence,
    );
    this.networks =
      entriesWithConfidence.length > 0
        ? ruleBase.networks.filter((network) => network.output === output)
        : [];
    this.networkInputs = [...new Set(this.networks.flatMap(({ inputs }) => inputs))];
    this.scoredEntries = entriesWithConfidence.length > 0 ? entriesWithConfidence : [...entries.keys()];
    this.measuresNovelty = entriesWithConfidence.length > 0 || settings.outlier > -Infinity;
  }

  updatePredictions(values: readonly VariableValue[]): void {
    this.predictions = this.evaluateNetworks(values);
  }

  /**
   * Returns the logarithm of the entry's dynamic weight, or 0 if its rule has no `confidence` or there are no
   * predictions.
   */
  computeLogConfidence(entryIndex: number, predictions = this.predictions): number {
    const { confidence } = this.outputRules.ruleBase.rules[this.outputRules.entries[entryIndex].rule];
    if (!confidence || !predictions) return 0;
    return confidence.reduce(
      (sum, { centre, width }, index) => sum + computeLogGaussian(centre, width, predictions[index]),
      0,
    );
  }

  /**
   * Computes the outlier score from unclamped values, so that it reflects the distance outside a range.
   * Returns `undefined` if a referenced variable is unknown.
   */
  computeNovelty(
    firing: FiringEvaluator,
    { unclampedValues, isClamped }: VariableValues,
  ): Novelty | undefined {
    if (this.outputRules.referencedVariables.some((variable) => unclampedValues[variable] === null))
      return undefined;
    const predictions = isClamped.includes(true) ? this.evaluateNetworks(unclampedValues) : this.predictions;
    const logConfidences = this.scoredEntries.map((entryIndex) =>
      this.computeLogConfidence(entryIndex, predictions),
    );
    const score = computeLogSumExp(
      this.scoredEntries.map(
        (entryIndex, index) => logConfidences[index] + firing.computeLogStrength(entryIndex, unclampedValues),
      ),
    );
    return {
      isolation: computeLogSumExp(logConfidences),
      score,
      flagged: score < this.outputRules.settings.outlier,
    };
  }

  private evaluateNetworks(values: readonly VariableValue[]): number[] | undefined {
    if (this.networks.length === 0) return undefined;
    const predictions = this.networks.map((network) => evaluateNetwork(network, values));
    return predictions.some(Number.isNaN) ? undefined : predictions;
  }
}
