import { execFile, fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import type { BrowserContext, Page } from '@playwright/test';
import { expose, wrap } from 'comlink';
import { resolveProjectPath, PROJECT_ROOT } from '../paths';
import type { AppDriver, LaunchOptions } from '../app-driver';
import { createEndpoint, toAppUrl, toHttpUrl, type ChromiumApi, type MainProcessApi } from './rpc';
import { runPreload, type PageGlobals } from './page-module';

const MAIN_PROCESS_SCRIPT = resolveProjectPath('e2e/support/fake-electron/main-process.ts');
const TSX_LOADER_ARGS = ['--import', 'tsx'];
const MAIN_WINDOW_ID = 1;

/**
 * A relaunch in the same context reuses its port, which preserves the page's origin and therefore its
 * storage.
 */
const portByContext = new WeakMap<BrowserContext, number>();

/**
 * Runs the built main bundle in a child process with a fake `electron` module, and its windows as pages of
 * `context`.
 */
export async function launchFakeElectron(
  context: BrowserContext,
  options: LaunchOptions,
): Promise<AppDriver> {
  const env = { ...process.env, ...options.env };
  const child = fork(MAIN_PROCESS_SCRIPT, options.args, {
    env,
    cwd: PROJECT_ROOT,
    execArgv: TSX_LOADER_ARGS,
    serialization: 'advanced',
  });
  // Sending an RPC response fails if the child process exits first, which is harmless.
  child.on('error', () => undefined);
  const exited = new Promise((resolve) => child.once('exit', resolve));
  await Promise.race([
    once(child, 'message'),
    exited.then(() => Promise.reject(new Error('The main process exited during startup.'))),
  ]);
  const endpoint = createEndpoint(child);
  const main = wrap<MainProcessApi>(endpoint);
  const pages = new Map<number, Page>();
  const port = main.start(portByContext.get(context) ?? 0);
  const mainPage = Promise.withResolvers<Page>();

  async function openPage(windowId: number, preloadPath?: string): Promise<Page> {
    const page = await context.newPage();
    pages.set(windowId, page);
    await options.onPageCreated(page);
    if (!preloadPath) return page;
    page.on('crash', () => void main.emit(windowId, 'render-process-gone'));
    await page.exposeBinding('invokeMainProcess', ({ frame }, channel: string, args: unknown[]) =>
      // structuredClone converts a Buffer to a Uint8Array, as Electron's IPC does.
      main.invoke(windowId, toAppUrl(frame.url()), channel, args).then(structuredClone),
    );
    await page.addInitScript(`(${runPreload})((require) => {\n${readFileSync(preloadPath, 'utf8')}\n})`);
    return page;
  }

  const chromiumApi: ChromiumApi = {
    async load(windowId, url, preloadPath, size) {
      const page = pages.get(windowId) ?? (await openPage(windowId, preloadPath));
      await page.setViewportSize(size);
      await page.goto(toHttpUrl(url, await port));
      if (windowId === MAIN_WINDOW_ID) mainPage.resolve(page);
    },
    async send(windowId, channel, args) {
      await pages
        .get(windowId)
        ?.evaluate(
          (message) =>
            (globalThis as unknown as PageGlobals).deliverIpcMessage(message.channel, message.args),
          {
            channel,
            args,
          },
        )
        // As in Electron, a message to a closing page is dropped.
        .catch(() => undefined);
    },
    execEditCommand: async (windowId, action) =>
      void (await pages.get(windowId)?.evaluate((name) => document.execCommand(name), action)),
    printToPdf: (windowId) =>
      pages.get(windowId)!.pdf({ format: 'A4', printBackground: true, preferCSSPageSize: true }),
    close: async (windowId) => pages.get(windowId)?.close(),
  };
  expose(chromiumApi, endpoint);
  portByContext.set(context, await port);

  const page = await mainPage.promise;
  const evaluateInMain: AppDriver['evaluateInMain'] = (callback, argument) =>
    main.evaluate(String(callback), argument) as never;
  return {
    page,
    evaluateInMain,
    async runSecondInstance(args) {
      const { stdout } = await promisify(execFile)(
        process.execPath,
        [...TSX_LOADER_ARGS, MAIN_PROCESS_SCRIPT, ...args],
        {
          env: { ...env, FAKE_ELECTRON_SECOND_INSTANCE: 'yes' },
          cwd: PROJECT_ROOT,
        },
      );
      await evaluateInMain(
        ({ app }, data) => app.emit('second-instance', {}, [], '', data),
        JSON.parse(stdout),
      );
    },
    registerDroppedPath: (path) =>
      page.evaluate(
        (droppedPath) => void ((globalThis as unknown as PageGlobals).droppedFilePath = droppedPath),
        path,
      ),
    exited,
    async kill() {
      // In Electron the pages exit with the main process. Here they outlive it briefly and would log failed
      // requests.
      for (const openedPage of pages.values())
        openedPage.removeAllListeners('console').removeAllListeners('pageerror');
      child.kill('SIGKILL');
      await exited;
      await Promise.all([...pages.values()].map((openedPage) => openedPage.close()));
    },
  };
}
