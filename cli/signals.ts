import { constants } from 'node:os';

const TERMINATION_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Calls `cleanUp` when the process exits, including on a termination signal. Disposing of the result removes
 * the listeners and calls `cleanUp` immediately.
 */
export function registerExitCleanup(cleanUp: () => void): Disposable {
  const exitOnSignal = (signal: NodeJS.Signals): void => process.exit(128 + constants.signals[signal]);
  process.once('exit', cleanUp);
  for (const signal of TERMINATION_SIGNALS) process.once(signal, exitOnSignal);
  return {
    [Symbol.dispose]() {
      for (const signal of TERMINATION_SIGNALS) process.off(signal, exitOnSignal);
      process.off('exit', cleanUp);
      cleanUp();
    },
  };
}
