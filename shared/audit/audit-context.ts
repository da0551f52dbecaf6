import type { Conclusion } from '../inference/conclusion';
import type { FiredRule } from '../inference/fired-rule';
import type { Model } from '../inference/model';
import { getCanonicalForm } from '../language/canonical-form';
import { InputError } from '../problem';
import {
  collectPropositions,
  getVariableIndicesByRole,
  type Consequent,
  type InterpolationMethodName,
  type Observation,
  type RuleBase,
} from '../rule-base';
import { getConsequentKey } from '../decision-table/conjunctive-rules';
import { groupDigits } from '../text/words';
import type { Box } from '../regions/box';
import { BoxIndex } from '../regions/box-index';
import { RegionBuilder, type Region } from '../regions/region-builder';

/**
 * Limit on the total `BoxIndex.size` of all outputs. Rules with a common prefix share nodes, so a rule base
 * may have more conditions than this.
 */
const MAX_INDEX_SIZE = 1_000_000;
const TOO_LARGE_MESSAGE =
  `These rules are too many or too long to audit: the limit is about ${groupDigits(MAX_INDEX_SIZE)} conditions, ` +
  'with each "or" multiplied out. They still give conclusions. To audit them, split the file.';

/** A rule's consequent, firing region and core region (degree 1) for one output. */
export interface RuleRegions {
  rule: number;
  priority: number;
  consequent: Consequent;
  /** Equal for rules with the same consequent. */
  consequentKey: string;
  firing: Region;
  core: Region;
}

export interface RuleBox {
  ruleRegions: RuleRegions;
  box: Box;
}

/** Returns a key that is equal for identical consequents on the same output. */
export function getOutputConsequentKey(consequent: Consequent): string {
  return `${consequent.output} ${getConsequentKey(consequent)}`;
}

/** One output with the regions of its rules: the input to every audit check. */
export class OutputAuditContext {
  readonly ruleBase: RuleBase;
  readonly rules: RuleRegions[];
  /** The inputs that the output depends on, directly or through upstream outputs. */
  readonly inputs: readonly number[];
  /** True if some rule's antecedent references another output, whose value cannot be set directly. */
  readonly chained: boolean;
  readonly hasOtherwise: boolean;
  readonly firingIndex = new BoxIndex<RuleBox>();
  private readonly canonicalAntecedents: string[] = [];

  constructor(
    readonly model: Model,
    readonly output: number,
    readonly regionBuilder: RegionBuilder,
    readonly getOutputContext: (output: number) => OutputAuditContext,
    maxIndexSize: number,
  ) {
    const ruleBase = (this.ruleBase = model.base);
    this.inputs = model.inputsOf(output);
    this.hasOtherwise = ruleBase.otherwise.some((fallback) => fallback.output === output);
    this.rules = ruleBase.rules.flatMap(({ consequents, priority }, rule): RuleRegions[] => {
      const consequent = consequents.find((candidate) => candidate.output === output);
      if (!consequent) return [];
      const firing = regionBuilder.computeFiringRegion(rule, output);
      const core = firing.boxes.length > 0 ? regionBuilder.computeCoreRegion(rule, output) : firing;
      const ruleRegions = {
        rule,
        priority,
        consequent,
        consequentKey: getOutputConsequentKey(consequent),
        firing,
        core,
      };
      for (const box of firing.boxes) this.firingIndex.add(box, { ruleRegions, box }, String(priority));
      if (this.firingIndex.size > maxIndexSize) throw new InputError(TOO_LARGE_MESSAGE);
      return [ruleRegions];
    });
    this.chained = this.rules.some(({ rule }) =>
      collectPropositions(ruleBase.rules[rule].condition).some(
        ({ variable }) => ruleBase.variables[variable].role === 'output',
      ),
    );
  }

  /** Returns a cached key that is equal for rules with the same canonical antecedent. */
  getCanonicalAntecedent(rule: number): string {
    return (this.canonicalAntecedents[rule] ??= getCanonicalForm(
      this.ruleBase,
      this.ruleBase.rules[rule].condition,
    ));
  }

  /** Runs inference for this output at `observation`, for its value and rules. See `ConcludeOptions.valuesOnly`. */
  concludeOutput(observation: Observation): Conclusion {
    return this.model.concludeOutput(this.output, observation, { valuesOnly: true });
  }

  concludeWithTrace(observation: Observation): Conclusion {
    return this.model.concludeOutput(this.output, observation, { trace: true });
  }

  /** Returns the rules with a strength above 0 at `observation`, from the inference trace. */
  getFiredRules(observation: Observation): FiredRule[] {
    // `firingOnly` would also disable interpolation of upstream outputs.
    const options = { trace: true, firingOnly: !this.chained, valuesOnly: true };
    return this.model.concludeOutput(this.output, observation, options).trace?.firing ?? [];
  }

  /**
   * Returns the outputs that the rules test whose values at the two `observations` differ by more than `minFraction`
   * of their range.
   */
  findChangedUpstreamOutputs(
    observations: readonly Observation[],
    minFraction: number,
    interpolation?: InterpolationMethodName,
  ): number[] {
    return this.model.output(this.output).antecedentVariables.filter((variable) => {
      const { role, min, max } = this.ruleBase.variables[variable];
      if (role === 'input') return false;
      const [first, second] = observations.map(
        (observation) =>
          this.model.concludeOutput(variable, observation, { interpolation, valuesOnly: true }).value,
      );
      return first !== second && !(Math.abs((first ?? NaN) - (second ?? NaN)) <= minFraction * (max - min));
    });
  }

  /**
   * Returns how many inferences a search may run: `ruleEvaluationBudget` divided by the cost of one
   * inference, and at least `minCount`.
   */
  computeInferenceLimit(ruleEvaluationBudget: number, minCount: number): number {
    const overheadInRules = 25;
    // Interpolation iterates over conjunctive rules, and one rule with `or`s may expand to thousands.
    const conjunctiveRuleCount = this.hasOtherwise
      ? 0
      : this.model.output(this.output).conjunctiveRules.rules.length;
    return Math.max(
      minCount,
      Math.floor(
        ruleEvaluationBudget / (Math.max(this.ruleBase.rules.length, conjunctiveRuleCount) + overheadInRules),
      ),
    );
  }
}

/**
 * Creates a context for each output. Throws an `InputError` if their firing regions exceed `MAX_INDEX_SIZE`.
 */
export function createAuditContexts(model: Model): OutputAuditContext[] {
  const regionBuilder = new RegionBuilder(model.base);
  const outputs = getVariableIndicesByRole(model.base, 'output');
  let remainingIndexSize = MAX_INDEX_SIZE;
  const contexts: OutputAuditContext[] = outputs.map((output) => {
    const context = new OutputAuditContext(
      model,
      output,
      regionBuilder,
      (otherOutput) => contexts[outputs.indexOf(otherOutput)],
      remainingIndexSize,
    );
    remainingIndexSize -= context.firingIndex.size;
    return context;
  });
  return contexts;
}
