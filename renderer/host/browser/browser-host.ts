import { HANDOVER_PATH } from '../../../shared/app/handover';
import type { FileReference, Host } from '../../../shared/app/host';
import { claimOrphanedDraft, storeBrowserDraft } from './drafts';
import * as files from './file-access';
import { printPage } from './print';

interface DataTransferItemWithHandle extends DataTransferItem {
  getAsFileSystemHandle?(): Promise<files.BrowserFileHandle | null>;
}

/** An in-memory copy stays readable after the file on disk is modified or deleted. */
async function copyFileToMemory(file: File): Promise<File> {
  return new File([await file.arrayBuffer()], file.name);
}

/**
 * Fetches the file that the URL fragment identifies (see `HANDOVER_PATH`), if any, and clears the fragment.
 */
async function fetchHandoverFile(): Promise<FileReference | undefined> {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const [token, name] = [fragment.get('token'), fragment.get('name')];
  if (!token || !name) return undefined;
  history.replaceState(null, '', location.pathname);
  const response = await fetch(HANDOVER_PATH + encodeURIComponent(token));
  return response.ok ? files.registerFile(new File([await response.blob()], name)) : undefined;
}

export function createBrowserHost(): Host {
  const preventUnload = (event: Event): void => event.preventDefault();
  return {
    kind: 'browser',
    async pickFile(fileFilters) {
      const file = await files.showOpenPicker(fileFilters);
      return file && { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
    },
    async exportFile(name, content, fileFilters) {
      const target = await files.showSavePicker(name, fileFilters);
      if (target) await files.writeToTarget(target, content);
      return target?.name;
    },
    exportPdf: (_name, html) => printPage(html).then(() => undefined),

    async chooseDocument(fileFilters) {
      const file = await files.showOpenPicker(fileFilters);
      return (
        file &&
        files.findOrRegisterFile(
          (file.handle as files.BrowserFileHandle | undefined) ?? (await copyFileToMemory(file)),
        )
      );
    },
    async chooseDestination(name, fileFilter) {
      const target = await files.showSavePicker(name, [fileFilter]);
      return target && files.findOrRegisterFile(target);
    },
    async registerDroppedFile(item: DataTransferItemWithHandle) {
      const file = item.getAsFile();
      const handle = await item.getAsFileSystemHandle?.();
      if (!file || (handle && handle.kind !== 'file')) throw new Error('This is a folder. Choose a file.');
      return files.findOrRegisterFile(handle ?? (await copyFileToMemory(file)));
    },
    readFile: files.readRegisteredFile,
    writeFile: files.writeRegisteredFile,
    async getFileVersion(id) {
      const file = await files
        .getFileHandle(id)
        ?.getFile()
        .catch(() => undefined);
      return file && `${file.size} ${file.lastModified}`;
    },

    getRecentFiles: files.loadRecentFiles,
    setRecentFiles: files.storeRecentFiles,
    storeDraft: storeBrowserDraft,

    launch: async () => ({
      draft: await claimOrphanedDraft().catch(() => undefined),
      file: await fetchHandoverFile(),
    }),
    async setWindowState({ title, edited }) {
      document.title = title;
      if (edited) addEventListener('beforeunload', preventUnload);
      else removeEventListener('beforeunload', preventUnload);
    },
    runNativeEdit: async (action) => void document.execCommand(action),
    close: async () => close(),
    // A browser has no native menu bar and emits no host events. The page renders the menus itself.
    setMenuState: async () => undefined,
    onEvent: () => undefined,
  };
}
