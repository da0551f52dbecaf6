import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as baseTest, expect, type Browser, type BrowserContext } from '@playwright/test';
import { findChromium, findElectron } from '../../cli/app/executables';
import { DesktopApp } from './desktop-app';
import { launchElectron } from './real-electron';
import type { AppDriver } from './app-driver';
import { launchFakeElectron } from './fake-electron/launch';
import { collectPageErrors } from './page-errors';

export { expect };

export interface TempDirectory {
  /** Returns the absolute path of `name` in this test's temporary directory. */
  getPath(name: string): string;
  /** Writes `content` to `name` in the temporary directory and returns its absolute path. */
  writeFile(name: string, content: string | Uint8Array): string;
}

interface Fixtures {
  tempDirectory: TempDirectory;
  /** Page errors, CSP violations and external requests. The test fails unless this is empty at teardown. */
  pageErrors: string[];
  /**
   * Starts the app with command-line `args`. Launches within one test share a user data directory (settings
   * and drafts).
   */
  launchApp(...args: string[]): Promise<DesktopApp>;
  /** The app on its first launch. */
  app: DesktopApp;
  /** Returns a fresh Chromium context for this test, created on the first call. */
  getBrowserContext(): Promise<BrowserContext>;
}

export const test = baseTest.extend<Fixtures, { getBrowser(): Promise<Browser> }>({
  getBrowser: [
    async ({ playwright }, use) => {
      let browser: Promise<Browser> | undefined;
      await use(() => (browser ??= playwright.chromium.launch({ executablePath: findChromium() })));
      await (await browser)?.close();
    },
    { scope: 'worker' },
  ],

  async getBrowserContext({ getBrowser }, use) {
    let context: Promise<BrowserContext> | undefined;
    const permissions = ['clipboard-read', 'clipboard-write'];
    await use(() => (context ??= getBrowser().then((browser) => browser.newContext({ permissions }))));
    await (await context)?.close();
  },

  // eslint-disable-next-line no-empty-pattern -- Playwright parses this pattern for fixture dependencies.
  async tempDirectory({}, use) {
    const directory = realpathSync(mkdtempSync(join(tmpdir(), 'lacuna-e2e-')));
    const getPath = (name: string): string => join(directory, name);
    await use({
      getPath,
      writeFile: (name, content) => (writeFileSync(getPath(name), content), getPath(name)),
    });
    rmSync(directory, { recursive: true, force: true, maxRetries: 10 });
  },

  // eslint-disable-next-line no-empty-pattern
  async pageErrors({}, use) {
    const pageErrors: string[] = [];
    await use(pageErrors);
    expect(pageErrors, 'page errors, CSP violations and external requests').toEqual([]);
  },

  async launchApp({ getBrowserContext, tempDirectory, pageErrors }, use) {
    const drivers: AppDriver[] = [];
    const electronPath = findElectron();
    const env = { LACUNA_USER_DATA: tempDirectory.getPath('user-data') };
    mkdirSync(env.LACUNA_USER_DATA);
    await use(async (...args) => {
      const options = {
        args,
        env,
        onPageCreated: (page: AppDriver['page']) => collectPageErrors(page, pageErrors),
      };
      const driver = await (electronPath
        ? launchElectron(electronPath, options)
        : launchFakeElectron(await getBrowserContext(), options));
      drivers.push(driver);
      const app = new DesktopApp(driver);
      await app.waitUntilReady();
      return app;
    });
    for (const driver of drivers) await driver.kill();
  },

  app: async ({ launchApp }, use) => use(await launchApp()),
});
