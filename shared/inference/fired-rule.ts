import type { Shape } from '../fuzzy/shapes';

/** The trace of a rule with a strength above 0. */
export interface FiredRule {
  rule: number;
  /** Each proposition's degree before any `not` or hedge, from left to right; `null` for an unknown input. */
  degrees: (number | null)[];
  weight: number;
  /** The condition's degree times the `with` weight. */
  strength: number;
  /** True if the rule is active: its strength exceeds the threshold, and no rule of higher priority fired. */
  counts: boolean;
  /** Its normalized weight among the active rules, including dynamic weights. */
  share: number;
  /** The consequent value: a formula's value, a term's representative value or a label's index. */
  place: number;
  /** The term's shape, if the consequent is a term. */
  shape?: Shape;
  /** Natural logarithms, because products of many degrees underflow. */
  logStrength: number;
  logConfidence?: number;
}
