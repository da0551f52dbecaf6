// Each window stores its draft in IndexedDB, and holds a Web Lock named after the draft's key until it
// closes. An unlocked draft is orphaned: its window closed or crashed.
import { del, get, keys, set } from 'idb-keyval';
import type { DocumentSnapshot } from '../../../shared/app/host';
import { registerFile, getFileHandle, type BrowserFileHandle } from './file-access';

interface StoredDraft {
  draft: DocumentSnapshot;
  handle?: BrowserFileHandle;
}

const DRAFT_KEY_PREFIX = 'draft ';

let draftKey = DRAFT_KEY_PREFIX + crypto.randomUUID();

/** Acquires the lock `key` for the lifetime of the window. Resolves to false if the lock is already held. */
function tryAcquireLock(key: string): Promise<boolean> {
  const { promise, resolve } = Promise.withResolvers<boolean>();
  void navigator.locks.request(key, { ifAvailable: true }, (lock) => {
    resolve(lock !== null);
    return lock && new Promise(() => undefined);
  });
  return promise;
}

/** Locks and returns the first orphaned draft, if any. This window then stores its drafts under that key. */
export async function claimOrphanedDraft(): Promise<DocumentSnapshot | undefined> {
  for (const key of await keys<string>()) {
    const storedDraft =
      key.startsWith(DRAFT_KEY_PREFIX) && (await tryAcquireLock(key)) && (await get<StoredDraft>(key));
    if (!storedDraft) continue;
    draftKey = key;
    return {
      ...storedDraft.draft,
      file: storedDraft.handle && registerFile(storedDraft.handle, storedDraft.draft.file?.id),
    };
  }
  await tryAcquireLock(draftKey);
  return undefined;
}

/** Stores `draft` with its file handle, or deletes this window's draft if `draft` is undefined. */
export function storeBrowserDraft(draft: DocumentSnapshot | undefined): Promise<void> {
  if (!draft) return del(draftKey);
  return set(draftKey, { draft, handle: draft.file && getFileHandle(draft.file.id) } satisfies StoredDraft);
}
