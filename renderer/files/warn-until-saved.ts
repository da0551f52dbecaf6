import { watch } from 'vue';
import { dismissNotice, notices, showNotice, type Notice } from '../shell/notices';
import { useDocumentStore } from '../state/document';

/** Shows a warning that is dismissed automatically when the document is saved or replaced. */
export function warnUntilSaved(text: string, action?: Notice['action']): void {
  const document = useDocumentStore();
  showNotice(text, { tone: 'warn', action });
  const dismissWarning = (): void =>
    notices.value.filter((notice) => notice.text === text).forEach(dismissNotice);
  watch([() => document.savedText, () => document.documentId], dismissWarning, { once: true });
}
