import { basename, isAbsolute } from 'node:path';
import { app, type BrowserWindow } from 'electron';
import type { MainRequests } from '../shared/app/bridge';
import { allowFile, getAllowedPath } from './allowed-files';
import { showOpenDialog, showSaveDialog } from './dialogs';
import { readFileBytes, getFileVersion, ignoreMissingFile, writeFileAtomically } from './file-io';
import { writeDraftFile, getPreferences, updatePreferences } from './storage';
import type { WindowRequestHandlers } from './main-window';
import { printToPdf } from './pdf';

/** Returns the IPC handlers for file dialogs, file access, recent files and draft storage. */
export function createFileRequestHandlers(
  window: BrowserWindow,
): Omit<MainRequests, keyof WindowRequestHandlers> {
  /**
   * Writes the content to `path` and returns its base name. Does nothing if `path` is undefined (a cancelled
   * dialog).
   */
  async function writeExport(
    path: string | undefined,
    getContent: () => Promise<string | Uint8Array>,
  ): Promise<string | undefined> {
    if (path) await writeFileAtomically(path, await getContent());
    return path && basename(path);
  }

  return {
    async pickFile(fileFilters) {
      const path = await showOpenDialog(window, fileFilters);
      return path ? { name: basename(path), bytes: await readFileBytes(path) } : undefined;
    },
    exportFile: async (name, content, fileFilters) =>
      writeExport(await showSaveDialog(window, name, fileFilters), async () => content),
    exportPdf: async (name, html) => writeExport(await showSaveDialog(window, name), () => printToPdf(html)),

    async chooseDocument(fileFilters) {
      const path = await showOpenDialog(window, fileFilters);
      return path ? allowFile(path) : undefined;
    },
    async chooseDestination(name, fileFilter) {
      const path = await showSaveDialog(window, name, [fileFilter]);
      return path ? allowFile(path) : undefined;
    },
    async allowDroppedFile(path) {
      if (!isAbsolute(path)) throw new Error('This is not a file on a disk. Save it first, then open it.');
      return allowFile(path);
    },
    readFile: async (id) => readFileBytes(getAllowedPath(id)).catch(ignoreMissingFile),
    writeFile: async (id, bytes) => writeFileAtomically(getAllowedPath(id), bytes),
    getFileVersion: async (id) => getFileVersion(getAllowedPath(id)),

    getRecentFiles: async () => getPreferences().recent.map(allowFile),
    async setRecentFiles(ids) {
      const recentPaths = ids.map(getAllowedPath);
      updatePreferences({ recent: recentPaths });
      if (recentPaths.length > 0) app.addRecentDocument(recentPaths[0]);
      else app.clearRecentDocuments();
    },
    async storeDraft(draft) {
      // The next launch adds the draft's file to the allowlist, so throw unless it is in the allowlist
      // already.
      if (draft?.file) getAllowedPath(draft.file.id);
      await writeDraftFile(draft);
    },
  };
}
