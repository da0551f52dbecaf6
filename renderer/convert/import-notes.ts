import { defineAsyncComponent, shallowRef } from 'vue';
import type { Problem } from '../../shared/problem';
import { openDialog } from '../shell/dialogs';
import { useDocumentStore } from '../state/document';

interface ImportRecord {
  fileName: string;
  notes: Problem[];
  /** The `documentId` of the document that the import created. */
  documentId: number;
}

export const lastImport = shallowRef<ImportRecord>();

const ImportDialog = defineAsyncComponent(() => import('./ImportDialog.vue'));

export function openImportDialog({ fileName, notes }: ImportRecord): Promise<void> {
  return openDialog(ImportDialog, { fileName, notes });
}

/**
 * Records the import, so that the status bar can reopen its notes, and opens the dialog. Call it after the
 * imported text is loaded as the document.
 */
export function showImportNotes(fileName: string, notes: Problem[]): Promise<void> {
  lastImport.value = { fileName, notes, documentId: useDocumentStore().documentId };
  return openImportDialog(lastImport.value);
}
