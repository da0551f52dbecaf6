// Ensures that a launchable Chromium is installed for the end-to-end tests.
import { spawnSync } from 'node:child_process';
import { chromium } from '@playwright/test';
import which from 'which';
import { findChromium } from '../cli/app/executables';

const sudoPrefix = process.getuid?.() === 0 ? '' : 'sudo ';
const aptCommand = `${sudoPrefix}env DEBIAN_FRONTEND=noninteractive apt-get -qq`;

const INSTALL_METHODS = [
  {
    name: "Playwright's own Chromium",
    requiredProgram: 'npx',
    command: 'npx playwright install --only-shell chromium',
  },
  {
    name: "the system's chromium package",
    requiredProgram: 'apt-get',
    command: `${aptCommand} update && ${aptCommand} install -y --no-install-recommends chromium`,
  },
];

/** Launches Chromium. Returns the first line of the error, or undefined on success. */
async function getLaunchError(): Promise<string | undefined> {
  try {
    await (await chromium.launch({ executablePath: findChromium() })).close();
    return undefined;
  } catch (error) {
    return String(error).split('\n')[0];
  }
}

let launchError = await getLaunchError();
for (const { name, requiredProgram, command } of process.env.LACUNA_BROWSER ? [] : INSTALL_METHODS) {
  if (!launchError || !which.sync(requiredProgram, { nothrow: true })) continue;
  console.log(`The tests need a browser. Trying ${name}: ${command}`);
  const { status, stderr } = spawnSync(command, {
    shell: true,
    stdio: ['inherit', 'ignore', 'pipe'],
    encoding: 'utf8',
  });
  if (status === 0) launchError = await getLaunchError();
  else console.log(`That failed: ${stderr.trim().split('\n')[0]}`);
}
if (launchError) {
  console.error(
    `${launchError}\nInstall Chromium, Chrome or Edge, or set LACUNA_BROWSER to the path of one.`,
  );
  process.exitCode = 1;
}
