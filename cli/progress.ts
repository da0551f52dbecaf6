const INITIAL_DELAY_MS = 500;
const UPDATE_INTERVAL_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

/** Disposal erases the line, and must precede any other output. */
export interface ProgressLine extends Disposable {
  /** `progress` is the completed fraction, from 0 to 1, or a description if the total is unknown. */
  update(progress: number | string): void;
}

/**
 * Creates a one-line progress indicator on standard error. It appears only on a terminal, after
 * `INITIAL_DELAY_MS`.
 */
export function startProgress(label: string): ProgressLine {
  let nextUpdateTime = performance.now() + INITIAL_DELAY_MS;
  let isVisible = false;
  return {
    update(progress) {
      if (!process.stderr.isTTY || performance.now() < nextUpdateTime) return;
      nextUpdateTime = performance.now() + UPDATE_INTERVAL_MS;
      isVisible = true;
      const progressText = typeof progress === 'string' ? progress : `${Math.floor(progress * 100)}%`;
      process.stderr.write(`${CLEAR_LINE}${label} ${progressText}`);
    },
    [Symbol.dispose]() {
      if (isVisible) process.stderr.write(CLEAR_LINE);
    },
  };
}
