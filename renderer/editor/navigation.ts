// Monaco providers for go to definition, find references, rename, document symbols and folding.
import type { FoldingRange, DocumentSymbol } from '../../shared/language/services/structure';
import { showNotice } from '../shell/notices';
import { queryLanguageWorker } from './language-client';
import { LANGUAGE_ID } from './language';
import { languages, Range, type editor, type Position } from './monaco';
import { toMonacoRange, toWorkspaceEdit } from './ranges';

const { Variable, EnumMember, Event, Boolean, Property, Module } = languages.SymbolKind;
const SYMBOL_KINDS: Record<DocumentSymbol['kind'], languages.SymbolKind> = {
  variable: Variable,
  term: EnumMember,
  rule: Event,
  case: Boolean,
  setting: Property,
  network: Module,
};

/** Monaco folds imports by default, so networks are reported as imports. */
const FOLD_KINDS: Record<NonNullable<FoldingRange['kind']>, languages.FoldingRangeKind> = {
  comment: languages.FoldingRangeKind.Comment,
  network: languages.FoldingRangeKind.Imports,
};

/** Highlighting more references would slow cursor movement. */
const MAX_HIGHLIGHTED_REFERENCES = 500;

/** Returns the references to the symbol at `position`, or none if there are more than `maxCount`. */
async function findReferenceLocations(
  model: editor.ITextModel,
  position: Position,
  maxCount = Infinity,
): Promise<languages.Location[]> {
  const offset = model.getOffsetAt(position);
  const references =
    (await queryLanguageWorker(model, (services, text) => services.findReferences(text, offset))) ?? [];
  return references.length > maxCount
    ? []
    : references.map((reference) => ({ uri: model.uri, range: toMonacoRange(model, reference) }));
}

function toMonacoSymbol(model: editor.ITextModel, entry: DocumentSymbol): languages.DocumentSymbol {
  const { name, detail, kind, children } = entry;
  const range = toMonacoRange(model, entry);
  const childSymbols = children.map((child) => toMonacoSymbol(model, child));
  return {
    name,
    detail,
    kind: SYMBOL_KINDS[kind],
    tags: [],
    range,
    selectionRange: range,
    children: childSymbols,
  };
}

function registerRename(): void {
  languages.registerRenameProvider(LANGUAGE_ID, {
    async resolveRenameLocation(model, position) {
      const offset = model.getOffsetAt(position);
      const target = await queryLanguageWorker(model, async (services, text) =>
        services.prepareRename(text, offset),
      );
      if (target && 'rejectReason' in target)
        return { range: Range.fromPositions(position), text: '', rejectReason: target.rejectReason };
      return target && { range: toMonacoRange(model, target), text: target.name };
    },
    async provideRenameEdits(model, position, name) {
      const offset = model.getOffsetAt(position);
      const renameResult = await queryLanguageWorker(model, async (services, text) =>
        services.renameSymbol(text, offset, name),
      );
      if (renameResult && 'edits' in renameResult) return toWorkspaceEdit(model, renameResult.edits);
      // Standalone Monaco has no UI for a rename error at this stage.
      if (renameResult) showNotice(renameResult.rejectReason, { tone: 'warn' });
      return { edits: [] };
    },
  });
}

export function registerNavigation(): void {
  registerRename();
  languages.registerDefinitionProvider(LANGUAGE_ID, {
    async provideDefinition(model, position) {
      const offset = model.getOffsetAt(position);
      const definition = await queryLanguageWorker(model, (services, text) =>
        services.findDefinition(text, offset),
      );
      return definition && { uri: model.uri, range: toMonacoRange(model, definition) };
    },
  });
  languages.registerReferenceProvider(LANGUAGE_ID, {
    provideReferences: (model, position) => findReferenceLocations(model, position),
  });
  languages.registerDocumentHighlightProvider(LANGUAGE_ID, {
    provideDocumentHighlights: (model, position) =>
      findReferenceLocations(model, position, MAX_HIGHLIGHTED_REFERENCES),
  });
  languages.registerDocumentSymbolProvider(LANGUAGE_ID, {
    async provideDocumentSymbols(model) {
      const symbols = await queryLanguageWorker(model, (services, text) => services.getDocumentSymbols(text));
      return symbols?.map((entry) => toMonacoSymbol(model, entry));
    },
  });
  languages.registerFoldingRangeProvider(LANGUAGE_ID, {
    async provideFoldingRanges(model) {
      const folds = await queryLanguageWorker(model, (services, text) => services.getFoldingRanges(text));
      return folds?.map(({ startLine, endLine, kind }) => ({
        start: startLine,
        end: endLine,
        kind: kind && FOLD_KINDS[kind],
      }));
    },
  });
}
