// Runs inference on a row and finds its cautions, with at most one extra evaluation for all outputs.
import { differsSignificantly, type Caution } from '../explain/cautions';
import type { ConcludeOptions, Conclusion } from '../inference/conclusion';
import type { Model } from '../inference/model';
import type { Observation } from '../rule-base';
import { isFault, type RowFault, type RowReading } from './observations';

/** A conclusion with the result of `findCautions`. `cautions` is absent if there are none. */
export interface CautionedConclusion extends Conclusion {
  cautions?: Caution[];
}

/** One conclusion for each output, or the row's parse error. */
export type RowOutcome = CautionedConclusion[] | RowFault;

const EQUAL_WEIGHTS: ConcludeOptions = { weights: 'equal', valuesOnly: true };

/** Returns the outputs whose value can depend on input weights: their own, or those of an earlier output. */
function findWeightedOutputs(model: Model): Set<number> {
  const weightedOutputs = new Set(
    model.outputs.filter((output) => {
      const { antecedentVariables, otherwise, settings } = model.output(output).outputRules;
      const hasEqualWeights = settings.weights === 'equal' && Object.keys(settings.weight).length === 0;
      return antecedentVariables.length > 1 && !otherwise && !hasEqualWeights;
    }),
  );
  // The iterator also visits the outputs that are added during the loop.
  for (const upstreamOutput of weightedOutputs) {
    for (const output of model.outputs) {
      if (model.output(output).outputRules.referencedVariables.includes(upstreamOutput))
        weightedOutputs.add(output);
    }
  }
  return weightedOutputs;
}

/** False for the statuses in which interpolation never has a part. */
export function mayBeInterpolated({ status }: Conclusion): boolean {
  return status !== 'matched' && status !== 'otherwise';
}

/** Returns a function that adds `cautions`, in place, to the result of `model.conclude(observation)`. */
export function createCautionAnnotator(
  model: Model,
): (observation: Observation, conclusions: CautionedConclusion[]) => CautionedConclusion[] {
  const weightedOutputs = findWeightedOutputs(model);
  return (observation, conclusions) => {
    let unweightedConclusions: Conclusion[] | undefined;
    for (let outputIndex = 0; outputIndex < conclusions.length; outputIndex++) {
      const conclusion = conclusions[outputIndex];
      const { output, value, weak } = conclusion;
      if (weak) conclusion.cautions = ['weak'];
      if (value === null || !mayBeInterpolated(conclusion) || !weightedOutputs.has(output)) continue;
      unweightedConclusions ??= model.conclude(observation, EQUAL_WEIGHTS);
      if (differsSignificantly(model.base.variables[output], value, unweightedConclusions[outputIndex].value))
        (conclusion.cautions ??= []).push('equal-weights');
    }
    return conclusions;
  };
}

/** Returns a function that runs inference on a parsed row, or returns it unchanged if it is a `RowFault`. */
export function createRowEvaluator(
  model: Model,
  options?: ConcludeOptions,
): (parsedRow: RowReading) => RowOutcome {
  const addCautions = createCautionAnnotator(model);
  return (parsedRow) =>
    isFault(parsedRow) ? parsedRow : addCautions(parsedRow, model.conclude(parsedRow, options));
}
