// File access without paths. Chromium provides a handle that can be read repeatedly, written and stored.
// Other browsers provide only a snapshot of the file, and save by downloading.
import { fileOpen, fileSave } from 'browser-fs-access';
import { get, set } from 'idb-keyval';
import type { FileFilter, FileReference } from '../../../shared/app/host';

interface PermissionDescriptor {
  mode: 'read' | 'readwrite';
}

export interface BrowserFileHandle extends FileSystemFileHandle {
  queryPermission(permission: PermissionDescriptor): Promise<PermissionState>;
  requestPermission(permission: PermissionDescriptor): Promise<PermissionState>;
}

export type FileSource = BrowserFileHandle | File;

declare const showSaveFilePicker: ((options: object) => Promise<BrowserFileHandle>) | undefined;

const RECENT_FILES_KEY = 'recent';

const sourcesById = new Map<string, FileSource>();

/** Registers `source` under `id`, and returns its reference. */
export function registerFile(source: FileSource, id: string = crypto.randomUUID()): FileReference {
  sourcesById.set(id, source);
  return { id, name: source.name, isCopy: !isFileHandle(source) };
}

/**
 * Like `registerFile`, but reuses the id of a file that is already registered, so that the recent files have
 * no duplicates.
 */
export async function findOrRegisterFile(source: FileSource): Promise<FileReference> {
  for (const [id, registeredSource] of sourcesById) {
    if (
      isFileHandle(source) &&
      isFileHandle(registeredSource) &&
      (await source.isSameEntry(registeredSource))
    )
      return registerFile(source, id);
  }
  return registerFile(source);
}

function isFileHandle(source: FileSource | undefined): source is BrowserFileHandle {
  return source !== undefined && !(source instanceof File);
}

export function getFileHandle(id: string): BrowserFileHandle | undefined {
  const source = sourcesById.get(id);
  return isFileHandle(source) ? source : undefined;
}

/** A `catch` handler that returns `undefined` for a cancelled picker and rethrows any other error. */
function ignoreAbortError(error: Error): undefined {
  if (error.name !== 'AbortError') throw error;
}

export async function showOpenPicker(
  fileFilters: FileFilter[],
): Promise<(File & { handle?: unknown }) | undefined> {
  const extensions = fileFilters.flatMap((fileFilter) =>
    fileFilter.extensions.map((extension) => `.${extension}`),
  );
  // A custom MIME type, because a standard one would add all of its extensions to the dialog's filter.
  const options = {
    id: 'lacuna',
    description: fileFilters[0]?.name,
    extensions,
    mimeTypes: ['application/x-lacuna'],
  };
  return fileOpen(options).catch(ignoreAbortError);
}

/**
 * Returns the selected handle, or `undefined` on Cancel. Without the File System Access API, returns an empty
 * File that names the download.
 */
export async function showSavePicker(
  name: string,
  fileFilters: FileFilter[] = [],
): Promise<FileSource | undefined> {
  if (typeof showSaveFilePicker === 'undefined') return new File([], name);
  const types = fileFilters.map((fileFilter) => ({
    description: fileFilter.name,
    accept: { 'application/x-lacuna': fileFilter.extensions.map((extension) => `.${extension}`) },
  }));
  return showSaveFilePicker({ id: 'lacuna', suggestedName: name, types }).catch(ignoreAbortError);
}

async function ensurePermission(
  handle: BrowserFileHandle,
  mode: PermissionDescriptor['mode'],
): Promise<BrowserFileHandle> {
  if ((await handle.queryPermission({ mode })) === 'granted') return handle;
  // One user activation allows only one prompt, and a save needs both read and write permission.
  if ((await handle.requestPermission({ mode: 'readwrite' })) === 'granted') return handle;
  throw new Error('The browser was not given permission to use this file.');
}

/** Returns the content of the file `id`, or `undefined` if it is unregistered or no longer exists. */
export async function readRegisteredFile(id: string): Promise<Uint8Array | undefined> {
  const source = sourcesById.get(id);
  try {
    const file = isFileHandle(source) ? await (await ensurePermission(source, 'read')).getFile() : source;
    return file && new Uint8Array(await file.arrayBuffer());
  } catch (error) {
    if (error instanceof DOMException && error.name === 'NotFoundError') return undefined;
    throw error;
  }
}

/**
 * Writes to a handle atomically, through the browser's temporary file. A File `target` is downloaded instead.
 */
export async function writeToTarget(target: FileSource, content: string | Uint8Array): Promise<void> {
  const file = new File([content as BlobPart], target.name);
  if (isFileHandle(target))
    await file.stream().pipeTo(await (await ensurePermission(target, 'readwrite')).createWritable());
  else await fileSave(file, { fileName: target.name });
}

export async function writeRegisteredFile(id: string, bytes: Uint8Array): Promise<void> {
  const target = sourcesById.get(id);
  if (!target) throw new Error('The browser no longer has this file.');
  await writeToTarget(target, bytes);
}

export async function loadRecentFiles(): Promise<FileReference[]> {
  const storedEntries = (await get<[string, BrowserFileHandle][]>(RECENT_FILES_KEY)) ?? [];
  return storedEntries.map(([id, handle]) => registerFile(getFileHandle(id) ?? handle, id));
}

export function storeRecentFiles(ids: string[]): Promise<void> {
  return set(
    RECENT_FILES_KEY,
    ids.map((id) => [id, getFileHandle(id)]).filter(([, handle]) => handle),
  );
}
