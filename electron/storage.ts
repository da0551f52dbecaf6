// State that the main process persists between launches, in the user data directory.
import { readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { writeFile, writeFileSync } from 'atomically';
import { app } from 'electron';
import type { ZodMiniType } from 'zod/mini';
import type { DocumentSnapshot } from '../shared/app/host';
import { createSerialQueue } from '../shared/app/serial-queue';
import { DRAFT_SCHEMA, PREFERENCES_SCHEMA, type Preferences } from './schemas';

const OWNER_ONLY = { mode: 0o600 };

const getPreferencesPath = (): string => join(app.getPath('userData'), 'window.json');
const getDraftPath = (): string => join(app.getPath('userData'), 'unsaved.json');

/** Returns the parsed file, or `undefined` if it is unreadable or does not match `schema`. */
function readJsonFile<Value>(path: string, schema: ZodMiniType<Value>): Value | undefined {
  try {
    return schema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    return undefined;
  }
}

let cachedPreferences: Preferences | undefined;

export function getPreferences(): Preferences {
  return (cachedPreferences ??= readJsonFile(getPreferencesPath(), PREFERENCES_SCHEMA) ?? { recent: [] });
}

/**
 * Merges `changes` into the stored preferences. Synchronous, because the last update happens while the app
 * quits.
 */
export function updatePreferences(changes: Partial<Preferences>): void {
  cachedPreferences = { ...getPreferences(), ...changes };
  try {
    writeFileSync(getPreferencesPath(), JSON.stringify(cachedPreferences), { ...OWNER_ONLY, fsync: false });
  } catch (error) {
    console.error('The preferences could not be saved.', error);
  }
}

const enqueueDraftOperation = createSerialQueue();

/**
 * Stores `draft`, or deletes the stored draft if it is `undefined`. Writes are serialized, so that a slow
 * write cannot restore a draft that was deleted later.
 */
export function writeDraftFile(draft: DocumentSnapshot | undefined): Promise<void> {
  return enqueueDraftOperation(() =>
    draft
      ? writeFile(getDraftPath(), JSON.stringify(draft), OWNER_ONLY)
      : rm(getDraftPath(), { force: true }),
  );
}

/** Returns the stored draft, if any, after all pending writes settle. */
export function readDraftFile(): Promise<DocumentSnapshot | undefined> {
  return enqueueDraftOperation(() => readJsonFile(getDraftPath(), DRAFT_SCHEMA));
}

export function waitForDraftWrites(): Promise<void> {
  return enqueueDraftOperation(() => undefined);
}
