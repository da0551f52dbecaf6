import type { Cut } from '../../interpolation-trace';
import type { Neighbour } from '../rule-search';

export interface BlendedRule extends Neighbour {
  /** The rule's normalized weight in the blend. */
  share: number;
  /** From 0 to 1: how far nearer rules leave this one unobscured. */
  visibility: number;
  /** The number of blended rules with identical conditions, including this one, plus a fraction for each at nearly the same offsets. */
  duplicateCount: number;
}

/** The rules from which a value is interpolated, in ascending order of distance. The first is the closest of all. */
export interface Blend {
  rules: BlendedRule[];
  /** For a blend of nearby rules: the distances at which a rule's share, and its power to obscure, reach 0. */
  radii?: [share: number, obscuring: number];
  /** For a blend under declared directions: one for each two consecutive consequent values. */
  cuts?: Cut[];
}
