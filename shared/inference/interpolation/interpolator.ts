import type { ConjunctiveRules } from '../../decision-table/conjunctive-rules';
import type { InterpolationMethodName } from '../../rule-base';
import type { ConcludeOptions } from '../conclusion';
import type { Mixture } from '../interpolation-trace';
import type { OutputModel } from '../output-model';
import type { OutputRules } from '../output-rules';
import type { VariableValue } from '../variable-values';
import { ContinuousMethod } from './continuous/continuous-method';
import type { InterpolationMethod, InterpolationResult } from './method';
import { DirectedMethod } from './nearest/directed';
import { PublishedMethod } from './nearest/published';

/** `weights`, by column, may order a search, but must not affect a result. */
type InterpolationMethodClass = new (
  outputRules: OutputRules,
  conjunctiveRules: ConjunctiveRules,
  weights: Float64Array,
) => InterpolationMethod;

const METHOD_CLASSES: Record<InterpolationMethodName, InterpolationMethodClass> = {
  continuous: ContinuousMethod,
  directed: DirectedMethod,
  published: PublishedMethod,
};

/** A method, and its input weights by column for each value of `ConcludeOptions.weights`, created on first use. */
interface MethodState {
  method?: InterpolationMethod;
  weights: Partial<Record<'configured' | 'gain' | 'equal', Float64Array>>;
}

/** Interpolates one output with the method and the weights that the options or the settings select. */
export class Interpolator {
  private readonly states: Partial<Record<InterpolationMethodName, MethodState>> = {};

  constructor(private readonly outputModel: OutputModel) {}

  interpolate(
    values: readonly VariableValue[],
    options: ConcludeOptions,
    mixture?: Mixture,
  ): InterpolationResult {
    const { outputRules, conjunctiveRules } = this.outputModel;
    const name = options.interpolation ?? outputRules.settings.interpolation;
    const state = (this.states[name] ??= { weights: {} });
    const weights = (state.weights[options.weights ?? 'configured'] ??= this.computeColumnWeights(
      options.weights,
      name,
    ));
    state.method ??= new METHOD_CLASSES[name](outputRules, conjunctiveRules, weights);
    return state.method.interpolate(values, weights, options, mixture);
  }

  private computeColumnWeights(
    kind: ConcludeOptions['weights'],
    name: InterpolationMethodName,
  ): Float64Array {
    const weightByVariable = new Map(
      this.outputModel.workingWeights(kind, name).map(({ variable, weight }) => [variable, weight]),
    );
    return Float64Array.from(
      this.outputModel.conjunctiveRules.columns,
      ({ variable }) => weightByVariable.get(variable) ?? 0,
    );
  }
}
