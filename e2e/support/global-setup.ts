import { findElectron } from '../../cli/app/executables';

/**
 * Playwright global setup: logs whether the tests run on real Electron or on Chromium with a fake Electron.
 */
export default function logTestDriver(): void {
  console.log(
    findElectron()
      ? 'Driving real Electron.'
      : "Electron's binary is absent: driving Chromium, with the built main and preload bundles on a fake Electron.",
  );
}
