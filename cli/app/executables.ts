// Locates the Chromium and Electron executables, for the launcher and the end-to-end tests.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import which from 'which';

const CHROMIUM_CANDIDATES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge',
  ...[process.env.PROGRAMFILES, process.env['PROGRAMFILES(X86)'], process.env.LOCALAPPDATA].flatMap(
    (directory) =>
      directory
        ? [
            join(directory, 'Google/Chrome/Application/chrome.exe'),
            join(directory, 'Microsoft/Edge/Application/msedge.exe'),
          ]
        : [],
  ),
];

/**
 * Returns the executable named by LACUNA_BROWSER, or else the first installed one in `CHROMIUM_CANDIDATES`.
 */
export function findChromium(): string | undefined {
  const configuredBrowser = process.env.LACUNA_BROWSER;
  if (configuredBrowser) return which.sync(configuredBrowser, { nothrow: true }) ?? configuredBrowser;
  for (const name of CHROMIUM_CANDIDATES) {
    const executablePath = which.sync(name, { nothrow: true });
    if (executablePath) return executablePath;
  }
  return undefined;
}

/** Returns the directory of the `electron` package, or `undefined` if it is not installed. */
export function findElectronPackage(): string | undefined {
  try {
    return dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  } catch {
    return undefined;
  }
}

/**
 * Returns the path of the Electron binary if it has been downloaded. Does not import `electron`, because that
 * starts a download.
 */
export function findElectron(): string | undefined {
  const packageDirectory = findElectronPackage();
  if (!packageDirectory || !existsSync(join(packageDirectory, 'path.txt'))) return undefined;
  const binary = join(packageDirectory, 'dist', readFileSync(join(packageDirectory, 'path.txt'), 'utf8'));
  return existsSync(binary) ? binary : undefined;
}

/** Returns `--no-sandbox` for root, because Chromium and Electron do not start as root with the sandbox. */
export function getSandboxFlags(): string[] {
  return process.getuid?.() === 0 ? ['--no-sandbox'] : [];
}

export function hasDisplay(): boolean {
  if (process.platform === 'win32' || process.platform === 'darwin') return true;
  return Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}
