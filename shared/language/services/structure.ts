// Document symbols and folding ranges for the editor.
import type { Span, Statement } from '../syntax/tree';
import type { AnalysedDocument } from './document';
import { describeVariable } from './hover';

export interface DocumentSymbol extends Span {
  kind: 'variable' | 'term' | 'rule' | 'case' | 'setting' | 'network';
  name: string;
  detail: string;
  children: DocumentSymbol[];
}

/** A range of 1-based lines. Networks are initially folded, because they are generated. */
export interface FoldingRange {
  startLine: number;
  endLine: number;
  kind?: 'comment' | 'network';
}

const MAX_NAME_LENGTH = 80;

function toDocumentSymbol({ text, symbols }: AnalysedDocument, node: Statement): DocumentSymbol | undefined {
  const createSymbol = (
    kind: DocumentSymbol['kind'],
    { start, end }: Span,
    name?: string,
    detail = '',
  ): DocumentSymbol => {
    const excerpt = text.slice(start, Math.min(end, start + MAX_NAME_LENGTH)).replace(/\s+/g, ' ');
    return { kind, start, end, name: name ?? excerpt, detail, children: [] };
  };
  switch (node.kind) {
    case 'variable': {
      const variable = symbols.ruleBase.variables[symbols.variableNames.find(node.name.text) ?? -1];
      const children = node.terms.map((term) => createSymbol('term', term, term.name.text));
      return {
        ...createSymbol('variable', node, node.name.text, variable && describeVariable(variable)),
        children,
      };
    }
    case 'rule':
    case 'case':
      return createSymbol(node.kind, node, node.name?.text, node.kind);
    case 'otherwise':
      return createSymbol('rule', node);
    case 'setting':
      return createSymbol('setting', node);
    case 'network':
      return createSymbol('network', node, `network ${node.output.text}`);
    default:
      return undefined;
  }
}

export function getDocumentSymbols(document: AnalysedDocument): DocumentSymbol[] {
  return document.statements.flatMap((node) => toDocumentSymbol(document, node) ?? []);
}

export function getFoldingRanges({ text, statements, symbols }: AnalysedDocument): FoldingRange[] {
  const { lines } = symbols.problems;
  const ranges: FoldingRange[] = [];
  statements.forEach(({ kind, start, end }, statementIndex) => {
    const endLine = lines.getLineNumber(end);
    const continuesCase =
      kind === 'expect' && ['case', 'expect'].includes(statements[statementIndex - 1]?.kind);
    if (continuesCase) ranges[ranges.length - 1].endLine = endLine;
    else ranges.push({ startLine: lines.getLineNumber(start), endLine, ...(kind === 'network' && { kind }) });
  });
  let commentRange: FoldingRange | undefined;
  for (const { index } of text.matchAll(/^[ \t]*#/gm)) {
    const line = lines.getLineNumber(index);
    if (commentRange?.endLine === line - 1) commentRange.endLine = line;
    else ranges.push((commentRange = { startLine: line, endLine: line, kind: 'comment' }));
  }
  return ranges
    .filter(({ startLine, endLine }) => endLine > startLine)
    .sort((a, b) => a.startLine - b.startLine);
}
