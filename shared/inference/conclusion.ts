// The engine's result types. They are plain data, so they can be passed to the renderer and embedded in
// reports unchanged.
import type { Outline } from '../fuzzy/trapezoid';

import type { InterpolationMethodName, Status } from '../rule-base';
import type { Interpolation } from './interpolation-trace';
import type { FiredRule } from './fired-rule';

type NoteCode =
  | 'required'
  | 'nothing-known'
  | 'no-rules'
  | 'no-candidates'
  | 'one-conclusion'
  | 'out-of-reach'
  | 'not-interpolated'
  | 'tie'
  | 'formula-unknown'
  | 'unknown-input'
  | 'input-clamped'
  | 'output-clamped'
  | 'beyond-rules'
  | 'outlier'
  | 'otherwise'
  | 'overruled'
  | 'far-apart'
  | 'rests-on';

export interface Note {
  code: NoteCode;
  text: string;
}

export interface Conclusion {
  /** The output's index in `RuleBase.variables`. */
  output: number;
  status: Status;
  /** A number or a label's index. `null` exactly when the status is `undecided`. */
  value: number | null;
  /**
   * Under `continuous`, wherever interpolation had a part, here or in an earlier output: a 90% range for a number,
   * or the indices of the lowest and highest plausible `ordered` label. A fired value has one if it varies over a fuzzy input.
   */
  interval?: [low: number, high: number];
  /** The counterpart of `interval` for a `one of` output: the indices of the other plausible labels. */
  alternatives?: number[];
  /** Present if the strongest rule hardly fires, or if rules of which no condition holds have a large share. */
  weak?: true;
  /**
   * Indices of the active rules (see `FiredRule.counts`), or of the rules selected for interpolation, in file
   * order.
   */
  rules: number[];
  notes: Note[];
  /** Present where rules carry a `confidence`, or the output has an `outlier` threshold. */
  novelty?: Novelty;
  trace?: Trace;
}

export interface Novelty {
  /** log Σ dynamic weight. */
  isolation: number;
  /** log Σ match · dynamic weight. */
  score: number;
  flagged: boolean;
}

export interface ConcludeOptions {
  /** Include a `Trace` of the calculation. */
  trace?: boolean;
  /** Skip interpolation: an observation that neither a rule nor `otherwise` covers is `undecided`. */
  firingOnly?: boolean;
  /** Index of a rule to exclude. Weights, and the slopes of `directed`, are still computed from the whole rule base. */
  without?: number;
  /** `interpolation`, `weights` and `closest` override the rule base's settings, for sensitivity analysis. */
  interpolation?: InterpolationMethodName;
  weights?: 'gain' | 'equal';
  closest?: number;
  /**
   * Skip the repeated evaluations that only refine `status` and `interval`, for unknown or fuzzy inputs and chained outputs.
   * Every `value` is the same.
   */
  valuesOnly?: boolean;
}

export interface Trace {
  /** The output's range, and the strength that a rule must exceed to fire. */
  range: [min: number, max: number];
  threshold: number;
  /** Every variable that the output's rules read. */
  readings: FuzzifiedInput[];
  /** Every rule with a strength above 0. */
  firing: FiredRule[];
  /** The networks' predictions, where rules carry a `confidence`. */
  predictions?: number[];
  /** The aggregated set from which a Mamdani value was defuzzified, as vertices [x, membership]. */
  aggregate?: [number, number][];
  interpolation?: Interpolation;
}

/** A variable's observed value and its degree in each declared term. */
export interface FuzzifiedInput {
  variable: number;
  /** The value clamped to the range; `null` if unknown. For a label, all four vertices are its index. */
  outline: Outline | null;
  clamped: boolean;
  /** The degree of each declared term. */
  degrees: number[];
}
