// The validated rule base: plain data that supports structured cloning. The parser, importers and learners
// produce it; the engine, printer and exporters consume it.
import type { ComparisonOperator } from './fuzzy/interval';
import type { Conjunction, Defuzzifier, Disjunction, Hedge } from './fuzzy/operators';
import type { Shape } from './fuzzy/shapes';

/** A source range: offsets with `end` exclusive, and the 1-based line and column of `start`. */
export interface Source {
  start: number;
  end: number;
  line: number;
  column: number;
}

export interface Term {
  name: string;
  shape: Shape;
  source?: Source;
}

/**
 * An input or an output. Everything else refers to it by its index in `RuleBase.variables`.
 * Labels are terms too: label i is the number i, and the range runs from 0 to the last label.
 */
export interface Variable {
  name: string;
  role: 'input' | 'output';
  scale: 'numeric' | 'ordered' | 'nominal';
  min: number;
  max: number;
  terms: Term[];
  unit?: string;
  required?: boolean;
  source?: Source;
}

/** `X is not A` is a `not` around an `is`, and `X is very A` a `hedge` around one. */
export type Condition =
  | { kind: 'is' | 'at least' | 'at most'; variable: number; term: number }
  | { kind: 'compare'; variable: number; comparison: ComparisonOperator; value: number }
  | { kind: 'unknown'; variable: number }
  | { kind: 'not'; operand: Condition }
  | { kind: 'hedge'; hedge: Hedge; operand: Condition }
  | { kind: 'and' | 'or'; operands: Condition[] };

/** constant + Σ factor · variable. `parts` is empty for a constant. */
export interface Formula {
  constant: number;
  parts: { variable: number; factor: number }[];
}

/** What a rule concludes for one output. A negated term is its complement, 1 − membership. */
export type Consequent =
  | { kind: 'term'; output: number; term: number; negated?: boolean }
  | { kind: 'formula'; output: number; formula: Formula };

export interface Rule {
  name?: string;
  condition: Condition;
  consequents: Consequent[];
  /** The `with` weight, from 0 to 1. */
  weight: number;
  priority: number;
  because?: string;
  /** The dynamic rule weight: one Gaussian for each network of the rule's output, in their order. */
  confidence?: { centre: number; width: number }[];
  source?: Source;
}

/** Predicts an output as bias + Σ gain · tanh(node bias + Σ weight · input), in unstandardised units. */
export interface Network {
  output: number;
  inputs: number[];
  bias: number;
  nodes: { gain: number; bias: number; weights: number[] }[];
  source?: Source;
}

/** A number or a label's index, a fuzzy value, or `null` for unknown. */
export type Observed = number | Shape | null;

/** Indexed like `RuleBase.variables`. Entries for outputs are ignored, and missing ones are unknown. */
export type Observation = readonly (Observed | undefined)[];

export const STATUSES = [
  'matched',
  'otherwise',
  'interpolated',
  'extrapolated',
  'incomplete',
  'undecided',
] as const;

/** How a conclusion was reached. `STATUSES` is ordered from most to least reliable. */
export type Status = (typeof STATUSES)[number];

export type Expectation = { output: number; source?: Source } & (
  | { kind: 'term'; term: number }
  | { kind: 'value'; value: number; within?: number }
  | { kind: 'status'; status: Status }
);

export interface Case {
  name?: string;
  given: Observed[];
  expectations: Expectation[];
  source?: Source;
}

/** `expect Output rises with Input`, or `falls with`. */
export interface Direction {
  output: number;
  input: number;
  trend: 'rises' | 'falls';
  /** `away from`: the index of the input's term. `trend` then applies to the distance from it, on both sides. */
  awayFrom?: number;
  source?: Source;
}

/** Set for all outputs (`set and = product`) or for one (`set and Water = product`). */
export interface OutputSettings {
  conflict: 'strongest' | 'highest' | 'lowest';
  and: Conjunction;
  or: Disjunction;
  implication: Conjunction;
  aggregation: Disjunction;
  defuzzifier: Defuzzifier;
  /** A row whose log Σ match · dynamic weight lies below this is flagged. */
  outlier: number;
  /** Below this degree of match, the fired value gives way to interpolation. See `getMatchThreshold`. */
  match?: number;
}

export const INTERPOLATION_METHOD_NAMES = ['continuous', 'directed', 'published'] as const;

export type InterpolationMethodName = (typeof INTERPOLATION_METHOD_NAMES)[number];

export interface Settings extends OutputSettings {
  interpolation: InterpolationMethodName;
  weights: 'gain' | 'equal';
  /** `set weight Heat = 0.5`, by variable. */
  weight: Record<number, number>;
  /** The default depends on `interpolation`. See `getClosestCount`. */
  closest?: number;
  threshold: number;
  cutoff: number;
  reach: number;
  byOutput: Record<number, Partial<OutputSettings>>;
}

export interface RuleBase {
  title?: string;
  variables: Variable[];
  rules: Rule[];
  otherwise: (Consequent & { source?: Source })[];
  networks: Network[];
  cases: Case[];
  directions: Direction[];
  settings: Settings;
}

export function createDefaultSettings(): Settings {
  return {
    interpolation: 'continuous',
    weights: 'gain',
    weight: {},

    threshold: 0,
    cutoff: 0.001,
    reach: Infinity,
    conflict: 'strongest',
    and: 'min',
    or: 'max',
    implication: 'min',
    aggregation: 'max',
    defuzzifier: 'centroid',
    outlier: -Infinity,
    byOutput: {},
  };
}

export function createEmptyRuleBase(): RuleBase {
  const settings = createDefaultSettings();
  return { variables: [], rules: [], otherwise: [], networks: [], cases: [], directions: [], settings };
}

/** Returns the global settings merged with the overrides for `output`. */
export function getOutputSettings(ruleBase: RuleBase, output: number): Settings {
  return { ...ruleBase.settings, ...ruleBase.settings.byOutput[output] };
}

/** Returns the number of distinct antecedents that an interpolation draws on. */
export function getClosestCount({
  interpolation,
  closest,
}: Pick<Settings, 'interpolation' | 'closest'>): number {
  return closest ?? (interpolation === 'continuous' ? 6 : 2);
}

/** The settings that define how rules fire. Stating one makes the fired value exact by default. */
export const FIRING_SETTING_NAMES = [
  'and',
  'or',
  'implication',
  'aggregation',
  'defuzzifier',
  'cutoff',
  'threshold',
] as const;

export const DEFAULT_MATCH_THRESHOLD = 0.5;

/**
 * Returns `match` for `output`: as stated, or else 0 if a firing setting is stated, or else the default. It applies
 * only under `continuous`.
 */
export function getMatchThreshold({ settings }: Pick<RuleBase, 'settings'>, output: number): number {
  const defaults = createDefaultSettings();
  const overrides = settings.byOutput[output] ?? {};
  const statesFiring = FIRING_SETTING_NAMES.some(
    (name) => name in overrides || settings[name] !== defaults[name],
  );
  return overrides.match ?? settings.match ?? (statesFiring ? 0 : DEFAULT_MATCH_THRESHOLD);
}

/** Creates an ordered or nominal variable in which each label's value is its index in `labels`. */
export function createCategoricalVariable(
  name: string,
  role: Variable['role'],
  scale: 'ordered' | 'nominal',
  labels: readonly string[],
): Variable {
  const terms = labels.map((label, labelIndex): Term => ({
    name: label,
    shape: { kind: 'number', parameters: [labelIndex] },
  }));
  return { name, role, scale, min: 0, max: labels.length - 1, terms };
}

/** Returns the indices of the variables with `role`, in declaration order. */
export function getVariableIndicesByRole(ruleBase: RuleBase, role: Variable['role']): number[] {
  return ruleBase.variables.flatMap((variable, index) => (variable.role === role ? [index] : []));
}

/**
 * Returns the rule's name. An unnamed rule is identified by its source line, or else by its 1-based index.
 */
export function getRuleName(ruleBase: RuleBase, ruleIndex: number): string {
  const { name, source } = ruleBase.rules[ruleIndex];
  return name ?? (source ? `line ${source.line}` : `rule ${ruleIndex + 1}`);
}

/** A leaf of a condition: a predicate on one variable. */
export type Proposition = Extract<Condition, { variable: number }>;

/** Appends the leaves of `condition` to `propositions`, from left to right, and returns that array. */
export function collectPropositions(condition: Condition, propositions: Proposition[] = []): Proposition[] {
  if ('variable' in condition) propositions.push(condition);
  else if ('operand' in condition) collectPropositions(condition.operand, propositions);
  else for (const operand of condition.operands) collectPropositions(operand, propositions);
  return propositions;
}

/** Joins `operands` with `kind`. A single operand is returned unwrapped. */
export function joinConditions(kind: 'and' | 'or', operands: Condition[]): Condition {
  return operands.length === 1 ? operands[0] : { kind, operands };
}
