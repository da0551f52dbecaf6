// Text edit primitives that preserve the surrounding comments and layout.
import type { TextEdit } from '../../problem';
import { findLineEnd, detectLineEnding, findLineStart } from '../lines';
import { extractComments } from '../syntax/lexer';
import type { Span } from '../syntax/tree';

/** Returns an edit that inserts `newText` at `offset`, converted to the line ending that `text` uses. */
export function createInsertEdit(text: string, offset: number, newText: string): TextEdit {
  return { start: offset, end: offset, text: newText.replaceAll('\n', detectLineEnding(text)) };
}

/**
 * Returns an edit that replaces the span with `newText`. Comments inside the span are moved before `newText`.
 */
export function createReplaceEdit(text: string, { start, end }: Span, newText: string): TextEdit {
  const comments = extractComments(text.slice(start, end)).map((comment) => `${comment}\n  `);
  const space = comments.length > 0 && /\S/.test(text[start - 1] ?? '') ? ' ' : '';
  return { ...createInsertEdit(text, start, space + comments.join('') + newText), end };
}

/** Returns an edit that inserts `lines` after `node` and after any trailing comment on its line. */
export function createInsertLinesEdit(text: string, node: Span, lines: string): TextEdit {
  const lineEnd = findLineEnd(text, node.end);
  const isLastOnLine = /^\s*(#|$)/.test(text.slice(node.end, lineEnd));
  return createInsertEdit(text, isLastOnLine ? lineEnd : node.end, `\n${lines}`);
}

/**
 * Returns an edit that deletes `node`, and its lines if they contain nothing else. Comments are preserved.
 */
export function createDeleteEdit(text: string, node: Span): TextEdit {
  const lineStart = findLineStart(text, node.start);
  const lineEnd = findLineEnd(text, node.end);
  const before = text.slice(lineStart, node.start);
  const after = text.slice(node.end, lineEnd);
  if (before.trim() !== '')
    return createReplaceEdit(text, { start: lineStart + before.trimEnd().length, end: node.end }, '');
  if (after.trim() !== '')
    return createReplaceEdit(text, { start: node.start, end: lineEnd - after.trimStart().length }, '');
  const comments = extractComments(text.slice(node.start, node.end)).map(
    (comment) => `${before}${comment}\n`,
  );
  const nextLineStart = Math.min(text.length, lineEnd + (text.startsWith('\r\n', lineEnd) ? 2 : 1));
  return { ...createInsertEdit(text, lineStart, comments.join('')), end: nextLineStart };
}

/**
 * Returns edits that delete the `removed` items of `list`, each with its separator. At least one item must
 * remain.
 */
export function createDeleteItemsEdits(
  text: string,
  list: readonly Span[],
  removed: readonly Span[],
): TextEdit[] {
  const firstRetainedIndex = list.findIndex((item) => !removed.includes(item));
  return removed.map((item) => {
    const index = list.indexOf(item);
    const span =
      index < firstRetainedIndex
        ? { start: item.start, end: list[index + 1].start }
        : { start: list[index - 1].end, end: item.end };
    return createReplaceEdit(text, span, '');
  });
}

/** Applies `edits`, which must not overlap. Edits with the same start are applied in the order given. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let offset = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(offset, edit.start) + edit.text;
    offset = edit.end;
  }
  return result + text.slice(offset);
}
