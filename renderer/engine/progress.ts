/** Reports the completed `fraction` of a job, from 0 to 1, to the main thread. */
export type ProgressCallback = (fraction: number, note?: string) => void;

const THROTTLE_INTERVAL_MS = 50;

/**
 * Limits `reportProgress` to one call in each `THROTTLE_INTERVAL_MS`, because each call from a worker posts a
 * message.
 */
export function throttleProgress(reportProgress: ProgressCallback): ProgressCallback {
  let lastReportTime = -Infinity;
  return (fraction, note) => {
    const now = performance.now();
    if (now - lastReportTime < THROTTLE_INTERVAL_MS) return;
    lastReportTime = now;
    reportProgress(fraction, note);
  };
}
