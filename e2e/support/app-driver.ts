import type { Page } from '@playwright/test';
import type * as electron from 'electron';

type ElectronModule = typeof electron;

export interface LaunchOptions {
  args: string[];
  env: Record<string, string>;
  /** Called with the window's page, before it loads if the driver allows that. */
  onPageCreated(page: Page): Promise<void>;
}

/** Controls a running app: either real Electron, or the built bundles on the fake Electron. */
export interface AppDriver {
  page: Page;
  /**
   * Runs `callback` in the main process. It is serialised, so it cannot capture variables; pass data as
   * `argument`.
   */
  evaluateInMain<Result, Argument>(
    callback: (module: ElectronModule, argument: Argument) => Result | Promise<Result>,
    argument?: Argument,
  ): Promise<Result>;
  /** Starts a second instance with `args` while the app is running, and waits for that instance to exit. */
  runSecondInstance(args: string[]): Promise<void>;
  /**
   * Sets the path that `webUtils.getPathForFile` returns for the next dropped file. A no-op on real Electron.
   */
  registerDroppedPath(path: string): Promise<void>;
  exited: Promise<unknown>;
  kill(): Promise<void>;
}
