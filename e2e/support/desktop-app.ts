import { expect } from '@playwright/test';
import type { MenuItem } from 'electron';
import type { AppDriver } from './app-driver';
import { LacunaWindow } from './window';

interface DialogState {
  queuedPaths: (string | undefined)[];
  receivedOptions: unknown[];
}

declare const dialogState: DialogState;

/** Page object for the desktop app: the window, native menus, file dialogs and main process. */
export class DesktopApp extends LacunaWindow {
  constructor(readonly driver: AppDriver) {
    super(driver.page);
  }

  override async waitUntilReady(): Promise<void> {
    await this.driver.evaluateInMain(({ dialog }) => {
      const state: DialogState = { queuedPaths: [], receivedOptions: [] };
      Object.assign(globalThis, { dialogState: state });
      const showStubDialog = async (...args: unknown[]): Promise<object> => {
        state.receivedOptions.push(args.at(-1));
        const path = state.queuedPaths.shift();
        return { canceled: !path, filePath: path ?? '', filePaths: path ? [path] : [] };
      };
      Object.assign(dialog, { showOpenDialog: showStubDialog, showSaveDialog: showStubDialog });
    });
    await super.waitUntilReady();
  }

  /**
   * Queues the paths that the next Open or Save dialogs return. A dialog is cancelled if its entry is
   * undefined or the queue is empty.
   */
  async queueDialogPaths(...paths: (string | undefined)[]): Promise<void> {
    await this.driver.evaluateInMain(
      (_electron, newPaths) => void dialogState.queuedPaths.push(...newPaths),
      paths,
    );
  }

  /** Opens the data file at `path` in the current view, which must be Batch or Learn. */
  async openDataFile(path: string): Promise<void> {
    await this.queueDialogPaths(path);
    await this.page.getByRole('button', { name: 'Open data…' }).click();
  }

  /** Returns the options of each Open or Save dialog shown so far. */
  getDialogOptions(): Promise<Electron.SaveDialogOptions[]> {
    return this.driver.evaluateInMain(() => dialogState.receivedOptions as Electron.SaveDialogOptions[]);
  }

  /** Clicks a native menu item. `labels` are matched by prefix: `clickMenuItem('File', 'Save As')`. */
  async clickMenuItem(...labels: string[]): Promise<void> {
    const tryClick = (): Promise<boolean> =>
      this.driver.evaluateInMain(({ Menu }, labelPath) => {
        let items = Menu.getApplicationMenu()?.items ?? [];
        let item: MenuItem | undefined;
        for (const label of labelPath) {
          item = items.find((candidate) => candidate.label?.replace(/^&/, '').startsWith(label));
          items = item?.submenu?.items ?? [];
        }
        item?.click();
        return item !== undefined;
      }, labels);
    await expect.poll(tryClick, `the menu has ${labels.join(' > ')}`).toBe(true);
  }

  getTitle(): Promise<string> {
    return this.driver.evaluateInMain(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getTitle());
  }

  /** Requests that the window close, like its close button. The app may prompt or cancel. */
  async requestClose(): Promise<void> {
    await this.driver.evaluateInMain(
      ({ BrowserWindow }) => void setTimeout(() => BrowserWindow.getAllWindows()[0].close()),
    );
  }

  /**
   * Clicks the dialog button `name` and waits for the app to exit, which may happen before the click is
   * acknowledged.
   */
  async clickDialogButtonAndWaitForExit(name: string): Promise<void> {
    await this.clickDialogButton(name).catch((error) => {
      if (!this.page.isClosed()) throw error;
    });
    await this.driver.exited;
  }

  /** Drags the file at `path` onto `position`, in CSS pixels from the top left of the page. */
  async dropFile(path: string, position = { x: 200, y: 300 }): Promise<void> {
    await this.driver.registerDroppedPath(path);
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await session.send('Input.dispatchDragEvent', { type, data, ...position });
    }
  }
}
