import { useTimeoutFn } from '@vueuse/core';
import { watch } from 'vue';
import type { TextEdit } from '../../shared/problem';
import type { Source } from '../../shared/rule-base';
import { useDocumentStore } from '../state/document';
import { LANGUAGE_ID } from './language';
import { editor, Range } from './monaco';
import { toMonacoEdits, toMonacoRange } from './ranges';

const HIGHLIGHT_DURATION_MS = 1600;
/**
 * Bracket matching parses the whole text on the main thread, which delays the first keystroke in a longer
 * text.
 */
const MAX_LINES_WITH_BRACKET_MATCHING = 3000;

/**
 * Synchronizes the editor's text with the document store, and implements the store's `applyEdits` and
 * `revealSource`.
 */
export function useDocumentSync(codeEditor: editor.IStandaloneCodeEditor): void {
  const document = useDocumentStore();
  const highlightDecorations = codeEditor.createDecorationsCollection();
  const highlightTimeout = useTimeoutFn(() => highlightDecorations.clear(), HIGHLIGHT_DURATION_MS, {
    immediate: false,
  });

  /** Creates a new text model, so that Undo cannot restore the previous document. */
  function replaceModel(): void {
    const previousModel = codeEditor.getModel();
    const model = editor.createModel(document.text, LANGUAGE_ID);
    model.setEOL(editor.EndOfLineSequence.LF);
    model.updateOptions({
      tabSize: 2,
      indentSize: 2,
      insertSpaces: true,
      bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
    });
    codeEditor.updateOptions({
      matchBrackets: model.getLineCount() > MAX_LINES_WITH_BRACKET_MATCHING ? 'never' : 'always',
    });
    codeEditor.setModel(model);
    previousModel?.dispose();
    // Adopt the model's normalized text, so that offsets are the same in the store and the editor.
    document.text = model.getValue();
  }

  /** Scrolls `range` into view, above the area that notices overlay, and highlights it temporarily. */
  function highlightRange(range: Range): void {
    codeEditor.revealRangeInCenterIfOutsideViewport(range, editor.ScrollType.Immediate);
    const rangeBottom = codeEditor.getBottomForLineNumber(range.endLineNumber) - codeEditor.getScrollTop();
    const unobscuredHeight =
      codeEditor.getLayoutInfo().height - codeEditor.getOption(editor.EditorOption.padding).bottom;
    if (rangeBottom > unobscuredHeight) codeEditor.revealRangeInCenter(range, editor.ScrollType.Immediate);
    highlightDecorations.set([{ range, options: { isWholeLine: true, className: 'revealed-line' } }]);
    highlightTimeout.start();
  }

  function applyEdits(edits: TextEdit[]): void {
    const model = codeEditor.getModel();
    if (!model || edits.length === 0) return;
    let editedRanges: Range[] = [];
    model.pushStackElement();
    model.pushEditOperations(codeEditor.getSelections(), toMonacoEdits(model, edits), (inverseEdits) => {
      editedRanges = inverseEdits.map(({ range }) => range);
      return null;
    });
    model.pushStackElement();
    const lastRange = editedRanges.at(-1);
    if (!lastRange) return;
    const startsWithNewline = lastRange.startColumn > 1 && model.getValueInRange(lastRange).startsWith('\n');
    highlightRange(
      startsWithNewline ? lastRange.setStartPosition(lastRange.startLineNumber + 1, 1) : lastRange,
    );
  }

  /** Does not focus the editor, so that keyboard navigation of a list in a view is not interrupted. */
  function revealSource(source: Source): void {
    const model = codeEditor.getModel();
    if (!model) return;
    const range = toMonacoRange(model, source);
    codeEditor.setSelection(Range.collapseToStart(range));
    highlightRange(range);
  }

  watch(() => document.documentId, replaceModel, { immediate: true, flush: 'sync' });
  codeEditor.onDidChangeModelContent(() => (document.text = codeEditor.getValue()));
  document.attachEditor({ applyEdits, revealSource });
}
