import type { TextEdit } from '../../shared/problem';
import { showNotice, showErrorNotice } from './notices';
import { useDocumentStore } from '../state/document';

/**
 * Applies the result of `computeEdits` as one undo step, and returns true on success. Fails if
 * `displayedText`, the text that the view displays, is stale, because its indices might then refer to other
 * rules.
 */
export function applyViewEdit(
  displayedText: string | undefined,
  computeEdits: (text: string) => TextEdit[],
): boolean {
  const document = useDocumentStore();
  if (displayedText !== document.text) {
    showNotice('Nothing was changed, because the view is behind the text. Mend any errors, then try again.');
    return false;
  }
  try {
    document.applyEdits(computeEdits(displayedText));
    return true;
  } catch (error) {
    showErrorNotice(error);
    return false;
  }
}
