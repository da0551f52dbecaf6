import type { DocumentSnapshot, FileReference } from '../../shared/app/host';
import { InputError } from '../../shared/problem';
import { explainFileError } from '../../shared/text/file-errors';
import { showImportNotes } from '../convert/import-notes';
import { host } from '../host/host';
import { showNotice } from '../shell/notices';
import { useDocumentStore } from '../state/document';
import { useFileStore } from './file-store';
import { toRuleBaseFileName, confirmCloseDocument, RULE_BASE_FILTER } from './save-file';

/**
 * Replaces the document with `snapshot`, after prompting about unsaved changes. Returns false if the user
 * cancels or the save fails.
 */
export async function replaceDocument(snapshot: DocumentSnapshot): Promise<boolean> {
  if (!(await confirmCloseDocument())) return false;
  useFileStore().loadDocument(snapshot);
  return true;
}

async function readAndLoadFile(file: FileReference): Promise<void> {
  const fileStore = useFileStore();
  const [bytes, { openRuleBaseNonBlocking }, { decodeText }] = await Promise.all([
    host.readFile(file.id),
    import('../convert/open-rule-base'),
    import('../../shared/text/decode-text'),
  ]);
  if (!bytes) {
    fileStore.removeRecentFile(file);
    throw new Error('It has been moved or deleted.');
  }
  const { text, imported, notes } = await openRuleBaseNonBlocking(bytes, file.name);
  // An imported document has no file, so that Save can never overwrite the source file with .frb text.
  const snapshot = imported
    ? { name: toRuleBaseFileName(file.name), text }
    : { name: file.name, text, file, onDisk: decodeText(bytes) };
  if (!(await replaceDocument(snapshot))) return;
  fileStore.addRecentFile(file);
  if (imported) void showImportNotes(file.name, notes);
}

/** Opens `file` as the document, and reports any error as a notice. */
export async function openFile(file: FileReference): Promise<void> {
  // Do not reload the open file: polling keeps it current, and the document may have edits or recovered work.
  if (file.id === useFileStore().file?.id && useDocumentStore().savedText !== null) return;
  try {
    await readAndLoadFile(file);
  } catch (error) {
    const linePrefix = error instanceof InputError && error.line ? `Line ${error.line}: ` : '';
    showNotice(`${file.name} could not be opened. ${linePrefix}${explainFileError(error)}`, { tone: 'bad' });
  }
}

export async function chooseAndOpenFile(): Promise<void> {
  const { RULE_BASE_EXTENSIONS } = await import('../../shared/formats/open');
  const file = await host.chooseDocument([
    { name: 'Rule bases', extensions: [...RULE_BASE_EXTENSIONS] },
    RULE_BASE_FILTER,
  ]);
  if (file) await openFile(file);
}
