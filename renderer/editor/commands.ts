import type { CommandId } from '../../shared/app/commands';
import { registerCommand } from '../shell/commands';
import type { editor } from './monaco';

/** Monaco action ids by menu command. */
const MONACO_ACTIONS = new Map<CommandId, string>([
  ['edit.select-all', 'editor.action.selectAll'],
  ['edit.find', 'actions.find'],
  ['edit.replace', 'editor.action.startFindReplaceAction'],
  ['edit.format', 'editor.action.formatDocument'],
  ['edit.comment', 'editor.action.commentLine'],
  ['edit.rename', 'editor.action.rename'],
  ['edit.definition', 'editor.action.revealDefinition'],
  ['edit.references', 'editor.action.goToReferences'],
  ['edit.quick-fix', 'editor.action.quickFix'],
  ['edit.outline', 'editor.action.quickOutline'],
]);

export function registerEditorCommands(codeEditor: editor.IStandaloneCodeEditor): void {
  registerCommand('view.editor', () => codeEditor.focus());
  // Undo and redo do not focus the editor, so the focus stays in the view that made the edit.
  registerCommand('edit.undo', () => codeEditor.getModel()?.undo());
  registerCommand('edit.redo', () => codeEditor.getModel()?.redo());
  for (const [command, action] of MONACO_ACTIONS) {
    registerCommand(command, () => {
      codeEditor.focus();
      codeEditor.trigger('menu', action, undefined);
    });
  }
}
