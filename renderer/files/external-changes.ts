// Handles changes that other programs make to the open file.
import { useTimeoutPoll } from '@vueuse/core';
import type { FileReference } from '../../shared/app/host';
import { normaliseLineEndings } from '../../shared/text/line-endings';
import { host } from '../host/host';
import { showNotice } from '../shell/notices';
import { useDocumentStore } from '../state/document';
import { useFileStore } from './file-store';
import { enqueueFileOperation } from './file-queue';
import { warnUntilSaved } from './warn-until-saved';

const POLL_INTERVAL_MS = 1000;

/** Returns the decoded text of `file`, or `undefined` if it no longer exists. */
export async function readFromDisk(file: FileReference): Promise<string | undefined> {
  const [bytes, { decodeText }] = await Promise.all([
    host.readFile(file.id),
    import('../../shared/text/decode-text'),
  ]);
  return bytes && decodeText(bytes);
}

/** Replaces the document's text with `diskText` as an undoable edit, and marks it as saved. */
export function loadDiskVersion(file: FileReference, diskText: string): void {
  const document = useDocumentStore();
  const [currentText, newText] = [document.text, normaliseLineEndings(diskText)];
  if (currentText !== newText) document.applyEdits([{ start: 0, end: currentText.length, text: newText }]);
  useFileStore().markSaved(file, diskText);
}

function notifyDiskConflict(file: FileReference): void {
  const reloadFile = (): Promise<void> =>
    enqueueFileOperation(async () => {
      const diskText = useFileStore().file?.id === file.id ? await readFromDisk(file) : undefined;
      if (diskText !== undefined) loadDiskVersion(file, diskText);
    });
  warnUntilSaved(`${file.name} was changed by another program. Your own edits are still here, unsaved.`, {
    label: 'Load its version',
    run: reloadFile,
  });
}

/**
 * Reloads a changed file if the document has no unsaved edits. Warns if it has any, or if the file was
 * deleted.
 */
async function reconcileWithDisk(file: FileReference): Promise<void> {
  const [document, fileStore] = [useDocumentStore(), useFileStore()];
  const diskText = await readFromDisk(file);
  if (diskText === undefined) {
    // The document is now the only copy, so mark it dirty to prompt on close.
    document.savedText = null;
    warnUntilSaved(`${file.name} is no longer on the disk. Save to put it back.`);
  } else if (diskText === fileStore.diskText || normaliseLineEndings(diskText) === document.text) {
    fileStore.markSaved(file, diskText);
  } else if (document.dirty) {
    notifyDiskConflict(file);
  } else {
    loadDiskVersion(file, diskText);
    showNotice(`${file.name} was changed by another program, and has been loaded again.`);
  }
}

/**
 * Polls the open file for changes, because change notifications fail on network drives and browsers have
 * none.
 */
export function watchOpenFile(): void {
  const fileStore = useFileStore();
  let lastPoll: { id?: string; version?: string } = {};
  async function pollFile(): Promise<void> {
    const { file } = fileStore;
    if (!file) return;
    const previousPoll = lastPoll;
    lastPoll = { id: file.id, version: await host.getFileVersion(file.id) };
    if (lastPoll.id !== previousPoll.id || lastPoll.version !== previousPoll.version)
      await reconcileWithDisk(file);
  }
  // Read errors are ignored here. Save reads the file again and reports them.
  useTimeoutPoll(() => enqueueFileOperation(pollFile).catch(() => undefined), POLL_INTERVAL_MS);
}
