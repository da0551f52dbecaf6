// Each function that saves resolves to true if the text was written to a file.
import type { FileFilter, FileReference } from '../../shared/app/host';
import { explainFileError } from '../../shared/text/file-errors';
import { host } from '../host/host';
import { showQuestionDialog } from '../shell/dialogs';
import { useDocumentStore } from '../state/document';
import { readFromDisk, loadDiskVersion } from './external-changes';
import { useFileStore } from './file-store';
import { restoreLineEndings } from './line-endings';

export const RULE_BASE_FILTER: FileFilter = { name: 'Lacuna rule base', extensions: ['frb'] };

const CANCEL_CHOICE = { id: 'cancel', label: 'Cancel' };
const SAVE_AS_CHOICE = { id: 'save-as', label: 'Save As…', variant: 'primary' } as const;

export function toRuleBaseFileName(name: string): string {
  return `${name.replace(/\.[^.]*$/, '')}.frb`;
}

/** Displays `error` in a dialog that offers Save As. */
async function handleSaveError(name: string, error: unknown): Promise<boolean> {
  const choice = await showQuestionDialog({
    title: `${name} was not saved`,
    message: `${explainFileError(error)}\nYour text is still here.`,
    choices: [CANCEL_CHOICE, SAVE_AS_CHOICE],
  });
  return choice === SAVE_AS_CHOICE.id && saveDocumentAs();
}

async function writeDocument(file: FileReference): Promise<boolean> {
  const fileStore = useFileStore();
  const text = restoreLineEndings(fileStore.diskText ?? '', useDocumentStore().text);
  await host.writeFile(file.id, new TextEncoder().encode(text));
  fileStore.markSaved(file, text);
  fileStore.addRecentFile(file);
  return true;
}

/**
 * Writes the document if `file` is missing or still contains `expectedText`. Otherwise prompts the user to
 * resolve the conflict.
 */
async function writeUnlessChanged(
  file: FileReference,
  expectedText = useFileStore().diskText,
): Promise<boolean> {
  const diskText = await readFromDisk(file);
  if (diskText === undefined || diskText === expectedText) return writeDocument(file);
  const choice = await showQuestionDialog({
    title: `${file.name} has changed on the disk`,
    message:
      'Another program changed this file after you opened it. Save As keeps both versions. Overwrite loses its changes. If you load its version, Undo brings yours back.',
    choices: [
      CANCEL_CHOICE,
      { id: 'load', label: 'Load its version' },
      { id: 'overwrite', label: 'Overwrite', variant: 'danger' },
      SAVE_AS_CHOICE,
    ],
  });
  // The file may have changed again while the dialog was open.
  if (choice === 'overwrite') return writeUnlessChanged(file, diskText);
  if (choice === 'load') loadDiskVersion(file, diskText);
  return choice === SAVE_AS_CHOICE.id && saveDocumentAs();
}

export async function saveDocumentAs(): Promise<boolean> {
  let { name } = useDocumentStore();
  try {
    const file = await host.chooseDestination(toRuleBaseFileName(name), RULE_BASE_FILTER);
    name = file?.name ?? name;
    return file !== undefined && (await writeDocument(file));
  } catch (error) {
    return handleSaveError(name, error);
  }
}

export async function saveDocument(): Promise<boolean> {
  const { file } = useFileStore();
  return file
    ? writeUnlessChanged(file).catch((error) => handleSaveError(file.name, error))
    : saveDocumentAs();
}

/** Prompts about unsaved changes. Returns true if the document may be closed or replaced. */
export async function confirmCloseDocument(): Promise<boolean> {
  const document = useDocumentStore();
  // The user can type during a save, which makes the document dirty again.
  while (document.dirty) {
    const choice = await showQuestionDialog({
      title: `Save your changes to ${document.name}?`,
      message: 'They will be lost if you don’t save them.',
      choices: [
        { id: 'discard', label: 'Don’t save', variant: 'danger' },
        CANCEL_CHOICE,
        { id: 'save', label: 'Save', variant: 'primary' },
      ],
    });
    if (choice === 'discard') return true;
    if (choice !== 'save' || !(await saveDocument())) return false;
  }
  return true;
}
