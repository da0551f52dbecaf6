export interface FirmnessFact {
  code:
    | 'strength'
    | 'distance'
    | 'unmet'
    | 'margin'
    | 'spread'
    | 'equal-weights'
    | 'one-more-rule'
    | 'other-methods';
  title: string;
  text: string;
  /**
   * The measured value: a strength, distance, normalized weight or margin, or a spread or change in the
   * output's units.
   */
  figure: number | null;
  /** True if this fact lowers the conclusion's reliability. */
  caution: boolean;
}
