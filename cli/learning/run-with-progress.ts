import { withFileErrors, getDisplayName } from '../messages';
import { startProgress } from '../progress';

/**
 * Runs `task` with a progress line on the terminal, and reports its errors against the data file at `path`.
 */
export function runWithProgress<Result>(
  path: string,
  label: string,
  task: (progress: (fraction: number) => void) => Result,
): Promise<Result> {
  return withFileErrors(getDisplayName(path), () => {
    using progress = startProgress(label);
    return task(progress.update);
  });
}
