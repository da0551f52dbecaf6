// A conclusion's trace with names instead of indices, as printed by `lacuna infer --json --trace`.
import { DISJUNCTIONS } from '../fuzzy/operators';
import type { FuzzifiedInput, Trace } from '../inference/conclusion';
import type { FiredRule } from '../inference/fired-rule';
import type { Interpolation } from '../inference/interpolation-trace';
import type { Model } from '../inference/model';
import type { OutputRules } from '../inference/output-rules';
import { getRuleName, type RuleBase, type Variable } from '../rule-base';
import { simplifyCurve } from './simplify-curve';

type IndexField = 'variable' | 'rule' | 'label' | 'lowerRules' | 'upperRules';

/** `Value` with a name in place of the index in each `IndexField`, at any depth. */
type WithNames<Value> = Value extends object
  ? {
      [Key in keyof Value]: Key extends IndexField
        ? Value[Key] extends number
          ? string
          : string[]
        : WithNames<Value[Key]>;
    }
  : Value;

export interface NamedTrace extends Pick<Trace, 'range' | 'threshold' | 'predictions'> {
  /** By variable name, with `degrees` by term name. */
  readings: Record<string, Pick<FuzzifiedInput, 'outline' | 'clamped'> & { degrees: Record<string, number> }>;
  /** Every rule that concludes the output, in file order. Unnamed rules on one line have the same name. */
  strengths: { rule: string; strength: number }[];
  firing: WithNames<FiredRule>[];
  /** For each of the output's terms, the aggregated strength of the active rules that conclude it. */
  termDegrees: Record<string, number>;
  /** The vertices of `Trace.aggregate` at which it bends, or `null` if no set was defuzzified. */
  firedSet: [x: number, membership: number][] | null;
  interpolation?: WithNames<Interpolation>;
}

/** Labels are selected by their strongest rule, so only a numeric output uses the `aggregation` setting. */
function computeTermDegrees(
  { entries, variable, settings }: OutputRules,
  firing: readonly FiredRule[],
): Record<string, number> {
  const aggregate = DISJUNCTIONS[variable.scale === 'numeric' ? settings.aggregation : 'max'];
  const strengthByActiveRule = new Map(
    firing.flatMap(({ rule, strength, counts }) => (counts ? [[rule, strength]] : [])),
  );
  const degrees = new Map(variable.terms.map(({ name }) => [name, 0]));
  for (const { rule, consequent } of entries) {
    const strength = strengthByActiveRule.get(rule);
    if (strength === undefined || consequent.kind !== 'term') continue;
    const name = `${consequent.negated ? 'not ' : ''}${variable.terms[consequent.term].name}`;
    degrees.set(name, aggregate(degrees.get(name) ?? 0, strength));
  }
  return Object.fromEntries(degrees);
}

function nameRules<Item extends { rule: number }>(
  ruleBase: RuleBase,
  items: readonly Item[],
): (Omit<Item, 'rule'> & { rule: string })[] {
  return items.map((item) => ({ ...item, rule: getRuleName(ruleBase, item.rule) }));
}

function nameVariables<Item extends { variable: number }>(
  ruleBase: RuleBase,
  items: readonly Item[],
): (Omit<Item, 'variable'> & { variable: string })[] {
  return items.map((item) => ({ ...item, variable: ruleBase.variables[item.variable].name }));
}

function nameInterpolation(
  ruleBase: RuleBase,
  output: Variable,
  { inputs, chosen, votes, cuts, trend, mixture, ...indexFreeFields }: Interpolation,
): WithNames<Interpolation> {
  const getRuleNames = (rules: readonly number[]): string[] =>
    rules.map((rule) => getRuleName(ruleBase, rule));
  return {
    ...indexFreeFields,
    inputs: nameVariables(ruleBase, inputs),
    chosen: nameRules(ruleBase, chosen),
    votes: votes?.map(({ label, share }) => ({ label: output.terms[label].name, share })),
    cuts: cuts?.map((cut) => ({
      ...cut,
      lowerRules: getRuleNames(cut.lowerRules),
      upperRules: getRuleNames(cut.upperRules),
    })),
    trend: trend && { ...trend, coordinates: nameVariables(ruleBase, trend.coordinates) },
    mixture: mixture && {
      ...mixture,
      firing: mixture.firing && nameRules(ruleBase, mixture.firing),
      aggregate: mixture.aggregate && simplifyCurve(mixture.aggregate, output.max - output.min),
    },
  };
}

/** Replaces the indices in `trace`, the trace of `output`, with names, and adds the rules of strength 0. */
export function nameTrace(model: Model, output: number, trace: Trace): NamedTrace {
  const { base: ruleBase } = model;
  const { outputRules } = model.output(output);
  const { readings, firing, aggregate, interpolation, ...indexFreeFields } = trace;
  const strengthByRule = new Map(firing.map(({ rule, strength }) => [rule, strength]));
  const readingEntries = readings.map(({ variable, outline, clamped, degrees }) => {
    const { name, terms } = ruleBase.variables[variable];
    const degreeEntries = terms.map((term, termIndex) => [term.name, degrees[termIndex]] as const);
    return [name, { outline, clamped, degrees: Object.fromEntries(degreeEntries) }] as const;
  });
  return {
    ...indexFreeFields,
    readings: Object.fromEntries(readingEntries),
    strengths: ruleBase.rules.flatMap(({ consequents }, ruleIndex) =>
      consequents.some((consequent) => consequent.output === output)
        ? [{ rule: getRuleName(ruleBase, ruleIndex), strength: strengthByRule.get(ruleIndex) ?? 0 }]
        : [],
    ),
    firing: nameRules(ruleBase, firing),
    termDegrees: computeTermDegrees(outputRules, firing),
    firedSet: aggregate ? simplifyCurve(aggregate, trace.range[1] - trace.range[0]) : null,
    interpolation: interpolation && nameInterpolation(ruleBase, outputRules.variable, interpolation),
  };
}
