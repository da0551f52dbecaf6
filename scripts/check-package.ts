// Installs Lacuna outside the checkout, from `npm pack` and from a git URL, and smoke-tests the CLI, library
// and app. The git URL installs the last commit, without uncommitted changes.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempDisposableSync, readdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import { findChromium } from '../cli/app/executables';
import { startLacuna } from '../cli/app/testing/start-lacuna';
import { FAN_RULE_BASE } from '../e2e/support/sample-rule-bases';

const PROGRAM = `import { compile, readRuleBase, type Conclusion } from 'lacuna';
const { base } = readRuleBase(${JSON.stringify(FAN_RULE_BASE)});
if (!base) throw new Error('The rules were not read.');
const [conclusion]: Conclusion[] = compile(base).conclude([20]);
// @ts-expect-error If the types were missing, this would pass.
conclusion.noSuchField;
console.log(conclusion.status, Math.round(Number(conclusion.value)));
`;

function runProgram(cwd: string, program: string, ...args: string[]): string {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed:\n${stdout}${stderr}`);
  return stdout;
}

async function checkApp(directory: string, lacunaPath: string): Promise<void> {
  const { address, stop } = await startLacuna([lacunaPath, '--browser', 'fan.frb'], directory);
  await using resources = new AsyncDisposableStack();
  resources.defer(async () => void (await stop()));
  const browser = resources.use(await chromium.launch({ executablePath: findChromium() }));
  const page = await browser.newPage();
  await page.goto(address);
  await page.getByRole('heading', { name: 'fan.frb' }).waitFor();
  await page.getByText('interpolated').first().waitFor();
}

async function checkInstall(directory: string, source: string): Promise<void> {
  mkdirSync(directory);
  const files = { 'package.json': '{"type": "module"}', 'fan.frb': FAN_RULE_BASE, 'program.ts': PROGRAM };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(directory, name), text);
  runProgram(directory, 'npm', 'install', '--no-audit', '--no-fund', '--loglevel=error', source);
  assert.ok(
    readdirSync(join(directory, 'node_modules')).includes('electron'),
    'Electron is installed with it',
  );

  const lacunaPath = join(directory, 'node_modules/.bin/lacuna');
  // The input is midway between the two rules, so the output is midway between their consequents.
  assert.match(runProgram(directory, lacunaPath, 'infer', 'fan.frb', 'Heat=20'), /\b50\b/);
  runProgram(directory, resolve('node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', 'program.ts');
  assert.equal(runProgram(directory, process.execPath, 'program.js'), 'interpolated 50\n');
  await checkApp(directory, lacunaPath);
  console.log(`From ${source}: the command, the engine with its types, and the app all work.`);
}

using tempDirectory = mkdtempDisposableSync(join(tmpdir(), 'lacuna-package-'));
runProgram('.', 'npm', 'pack', '--loglevel=error', '--pack-destination', tempDirectory.path);
const tarballPath = join(tempDirectory.path, readdirSync(tempDirectory.path)[0]);
await checkInstall(join(tempDirectory.path, 'packed'), tarballPath);
await checkInstall(join(tempDirectory.path, 'cloned'), `git+${pathToFileURL('.')}`);
