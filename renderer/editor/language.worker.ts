import { expose } from 'comlink';
import { lintDocument } from '../../shared/language/services/lint';
import { getCompletions } from '../../shared/language/services/completion';
import { analyseDocument, type AnalysedDocument } from '../../shared/language/services/document';
import { formatDocument } from '../../shared/language/services/format';
import { getHover } from '../../shared/language/services/hover';
import {
  findDefinition,
  renameSymbol,
  prepareRename,
  findReferences,
} from '../../shared/language/services/navigation';
import { getFoldingRanges, getDocumentSymbols } from '../../shared/language/services/structure';

let cachedDocument: AnalysedDocument | undefined;

/**
 * Adapts `service` to take the text, so that a restarted worker needs no other state. The last parsed
 * document is cached.
 */
function withParsedDocument<Rest extends unknown[], Result>(
  service: (document: AnalysedDocument, ...rest: Rest) => Result,
): (text: string, ...rest: Rest) => Result {
  return (text, ...rest) => {
    if (cachedDocument?.text !== text) cachedDocument = analyseDocument(text);
    return service(cachedDocument, ...rest);
  };
}

const services = {
  lintDocument: withParsedDocument(lintDocument),
  getCompletions: withParsedDocument(getCompletions),
  getHover: withParsedDocument(getHover),
  findDefinition: withParsedDocument(findDefinition),
  findReferences: withParsedDocument(findReferences),
  prepareRename: withParsedDocument(prepareRename),
  renameSymbol: withParsedDocument(renameSymbol),
  getDocumentSymbols: withParsedDocument(getDocumentSymbols),
  getFoldingRanges: withParsedDocument(getFoldingRanges),
  formatDocument,
};

export type LanguageServices = typeof services;

expose(services);
