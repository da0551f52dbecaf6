import { constants } from 'node:fs';
import { access, readFile, readlink, realpath, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { writeFile } from 'atomically';

const MAX_FILE_BYTES = 1_000_000_000;
/**
 * Long enough for a virus scanner to release its lock on a file, and short enough to report a permanent error
 * promptly.
 */
const WRITE_RETRY_TIMEOUT_MS = 1500;
const WRITE_PERMISSION_MASK = 0o222;

/** A `catch` handler that returns `undefined` for ENOENT and rethrows any other error. */
export function ignoreMissingFile(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

/** Reads a regular file of at most `MAX_FILE_BYTES`. Throws for a directory, a device or a larger file. */
export async function readFileBytes(path: string): Promise<Uint8Array> {
  const stats = await stat(path);
  if (!stats.isFile()) throw new Error('This is a folder or a device. Choose a file.');
  if (stats.size > MAX_FILE_BYTES) throw new Error('This file is larger than 1 GB, which is the limit.');
  return readFile(path);
}

/**
 * Returns the final target of `path`, even if that does not exist, so that a write never replaces a dangling
 * symlink.
 */
async function resolveSymlinks(path: string): Promise<string> {
  const realPath = await realpath(path).catch(ignoreMissingFile);
  if (realPath) return realPath;
  const linkTarget = await readlink(path).catch(() => undefined);
  return linkTarget ? resolveSymlinks(resolve(dirname(path), linkTarget)) : path;
}

/** Replaces the file at `path` atomically, and preserves its owner and permissions. */
export async function writeFileAtomically(path: string, content: string | Uint8Array): Promise<void> {
  const targetPath = await resolveSymlinks(path);
  const existingStats = await stat(targetPath).catch(ignoreMissingFile);
  if (existingStats) {
    if (!existingStats.isFile()) throw new Error('A folder or a device has this name. Choose another.');
    // Renaming over a file needs no write permission on that file, so the permission is checked explicitly.
    if (!(existingStats.mode & WRITE_PERMISSION_MASK)) throw new Error('This file is read-only.');
    await access(targetPath, constants.W_OK);
  }
  // A missing directory may be an unmounted disk, and must not be recreated.
  await access(dirname(targetPath), constants.W_OK);
  await writeFile(targetPath, content, { timeout: WRITE_RETRY_TIMEOUT_MS });
}

/**
 * Returns a string that changes when the file does (inode, size and modification time), or `undefined` if
 * `stat` fails.
 */
export async function getFileVersion(path: string): Promise<string | undefined> {
  const stats = await stat(path).catch(() => undefined);
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
}
