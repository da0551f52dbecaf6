// The trace of an interpolation: plain data from which the value can be recomputed. docs/method.md has the formulas.
import type { Outline } from '../fuzzy/trapezoid';
import type { InterpolationMethodName } from '../rule-base';
import type { FiredRule } from './fired-rule';

export interface Interpolation {
  method: InterpolationMethodName;
  /** One for each antecedent variable. `ChosenRule.conditions` has the same order. */
  inputs: InterpolatedInput[];
  /** The selected conjunctive rules, in selection order. Several may derive from one rule. */
  chosen: ChosenRule[];
  /** For a `one of` output: the sum of `share` for each label, in descending order. */
  votes?: Vote[];
  /** For a numeric or `ordered` output. */
  shift?: Shift;
  /** For a numeric output. */
  transformation?: Transformation;

  // The remaining fields are for `continuous` only.
  /** Without declared directions: the distances at which a rule's share, and its power to obscure, reach 0. */
  radii?: [share: number | null, obscuring: number | null];
  /** True if only one tested input has an order. */
  univariate?: boolean;
  /** With declared directions: the blend is cuts[0].from + Σ (to − from) · passed. */
  cuts?: Cut[];
  minSeparation?: number;
  /** `Shift.low` and `high` are that sum with max(0, passed − slope · shortfall) and min(1, passed + slope · excess). */
  boundSlope?: number;
  /** Absent with one ordered input, with formulas, and for a `one of` output. */
  trend?: TrendTrace;
  mixture?: Mixture;
  uncertainty?: Uncertainty;
  /** With fuzzy inputs: the range of the values for their points, to which the value is clamped last. */
  pointRange?: [low: number, high: number];
}

export interface Vote {
  label: number;
  share: number;
}

export interface InterpolatedInput {
  variable: number;
  /** The effective weight, u. */
  weight: number;
  /** The unit of offsets: the input's range or, for `continuous`, the number of steps between its outermost terms. */
  span: number;
  slope: number;
  residual: number;
  /** The intermediate condition A′. `null` for an unknown or `one of` input. */
  intermediate: Outline | null;
  /** This input's transformation factors, if A′ has non-zero width. */
  factors?: TransformationFactors;

  // The remaining fields are for `continuous` only.
  /** The factor on this input's offsets in a distance. */
  distanceWeight?: number;
  /** The observation's position on `scale`, or a `one of` label's index; `null` if unknown. */
  position?: number | null;
  /** Maps values to positions, in steps between terms: linearly between the knots, and by the tails beyond. */
  scale?: { knots: number[]; positions: number[]; tails: [lower: ScaleTail, upper: ScaleTail] };
  /** What the trend adds on this input, in the output's units. With `TrendTrace.correction`, they sum to `Shift.by`. */
  contribution?: number;
  /** The declared direction and, for `away from`, the core of the named term. */
  direction?: 1 | -1;
  pivot?: [start: number | null, end: number | null];
}

export interface ChosenRule {
  rule: number;
  distance: number;
  /**
   * True if the rule was selected for being on the opposite side of the observation from the earlier
   * selections.
   */
  farSide: boolean;
  /**
   * The rule's `with` weight, and the number of selected rules with identical conditions, including this one.
   * For `continuous`, a rule at nearly the same offsets counts in part.
   */
  weight: number;
  twins: number;
  /** For `continuous`: from 0 to 1, how far nearer rules leave this one unobscured. */
  visibility?: number;
  share: number;
  conditions: ChosenCondition[];
  /** The term's or label's name; `null` for a formula. */
  conclusionName: string | null;
  conclusion: Outline;
  place: number;
}

export interface ChosenCondition {
  /** `null` where the rule doesn't mention the input. A comparison is named as in "below 90". */
  term: string | null;
  outline: Outline | null;
  /** True if `outline` is a trapezoid fitted to a smooth or `points` term. */
  fitted: boolean;
  /**
   * The degree to which the observation matches the term; `null` if the input is unknown or not mentioned.
   */
  degree: number | null;
  centreGap: number;
  edgeGap: number;
  offset: number;
  share: number;
  /** For `continuous`: the positions between which the term holds fully; `null` for an open end. */
  core?: [start: number | null, end: number | null];
  /** For `continuous`: a hard condition that the observation has passed in a declared direction. */
  violated?: true;
}

/** The steps from the weighted mean of the consequent values to the interpolated value. */
export interface Shift {
  /** Σ share · place. */
  blend: number;
  /** −span · Σ slope · residual and, for `continuous`, the trend's `correction`. */
  by: number;
  raw: number;
  /** The bounds to which `raw` is clamped. */
  low: number;
  high: number;
  /** For an `ordered` output, the position before it is rounded to a label. */
  value: number;
}

/**
 * The ratios of a scale-and-move transformation: of the width, of the skew, and of the core's fraction of the
 * width.
 */
export interface TransformationFactors {
  scale: number;
  move: number;
  core: number;
}

export interface Transformation extends TransformationFactors {
  /** The intermediate conclusion B′. */
  intermediate: Outline;
  set: Outline;
}

/** A scale beyond its outermost knot. At a distance d, the position has moved by steps · d / (d + width). */
export interface ScaleTail {
  steps: number;
  width: number;
}

/** The interval between two consecutive consequent values, under declared directions. */
export interface Cut {
  from: number;
  to: number;
  /** The rules at or below `from` that the observation exceeds the least, and by how much; `null` if none applies. */
  lowerRules: number[];
  excess: number | null;
  /** The rules at or above `to` of which it falls short the least, and by how much; `null` if none applies. */
  upperRules: number[];
  shortfall: number | null;
  /** ½ + (excess − shortfall) / (2 · max(excess + shortfall, `minSeparation`)). */
  passed: number;
}

/** `coefficient` × z, z² − ⅓, z³ − 0.6 z, or the product of two coordinates. An unknown coordinate gives 0. */
export interface TrendTerm {
  kind: 'linear' | 'square' | 'cube' | 'product';
  /** Indices into `TrendTrace.coordinates`. */
  coordinates: number[];
  coefficient: number;
}

export interface TrendCoordinate {
  variable: number;
  /** The positions at which z is −1 and 1, beyond which it is constant. For a `one of` label, both are its index. */
  from: number;
  to: number;
  /** For a label: its input's number of labels, and z is 1 or 0, less 1 / `labelCount`. Otherwise 0. */
  labelCount: number;
  /** z at the observation and at the intermediate rule; `null` if the input is unknown. */
  observed: number | null;
  intermediate: number | null;
}

/** The trend is min + (max − min) · (e^(curvature · p) − 1) / (e^curvature − 1), with p = intercept + Σ terms. */
export interface TrendTrace {
  coordinates: TrendCoordinate[];
  intercept: number;
  terms: TrendTerm[];
  curvature: number;
  range: [min: number, max: number];
  /** The fraction of the consequents' variance that the trend doesn't explain. */
  misfit: number;
  observedValue: number;
  intermediateValue: number;
  /** `Shift.by` is trust · (observedValue − intermediateValue) + correction. */
  trust: number;
  pull: number;
  /** trust · pull · (intermediateValue − blend). */
  correction: number;
}

/** A fired value that is mixed in: value = firedShare · firedValue + (1 − firedShare) · `Shift.value`. */
export interface Mixture {
  /**
   * `weak-match`: rules fire, but none holds to `match`. `border`: none fires, `match` is 0, and the observation is
   * 1 − `firedShare` fade widths outside the nearest rule. A fade width is a fifth of a term's side.
   */
  kind: 'weak-match' | 'border';
  firedValue: number;
  firedShare: number;
  /** For a weak match: `firedShare` is degree / match. */
  degree?: number;
  match?: number;
  /** For a border: the firing with widened terms that gave `firedValue`, as in `Trace`. */
  firing?: FiredRule[];
  aggregate?: [number, number][];
  /** For a border under declared directions: the bounds to which the mixed value is clamped. */
  bounds?: [low: number, high: number];
}

/** The interval's half-width is 1.645 · √(Σ parts), times 1 − `firedShare` for a weak match. */
export interface Uncertainty {
  /** Variances: from the coarseness of the output's terms, the blended rules' disagreement, and their distance. */
  parts: { resolution: number; spread: number; distance: number };
  /** Σ share · distance. */
  meanDistance: number;
  /** The variance of all consequent values. */
  consequentVariance: number;
  /** The trend's posterior variance at the observation, plus misfit · `consequentVariance`. 0 without a trend. */
  trendVariance: number;
  /** The intermediate rule's distance from the observation, over the standard deviation of the rules' positions. */
  overhang: number;
  halfWidth: number;
  /** The interval is cut off at the output's range, and at a rule that is reached or passed in every declared direction. */
  limits: [low: number, high: number];
}
