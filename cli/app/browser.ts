import { spawn } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import envPaths from 'env-paths';
import open from 'open';
import { printLines } from '../messages';
import { registerExitCleanup } from '../signals';
import { findChromium, getSandboxFlags, hasDisplay } from './executables';
import { getServerUrl, createHandover, getServerPort, startServer } from './server';

/**
 * Browsers store recovered drafts and recent files per origin, so the port must be the same on every launch.
 */
const DEFAULT_PORT = 24718;
const MAX_PORT_ATTEMPTS = 20;

export interface NamedFile {
  path: string;
  bytes: Uint8Array;
}

/**
 * True if the process whose id is in `pidFilePath` exists. Each running server writes such a file, named
 * after its port.
 */
function isServerRunning(pidFilePath: string): boolean {
  try {
    return process.kill(Number(readFileSync(pidFilePath, 'utf8')), 0);
  } catch {
    return false;
  }
}

/**
 * Starts a server on the first free port, or reuses a Lacuna server that holds an earlier one. `started` is
 * false on reuse.
 */
async function findOrStartServer(
  staticRoot: string,
  cacheDirectory: string,
): Promise<{ port: number; started: boolean }> {
  const firstPort = Number(process.env.LACUNA_PORT ?? DEFAULT_PORT);
  const getPidFilePath = (port: number): string => join(cacheDirectory, `server-${port}`);
  const handoverDirectory = join(cacheDirectory, 'handover');
  for (let requestedPort = firstPort; requestedPort < firstPort + MAX_PORT_ATTEMPTS; requestedPort++) {
    const server = await startServer(staticRoot, handoverDirectory, requestedPort);
    if (!server && isServerRunning(getPidFilePath(requestedPort)))
      return { port: requestedPort, started: false };
    if (!server) continue;
    const port = getServerPort(server);
    await mkdir(cacheDirectory, { recursive: true, mode: 0o700 });
    await writeFile(getPidFilePath(port), String(process.pid));
    registerExitCleanup(() => {
      for (const path of [getPidFilePath(port), handoverDirectory])
        rmSync(path, { recursive: true, force: true });
    });
    return { port, started: true };
  }
  throw new Error(
    `Ports ${firstPort} to ${firstPort + MAX_PORT_ATTEMPTS - 1} are all in use. Set LACUNA_PORT to a free one.`,
  );
}

/** Opens `url` in a Chromium app window, or in the default browser if no Chromium is installed. */
function launchBrowser(url: string): void {
  const chromium = findChromium();
  const printLaunchFailure = (): void =>
    printLines('No browser could be started. Open the address yourself.');
  if (!chromium)
    return void open(url).then((child) => child.on('error', printLaunchFailure), printLaunchFailure);
  const flags = [
    '--no-first-run',
    '--no-default-browser-check',
    '--disable-background-networking',
    ...getSandboxFlags(),
  ];
  spawn(chromium, [`--app=${url}`, '--window-size=1400,880', ...flags], {
    detached: true,
    stdio: 'ignore',
  })
    .on('error', printLaunchFailure)
    .unref();
}

/** Serves `staticRoot` on loopback, prints the URL, and launches a browser if there is a display. */
export async function openInBrowser(staticRoot: string, file?: NamedFile): Promise<void> {
  const cacheDirectory = process.env.LACUNA_USER_DATA ?? envPaths('lacuna', { suffix: '' }).cache;
  const { port, started } = await findOrStartServer(staticRoot, cacheDirectory);
  const url =
    getServerUrl(port) +
    (file ? await createHandover(join(cacheDirectory, 'handover'), file.path, file.bytes) : '');
  printLines(started ? `Lacuna is at ${url} (Ctrl+C stops it).` : `Lacuna is running already, at ${url}`);
  if (hasDisplay() && process.env.LACUNA_BROWSER !== 'none') launchBrowser(url);
}
