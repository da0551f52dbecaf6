import { spawnSync } from 'node:child_process';
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

/** Path of the built command. Both `npm test` and `npm run build:cli` build it. */
export const LACUNA_PATH = fileURLToPath(new URL('../../out/cli/lacuna.js', import.meta.url));

interface RunOptions {
  cwd?: string;
  input?: string | Uint8Array;
  /** If `heapMegabytes` or `timeout` (ms) is exceeded, the command is killed and its status is `null`. */
  heapMegabytes?: number;
  timeout?: number;
}

export function runLacuna(args: string[], { heapMegabytes, ...options }: RunOptions = {}) {
  const heapFlags = heapMegabytes ? [`--max-old-space-size=${heapMegabytes}`] : [];
  const { status, stdout, stderr } = spawnSync(process.execPath, [...heapFlags, LACUNA_PATH, ...args], {
    ...options,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  return { status, stdout, stderr };
}

/** Creates a temporary directory that contains `files` and is removed when the test ends. */
export function createTempDirectory(files: Record<string, string | Uint8Array> = {}) {
  const { path: directory, remove } = mkdtempDisposableSync(join(tmpdir(), 'lacuna-test-'));
  onTestFinished(remove);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(directory, name), content);
  return directory;
}
