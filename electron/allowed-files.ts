// Allowlist of the files that the renderer may access: those that the user selected in a dialog, by drag and
// drop, or on the command line.
import { basename, dirname } from 'node:path';
import type { FileReference } from '../shared/app/host';

const allowedPaths = new Set<string>();

/** Adds `path` to the allowlist and returns the reference that the renderer uses for it. */
export function allowFile(path: string): FileReference {
  allowedPaths.add(path);
  return { id: path, name: basename(path), folder: dirname(path) };
}

/** Returns the path of the file reference `id`. Throws if it is not in the allowlist. */
export function getAllowedPath(id: string): string {
  if (!allowedPaths.has(id)) throw new Error('Lacuna can use only files that you have picked.');
  return id;
}
