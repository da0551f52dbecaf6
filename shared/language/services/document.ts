import type { SymbolReference } from '../check/symbol-table';
import { analyseText, type Analysis } from '../read';

/** A text that is analysed once and shared by all editor services. */
export interface AnalysedDocument extends Analysis {
  references: SymbolReference[];
}

export function analyseDocument(text: string): AnalysedDocument {
  const references: SymbolReference[] = [];
  return { ...analyseText(text, references), references };
}

export function findReferenceAt(
  { references }: AnalysedDocument,
  offset: number,
): SymbolReference | undefined {
  return references.find(({ start, end }) => start <= offset && offset <= end);
}
