import type { TextEdit } from '../../problem';
import type { Direction } from '../../rule-base';
import { printDirection } from '../print/rule-base';
import { addStatement, parseEditableDocument } from './editable-document';

/** Returns an edit that declares `direction`, after the last declared direction or else after the cases. */
export function addDirection(text: string, direction: Direction): TextEdit[] {
  const document = parseEditableDocument(text);
  return [addStatement(document, 'direction', printDirection(document.ruleBase, direction))];
}
