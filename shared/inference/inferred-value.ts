import type { Conclusion, Note } from './conclusion';

/** The result of firing, `otherwise` or interpolation, before the status is determined. */
export interface InferredValue extends Pick<Conclusion, 'interval' | 'alternatives'> {
  /** `null` if undecided, and NaN if a formula reads an unknown input. */
  value: number | null;
  notes: Note[];
  /** True if the value is outside the region that the rules cover. `notes` then gives the reason. */
  isExtrapolated: boolean;
  /** See `Conclusion.weak`. */
  isWeak?: boolean;
}

export function createUndecidedValue(reason: Note): InferredValue {
  return { value: null, notes: [reason], isExtrapolated: false };
}
