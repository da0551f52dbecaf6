import { InputError } from '../problem';
import { collectPropositions, getVariableIndicesByRole, type Observation, type RuleBase } from '../rule-base';
import { createTermTable } from '../logic/firing-only';
import { OutputEvaluator } from './output-evaluator';
import type { ConcludeOptions, Conclusion } from './conclusion';
import { OutputModel } from './output-model';
import { collectOutputRules } from './output-rules';
import { VariableValues } from './variable-values';
import { NOTES } from './notes';
import { includeSamples } from './sampling/plausible-values';
import { findUnknownInputEffects } from './sampling/unknown-inputs';

const NO_OPTIONS: ConcludeOptions = {};

/** The inputs to read, and the outputs to evaluate in dependency order. */
interface EvaluationPlan {
  inputs: number[];
  outputs: number[];
}

/** A rule base compiled for repeated evaluation. Results never depend on earlier calls. */
export class Model {
  /** The outputs' indices, in declared order. */
  readonly outputs: number[];
  private readonly outputModels: OutputModel[] = [];
  private readonly evaluators: OutputEvaluator[] = [];
  private readonly planByOutput: EvaluationPlan[] = [];
  private readonly allOutputsPlan: EvaluationPlan;
  private readonly variableValues: VariableValues;
  private readonly lastConclusions: Conclusion[] = [];
  private cachedTestsForUnknown: boolean | undefined;

  constructor(readonly base: RuleBase) {
    const termTable = createTermTable(base);
    this.outputs = getVariableIndicesByRole(base, 'output');
    for (const output of this.outputs)
      this.outputModels[output] = new OutputModel(collectOutputRules(base, termTable, output));
    this.allOutputsPlan = this.createPlan(this.outputs);
    this.variableValues = new VariableValues(termTable);
  }

  /** Returns the model of the output at `index` in `RuleBase.variables`. */
  output(index: number): OutputModel {
    return this.outputModels[index];
  }

  /** Returns the indices of the inputs that `output` depends on, directly or through other outputs. */
  inputsOf(output: number): number[] {
    return (this.planByOutput[output] ??= this.createPlan([output])).inputs;
  }

  /** Returns one conclusion for each output, in declaration order. */
  conclude(observation: Observation, options = NO_OPTIONS): Conclusion[] {
    this.executePlan(this.allOutputsPlan, observation, options);
    return this.outputs.map((output) => this.lastConclusions[output]);
  }

  /** Returns the conclusion for `output`, evaluating only the outputs that it depends on. */
  concludeOutput(output: number, observation: Observation, options = NO_OPTIONS): Conclusion {
    this.executePlan((this.planByOutput[output] ??= this.createPlan([output])), observation, options);
    return this.lastConclusions[output];
  }

  private executePlan(plan: EvaluationPlan, observation: Observation, options: ConcludeOptions): void {
    this.evaluateOutputs(plan, observation, options, false);
    if (
      options.valuesOnly ||
      options.firingOnly ||
      (options.interpolation ?? this.base.settings.interpolation) !== 'continuous'
    )
      return;
    for (const input of plan.inputs) {
      if (this.variableValues.values[input] === null)
        return this.assessUnknownInputs(plan, observation, options);
    }
  }

  private evaluateOutputs(
    { inputs, outputs }: EvaluationPlan,
    observation: Observation,
    options: ConcludeOptions,
    ignoresUnknownInputs: boolean,
  ): void {
    const { variableValues } = this;
    for (const input of inputs) variableValues.setInput(input, observation[input] ?? null);
    for (const output of outputs) {
      const evaluator = (this.evaluators[output] ??= new OutputEvaluator(this.outputModels[output]));
      const conclusion = evaluator.evaluate(variableValues, options, ignoresUnknownInputs);
      variableValues.setOutput(conclusion);
      this.lastConclusions[output] = conclusion;
    }
  }

  /** Concludes again, marking as `incomplete` exactly the outputs that some value of an unknown input would change. */
  private assessUnknownInputs(
    plan: EvaluationPlan,
    observation: Observation,
    options: ConcludeOptions,
  ): void {
    const { base: ruleBase } = this;
    const getConclusions = (): Conclusion[] => plan.outputs.map((output) => this.lastConclusions[output]);
    const conclusions = getConclusions();
    this.cachedTestsForUnknown ??= ruleBase.rules.some(({ condition }) =>
      collectPropositions(condition).some(({ kind }) => kind === 'unknown'),
    );
    const isCertain = ({ status }: Conclusion): boolean =>
      status === 'undecided' ||
      (!this.cachedTestsForUnknown && (status === 'matched' || status === 'otherwise'));
    if (conclusions.every(isCertain)) return;

    const sampleOptions = { ...options, trace: false };
    const effects = findUnknownInputEffects({
      ruleBase,
      observation,
      conclusions,
      unknownInputs: plan.outputs.map((output) =>
        this.inputsOf(output).filter((input) => (observation[input] ?? null) === null),
      ),
      conclude: (completedObservation) => {
        this.evaluateOutputs(plan, completedObservation, sampleOptions, true);
        return getConclusions();
      },
    });
    this.evaluateOutputs(plan, observation, options, true);
    getConclusions().forEach((conclusion, index) => {
      const { inputs, samples } = effects[index];
      if (conclusion.interval || conclusion.alternatives)
        includeSamples(conclusion, ruleBase.variables[conclusion.output], samples);
      if (inputs.length === 0) return;
      conclusion.status = 'incomplete';
      conclusion.notes.push(NOTES.unknownInput(inputs.map((input) => ruleBase.variables[input])));
    });
  }

  /** Sorts the dependencies of `requestedOutputs` topologically. Throws an `InputError` for a cycle. */
  private createPlan(requestedOutputs: readonly number[]): EvaluationPlan {
    const visitedVariables = new Set<number>();
    const sortedVariables = new Set<number>();
    const visitVariable = (variable: number): void => {
      if (sortedVariables.has(variable)) return;
      if (visitedVariables.has(variable))
        throw new InputError(`${this.base.variables[variable].name} depends on itself.`);
      visitedVariables.add(variable);
      this.outputModels[variable]?.outputRules.referencedVariables.forEach(visitVariable);
      sortedVariables.add(variable);
    };
    requestedOutputs.forEach(visitVariable);
    return {
      inputs: [...sortedVariables].filter((variable) => !this.outputModels[variable]).sort((a, b) => a - b),
      outputs: [...sortedVariables].filter((variable) => this.outputModels[variable]),
    };
  }
}

/** Compiles `ruleBase` into a model for repeated evaluation. */
export function compile(ruleBase: RuleBase): Model {
  return new Model(ruleBase);
}
