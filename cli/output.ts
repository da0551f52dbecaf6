import { rmSync } from 'node:fs';
import { chmod, realpath, rename, stat, writeFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { withFileErrors } from './messages';
import { registerExitCleanup } from './signals';

type Chunk = string | Uint8Array;
type Chunks = Iterable<Chunk> | AsyncIterable<Chunk>;

/**
 * Writes `content` atomically to the file at `path`, or to standard output if `path` is `undefined` or `-`.
 * Each chunk is written before the next is requested, so a write error never waits for a blocked source.
 * Wrap the source in `withFileErrors`, or its errors are reported against the output file.
 */
export async function writeOutput(path: string | undefined, content: Chunk | Chunks): Promise<void> {
  const chunks = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
  if (path !== undefined && path !== '-') return withFileErrors(path, () => writeAtomically(path, chunks));
  for await (const chunk of chunks) {
    // Awaiting each write also lets EPIPE be detected, however long the output is.
    await new Promise((resolve) => process.stdout.write(chunk, resolve));
    await setImmediate();
  }
}

/**
 * Writes to a temporary file and renames it to `path`. The temporary file is removed on an error or a signal.
 */
async function writeAtomically(path: string, chunks: Chunks): Promise<void> {
  const existingStats = await stat(path).catch(() => undefined);
  // A device or a pipe must be written to, never replaced.
  if (existingStats && !existingStats.isFile()) return writeFile(path, chunks);

  const targetPath = existingStats ? await realpath(path) : path;
  const tempPath = `${targetPath}.${process.pid}.partial`;
  using resources = new DisposableStack();
  resources.use(registerExitCleanup(() => rmSync(tempPath, { force: true })));
  await writeFile(tempPath, chunks, { flag: 'wx', mode: existingStats?.mode });
  if (existingStats) await chmod(tempPath, existingStats.mode);
  await rename(tempPath, targetPath);
}
