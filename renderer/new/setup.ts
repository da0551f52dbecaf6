import type { DocumentSnapshot } from '../../shared/app/host';
import { enqueueFileOperation } from '../files/file-queue';
import { useFileStore } from '../files/file-store';
import { confirmCloseDocument } from '../files/save-file';
import { registerCommand, runCommand } from '../shell/commands';
import { openDialog } from '../shell/dialogs';

/**
 * Prompts about unsaved changes before the dialog opens, so that cancelling that prompt cannot discard a
 * completed form.
 */
async function createNewDocument(): Promise<void> {
  const { default: NewDialog } = await import('./NewDialog.vue');
  const snapshot = (await confirmCloseDocument()) ? await openDialog<DocumentSnapshot>(NewDialog) : undefined;
  if (!snapshot) return;
  useFileStore().loadDocument(snapshot);
  await runCommand(snapshot.text ? 'view.table' : 'view.editor');
}

export default function setUpNew(): void {
  registerCommand('file.new', () => enqueueFileOperation(createNewDocument));
}
