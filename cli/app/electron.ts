import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { printLines } from '../messages';
import { findElectronPackage, findElectron, getSandboxFlags } from './executables';

const RELEASES_URL = 'https://github.com/electron/electron/releases/';
const PROBE_TIMEOUT_MS = 2500;
/**
 * A failing exit within this time counts as a startup failure, such as a missing library or a sandbox error.
 */
const STARTUP_TIMEOUT_MS = 10_000;

/**
 * Probes the download host with a HEAD request, because the installer can block for minutes on a network that
 * drops packets.
 */
async function isDownloadReachable(): Promise<boolean> {
  // The probe would bypass the proxy, so skip the probe and let the installer try.
  if (process.env.ELECTRON_GET_USE_PROXY) return true;
  const mirror = process.env.ELECTRON_MIRROR ?? process.env.npm_config_electron_mirror;
  const requestOptions = {
    method: 'HEAD',
    redirect: 'manual',
    signal: AbortSignal.timeout(PROBE_TIMEOUT_MS),
  } as const;
  return fetch(mirror ?? RELEASES_URL, requestOptions).then(
    ({ status }) => status < 400 || mirror !== undefined,
    () => false,
  );
}

/**
 * Returns the path of the Electron binary, or `undefined` if it is unavailable. On first use, Electron's
 * installer downloads the binary and verifies it against the package's checksums.
 */
export async function ensureElectronBinary(): Promise<string | undefined> {
  const packageDirectory = findElectronPackage();
  if (packageDirectory && !findElectron() && (await isDownloadReachable())) {
    printLines('Downloading Electron. This happens only once.');
    await once(spawn(process.execPath, [join(packageDirectory, 'install.js')], { stdio: 'ignore' }), 'exit');
  }
  return findElectron();
}

/**
 * Spawns Electron and resolves to whether it started. This process stays alive until the window is closed.
 */
export async function runElectron(binary: string, appDirectory: string, file?: string): Promise<boolean> {
  // Terminals inside Electron-based editors set ELECTRON_RUN_AS_NODE, which would start Electron as plain
  // Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const child = spawn(binary, [appDirectory, ...(file ? [file] : []), ...getSandboxFlags()], {
    env,
    stdio: 'inherit',
  });
  const exitedSuccessfully = once(child, 'exit').then(
    ([status]) => status === 0,
    () => false,
  );
  return Promise.race([exitedSuccessfully, setTimeout(STARTUP_TIMEOUT_MS, true, { ref: false })]);
}
