import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { withFileErrors, printLines } from '../messages';
import { openInBrowser } from './browser';
import { ensureElectronBinary, runElectron } from './electron';
import { hasDisplay } from './executables';

/** The package root, given that the built command is in out/cli/. */
const PACKAGE_DIRECTORY = resolve(fileURLToPath(import.meta.url), '../../..');

/** Runs Electron. Returns `undefined` if it started, or else the reason for the failure. */
async function tryElectron(path?: string): Promise<string | undefined> {
  if (!hasDisplay()) return 'There is no display for Electron';
  const binary = await ensureElectronBinary();
  if (!binary) return "Electron's binary can't be downloaded here";
  return (await runElectron(binary, PACKAGE_DIRECTORY, path)) ? undefined : "Electron didn't start";
}

/** Opens the app in Electron, or in a browser if `inBrowser` is set or Electron fails to start. */
export async function openApp(fileName: string | undefined, inBrowser: boolean): Promise<void> {
  const file =
    fileName === undefined
      ? undefined
      : { path: resolve(fileName), bytes: await withFileErrors(fileName, () => readFile(fileName)) };
  if (!inBrowser) {
    const failureReason = await tryElectron(file?.path);
    if (!failureReason) return;
    printLines(`${failureReason}, so Lacuna runs in a browser.`);
  }
  await openInBrowser(join(PACKAGE_DIRECTORY, 'out/renderer'), file);
}
