import type { Span } from '../../shared/language/syntax/tree';
import type { TextEdit } from '../../shared/problem';
import { Range, type editor, type languages } from './monaco';

export function toMonacoRange(model: editor.ITextModel, { start, end }: Span): Range {
  return Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
}

export function toMonacoEdits(model: editor.ITextModel, edits: readonly TextEdit[]): languages.TextEdit[] {
  return edits.map((edit) => ({ range: toMonacoRange(model, edit), text: edit.text }));
}

export function toWorkspaceEdit(
  model: editor.ITextModel,
  edits: readonly TextEdit[],
): languages.WorkspaceEdit {
  const versionId = model.getVersionId();
  return {
    edits: toMonacoEdits(model, edits).map((textEdit) => ({ resource: model.uri, versionId, textEdit })),
  };
}
