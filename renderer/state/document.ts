import { defineStore } from 'pinia';
import { computed, ref } from 'vue';
import type { TextEdit } from '../../shared/problem';
import type { Source } from '../../shared/rule-base';

/** The operations that the editor provides to the rest of the window. */
export interface EditorAdapter {
  /** Applies `edits` as one undo step. */
  applyEdits(edits: TextEdit[]): void;
  revealSource(source: Source): void;
}

/** The document's text, which is the single source of truth for all views. */
export const useDocumentStore = defineStore('document', () => {
  const text = ref('');
  const name = ref('Untitled');
  /** `null` if the text is not saved in any file. */
  const savedText = ref<string | null>('');
  /** Incremented by each `loadText`, so that a watcher can distinguish a new document from an edit. */
  const documentId = ref(0);
  const dirty = computed(() => text.value !== savedText.value);

  // The editor loads after the views, so requests are queued until it is attached.
  let editor: EditorAdapter | undefined;
  let pendingRequests: ((editor: EditorAdapter) => void)[] = [];

  function withEditor(request: (editor: EditorAdapter) => void): void {
    if (editor) request(editor);
    else pendingRequests.push(request);
  }

  function attachEditor(adapter: EditorAdapter): void {
    editor = adapter;
    pendingRequests.splice(0).forEach(withEditor);
  }

  /** Applies `edits`, unless the text changes before the editor is attached. */
  function applyEdits(edits: TextEdit[]): void {
    const originalText = text.value;
    withEditor((editor) => text.value === originalText && editor.applyEdits(edits));
  }

  function revealSource(source: Source): void {
    withEditor((editor) => editor.revealSource(source));
  }

  function loadText(newText: string, newName: string, newSavedText: string | null = newText): void {
    pendingRequests = [];
    text.value = newText;
    name.value = newName;
    savedText.value = newSavedText;
    documentId.value++;
  }

  function markSaved(newSavedText: string, newName = name.value): void {
    savedText.value = newSavedText;
    name.value = newName;
  }

  return {
    text,
    name,
    savedText,
    documentId,
    dirty,
    attachEditor,
    applyEdits,
    revealSource,
    loadText,
    markSaved,
  };
});
