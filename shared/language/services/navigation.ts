import type { TextEdit } from '../../problem';
import { applyEdits } from '../edits/text-edits';
import { printName } from '../print/values';
import { quoteExcerpt } from '../problem-list';
import { tokeniseText } from '../syntax/lexer';
import type { Span } from '../syntax/tree';
import { analyseDocument, findReferenceAt, type AnalysedDocument } from './document';

/** Returns every reference to the variable or term at `offset`, with its declaration first. */
export function findReferences(document: AnalysedDocument, offset: number): Span[] {
  const reference = findReferenceAt(document, offset);
  if (!reference) return [];
  return document.references
    .filter(({ variable, term }) => variable === reference.variable && term === reference.term)
    .map(({ start, end }) => ({ start, end }));
}

export function findDefinition(document: AnalysedDocument, offset: number): Span | undefined {
  return findReferences(document, offset)[0];
}

export type RenameRejection = { rejectReason: string };

/** Returns the span and name of the symbol at `offset`, or the reason why it can't be renamed. */
export function prepareRename(
  document: AnalysedDocument,
  offset: number,
): (Span & { name: string }) | RenameRejection {
  const { statements, symbols } = document;
  const reference = findReferenceAt(document, offset);
  if (!reference)
    return { rejectReason: 'Put the cursor on an input, an output, a term or a label to rename it.' };
  const invalidStatement = statements.find(({ kind }) => kind === 'invalid');
  if (invalidStatement) {
    return {
      rejectReason: `Mend line ${symbols.problems.lines.getLineNumber(invalidStatement.start)} first, so that no use of the name is missed.`,
    };
  }
  const variable = symbols.ruleBase.variables[reference.variable];
  return {
    start: reference.start,
    end: reference.end,
    name: (reference.term === undefined ? variable : variable.terms[reference.term]).name,
  };
}

/**
 * Returns edits that rename the symbol at `offset`. `newName` may be quoted; quotes are emitted only if
 * required.
 */
export function renameSymbol(
  document: AnalysedDocument,
  offset: number,
  newName: string,
): { edits: TextEdit[] } | RenameRejection {
  const target = prepareRename(document, offset);
  if ('rejectReason' in target) return target;
  const [first, second] = tokeniseText(newName);
  const name = first?.kind === 'quoted' && !second ? first.text : newName.trim();
  if (name.trim() === '') return { rejectReason: 'Type a name.' };
  const text = printName(name);
  const edits = findReferences(document, offset).map((span) => ({ ...span, text }));
  // A name collision, or a contextual keyword such as "unknown", would change how the references resolve.
  const serialiseBindings = ({ references }: AnalysedDocument): string =>
    references.map(({ variable, term }) => `${variable} ${term}`).join();
  const areBindingsUnchanged =
    serialiseBindings(analyseDocument(applyEdits(document.text, edits))) === serialiseBindings(document);
  return areBindingsUnchanged
    ? { edits }
    : { rejectReason: `${quoteExcerpt(name)} already means something here. Choose another name.` };
}
