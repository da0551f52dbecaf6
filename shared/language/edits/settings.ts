import type { TextEdit } from '../../problem';
import { foldName } from '../names';
import { printSetting, printSettingValue } from '../print/rule-base';
import type { SettingName } from '../settings';
import { filterStatements } from '../syntax/tree';
import { addStatement, parseEditableDocument } from './editable-document';
import { createDeleteEdit, createReplaceEdit } from './text-edits';

/**
 * Returns edits that set a setting for `variable`, or globally if omitted. An undefined `value` restores the
 * default.
 */
export function setSetting(
  text: string,
  name: SettingName,
  value: string | number | undefined,
  variable?: number,
): TextEdit[] {
  const document = parseEditableDocument(text);
  const target = variable === undefined ? '' : foldName(document.ruleBase.variables[variable].name);
  const node = filterStatements(document.statements, 'setting').find(
    (setting) => setting.name.key === name && foldName(setting.variable?.text ?? '') === target,
  );
  if (value === undefined) return node ? [createDeleteEdit(text, node)] : [];
  if (node) return [createReplaceEdit(text, node.value, printSettingValue(name, value))];
  return [addStatement(document, 'setting', printSetting(document.ruleBase, name, value, variable))];
}
