// Installs the locked packages if any is missing or at another version. It runs before anything is installed,
// so it is plain JavaScript.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const { packages } = readJson('package-lock.json');

function isInstalled(name) {
  const directory = `node_modules/${name}`;
  const manifestPath = `${directory}/package.json`;
  return existsSync(manifestPath) && readJson(manifestPath).version === packages[directory].version;
}

// `npm ci` empties node_modules first, so it must not run if that directory is a symlink.
const isLinked = lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink();

if (!isLinked && !Object.keys(packages[''].devDependencies).every(isInstalled)) {
  console.log('Installing packages.');
  const command = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel error';
  process.exitCode = spawnSync(command, { shell: true, stdio: 'inherit' }).status ?? 1;
}
