import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import type { DocumentSnapshot, FileReference } from '../../shared/app/host';
import { normaliseLineEndings } from '../../shared/text/line-endings';
import { host } from '../host/host';
import { showErrorNotice } from '../shell/notices';
import { useDocumentStore } from '../state/document';

const MAX_RECENT_FILES = 10;

/** The file that backs the document, and the list of recent files. */
export const useFileStore = defineStore('file', () => {
  const document = useDocumentStore();
  /** Undefined for a new, imported or example rule base. */
  const file = shallowRef<FileReference>();
  /** The file's content when it was last opened or saved, with its original line endings. */
  const diskText = shallowRef<string>();
  const recentFiles = shallowRef<FileReference[]>([]);

  function setFile(reference: FileReference | undefined, text: string | undefined): void {
    file.value = reference?.isCopy ? undefined : reference;
    diskText.value = text;
  }

  /** Replaces the document with `snapshot`. Without `snapshot.onDisk`, the document is dirty. */
  function loadDocument(snapshot: DocumentSnapshot): void {
    setFile(snapshot.file, snapshot.onDisk);
    const savedText = snapshot.onDisk === undefined ? null : normaliseLineEndings(snapshot.onDisk);
    document.loadText(normaliseLineEndings(snapshot.text), snapshot.name, savedText);
  }

  function markSaved(reference: FileReference, text: string): void {
    setFile(reference, text);
    document.markSaved(normaliseLineEndings(text), reference.name);
  }

  function setRecentFiles(files: FileReference[]): void {
    recentFiles.value = files.filter(({ isCopy }) => !isCopy).slice(0, MAX_RECENT_FILES);
    host.setRecentFiles(recentFiles.value.map(({ id }) => id)).catch(showErrorNotice);
  }

  const getRecentFilesExcept = (reference: FileReference): FileReference[] =>
    recentFiles.value.filter(({ id }) => id !== reference.id);

  const addRecentFile = (reference: FileReference): void =>
    setRecentFiles([reference, ...getRecentFilesExcept(reference)]);
  const removeRecentFile = (reference: FileReference): void =>
    setRecentFiles(getRecentFilesExcept(reference));

  return {
    file,
    diskText,
    recentFiles,
    loadDocument,
    markSaved,
    setRecentFiles,
    addRecentFile,
    removeRecentFile,
  };
});
