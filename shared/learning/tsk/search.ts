/** The values that a user may set. An absent value is selected from the training data. */
export interface Hyperparameters {
  rules?: number;
  networks?: number;
  fuzzifier?: number;
  width?: number;
  order?: number;
  hidden?: number;
  cost?: number;
  epsilon?: number;
  overlap?: number;
}

export type SearchProgressCallback = (fraction: number) => void;

/** Returns only `explicitValue` if it is set, or else `defaults`. */
export function getCandidateValues(
  explicitValue: number | undefined,
  defaults: readonly number[],
): readonly number[] {
  return explicitValue === undefined ? defaults : [explicitValue];
}

/**
 * Returns a callback that maps a stage's progress, from 0 to 1, onto the interval [`from`, `to`] of
 * `progress`.
 */
export function createStageProgress(
  progress: SearchProgressCallback,
  from: number,
  to: number,
): SearchProgressCallback {
  return (fraction) => progress(from + fraction * (to - from));
}

/** Calls `runTrial` on each item, and returns the trial with the lowest loss. Ties go to the first. */
export function findBestTrial<Item, Trial extends { loss: number }>(
  items: readonly Item[],
  runTrial: (item: Item) => Trial,
  progress?: SearchProgressCallback,
): Trial {
  const trials = items.map((item, index) => {
    const trial = runTrial(item);
    progress?.((index + 1) / items.length);
    return trial;
  });
  return trials.reduce((best, trial) => (trial.loss < best.loss || Number.isNaN(best.loss) ? trial : best));
}
