import type { Model } from '../../shared/inference/model';
import type { InputWeight } from '../../shared/decision-table/effective-weights';

export interface OutputWeights {
  output: number;
  /** The effective input weights that interpolation uses. */
  weights: InputWeight[];
  isExact: boolean;
}

/** True if the weights of any output must be estimated by sampling, which is slow. */
export function needsWeightSampling(model: Model): boolean {
  return (
    model.base.settings.weights === 'gain' &&
    model.outputs.some((output) => model.output(output).needsSampling())
  );
}

export function computeOutputWeights(model: Model): OutputWeights[] {
  return model.outputs.map((output) => ({
    output,
    weights: model.output(output).workingWeights(),
    isExact: model.base.settings.weights === 'equal' || !model.output(output).needsSampling(),
  }));
}
