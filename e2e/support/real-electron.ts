import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { _electron } from '@playwright/test';
import { PROJECT_ROOT } from './paths';
import type { AppDriver, LaunchOptions } from './app-driver';

/** Launches the built app on the Electron binary. `executablePath` is used only to start second instances. */
export async function launchElectron(executablePath: string, options: LaunchOptions): Promise<AppDriver> {
  const env = { ...process.env, ...options.env } as Record<string, string>;
  // Without `executablePath`, Playwright locates the binary itself and delays app startup until it has
  // attached.
  const app = await _electron.launch({ args: [PROJECT_ROOT, ...options.args], env });
  const child = app.process();
  const exited = once(child, 'exit');
  const mainPid = await app.evaluate(() => process.pid);
  const page = await app.firstWindow();
  await options.onPageCreated(page);
  return {
    page,
    evaluateInMain: (callback, argument) => app.evaluate(callback as never, argument),
    async runSecondInstance(args) {
      await promisify(execFile)(executablePath, ['--no-sandbox', PROJECT_ROOT, ...args], { env });
    },
    registerDroppedPath: async () => undefined,
    exited,
    async kill() {
      if (child.exitCode === null && child.signalCode === null) process.kill(mainPid, 'SIGKILL');
      await exited;
    },
  };
}
