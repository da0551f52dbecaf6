import { watch } from 'vue';
import { explainFileError } from '../../shared/text/file-errors';
import { host } from '../host/host';
import { showNotice } from '../shell/notices';
import { useDocumentStore } from '../state/document';
import { useFileStore } from './file-store';

const BASE_DELAY_MS = 200;
/** A long text is stored less often, so that copying it never blocks typing. */
const CHARACTERS_PER_DELAY_MS = 2000;

/**
 * Stores a recovery draft while the document is dirty. Returns a function that stops the autosave and deletes
 * the draft.
 */
export function startDraftAutosave(): () => Promise<void> {
  const [document, fileStore] = [useDocumentStore(), useFileStore()];
  let timer: ReturnType<typeof setTimeout> | undefined;
  let hasWarned = false;

  function warnOnce(error: unknown): void {
    const text = `Unsaved work can’t be kept for recovery, so save often. ${explainFileError(error)}`;
    if (!hasWarned) showNotice(text, { tone: 'warn' });
    hasWarned = true;
  }

  function storeDraft(): Promise<unknown> {
    clearTimeout(timer);
    timer = undefined;
    const { name, text, dirty } = document;
    const draft = dirty ? { name, text, file: fileStore.file, onDisk: fileStore.diskText } : undefined;
    return host.storeDraft(draft).then(() => (hasWarned = false), warnOnce);
  }

  const stopWatching = watch(
    () => [document.dirty, document.dirty && document.text, fileStore.file, document.documentId] as const,
    ([dirty, , file, documentId], [wasDirty, , oldFile, oldDocumentId]) => {
      if (dirty !== wasDirty || file !== oldFile || documentId !== oldDocumentId) void storeDraft();
      else if (dirty)
        timer ??= setTimeout(storeDraft, BASE_DELAY_MS + document.text.length / CHARACTERS_PER_DELAY_MS);
    },
  );
  addEventListener('visibilitychange', () => timer !== undefined && void storeDraft());

  return async () => {
    stopWatching();
    clearTimeout(timer);
    timer = undefined;
    await host.storeDraft(undefined).catch(warnOnce);
  };
}
