import { SHAPES, type ShapeKind } from '../../fuzzy/shapes';
import { createTermGeometries } from '../../fuzzy/term-geometry';
import type { Variable } from '../../rule-base';
import { formatCount, formatList } from '../../text/words';
import type { SymbolReference } from '../check/symbol-table';
import { printShape } from '../print/values';
import { ProblemList } from '../problem-list';
import { findSettingName, SETTINGS } from '../settings';
import { parseStatements } from '../syntax/parse';
import type { Span, Token } from '../syntax/tree';
import { findReferenceAt, type AnalysedDocument } from './document';
import { findReferences } from './navigation';
import { KEYWORD_HELP } from './keywords';

/** A plot of a variable's terms over its range. Each vertex is [x, membership]. */
export interface TermPlot {
  min: number;
  max: number;
  curves: { vertices: readonly (readonly [number, number])[]; highlighted: boolean }[];
}

/** Hover content. `title` and `lines` are plain text, not Markdown. */
export interface Hover extends Span {
  title: string;
  lines: string[];
  plot?: TermPlot;
}

const MAX_CURVES = 30;

export function describeVariable({ role, scale, min, max, unit, terms }: Variable): string {
  if (scale === 'numeric') return `${role} from ${min} to ${max}${unit ? ` ${unit}` : ''}`;
  const labels = formatList(
    terms.map(({ name }) => name),
    scale === 'ordered' ? 'and' : 'or',
    8,
  );
  return `${role}, ${scale === 'ordered' ? 'in order' : 'one of'} ${labels}`;
}

function createTermPlot(
  variable: Variable,
  highlightedTerm: number | undefined,
  cutoff: number,
): TermPlot | undefined {
  const hasValidShapes = variable.terms.every(
    ({ shape }) => !SHAPES[shape.kind].validateParameters(shape.parameters),
  );
  if (variable.scale !== 'numeric' || variable.terms.length === 0 || !hasValidShapes) return undefined;
  const curves = createTermGeometries(variable, cutoff).flatMap((geometry, term) =>
    term < MAX_CURVES || term === highlightedTerm
      ? [{ vertices: geometry.vertices, highlighted: (highlightedTerm ?? term) === term }]
      : [],
  );
  return { min: variable.min, max: variable.max, curves };
}

function getSymbolHover(document: AnalysedDocument, reference: SymbolReference): Hover {
  const { ruleBase } = document.symbols;
  const { start, end, term } = reference;
  const variable = ruleBase.variables[reference.variable];
  const useCount = findReferences(document, start).length - 1;
  const usageText =
    useCount === 0 ? 'Not used yet.' : `Used ${useCount === 1 ? 'once' : formatCount(useCount, 'time')}.`;
  const plot = createTermPlot(variable, term, ruleBase.settings.cutoff);
  if (term === undefined)
    return { start, end, title: variable.name, lines: [describeVariable(variable), usageText], plot };
  const { name, shape } = variable.terms[term];
  const description = variable.scale === 'numeric' ? printShape(shape) : describeVariable(variable);
  return { start, end, title: `${variable.name} is ${name}`, lines: [description, usageText], plot };
}

function getKeywordHover({ text, statements }: AnalysedDocument, offset: number): Hover | undefined {
  const statement = statements.find(({ start, end }) => start <= offset && offset < end);
  if (!statement) return undefined;
  if (statement.kind === 'setting' && offset >= statement.name.start && offset <= statement.name.end) {
    const { start, end, key } = statement.name;
    const name = findSettingName(key);
    return name && { start, end, title: name, lines: [SETTINGS[name].description] };
  }
  const keywords: Token[] = [];
  parseStatements(new ProblemList(text.slice(statement.start, statement.end)), {
    onKeyword: (token) => keywords.push(token),
  });
  const relativeOffset = offset - statement.start;
  const keywordToken = keywords.find(({ start, end }) => start <= relativeOffset && relativeOffset < end);
  if (!keywordToken || (keywordToken.key === 'with' && statement.kind !== 'rule')) return undefined;
  const span = { start: statement.start + keywordToken.start, end: statement.start + keywordToken.end };
  if (Object.hasOwn(SHAPES, keywordToken.key)) {
    const { parameters, description } = SHAPES[keywordToken.key as ShapeKind];
    return { ...span, title: `${keywordToken.key}(${parameters.join(', ')})`, lines: [description] };
  }
  const isAwayFrom = statement.kind === 'direction' && ['away', 'from'].includes(keywordToken.key);
  const help = KEYWORD_HELP.get(isAwayFrom ? 'away' : keywordToken.key);
  const title = isAwayFrom ? 'away from' : keywordToken.key;
  return help === undefined ? undefined : { ...span, title, lines: [help] };
}

export function getHover(document: AnalysedDocument, offset: number): Hover | undefined {
  const reference = findReferenceAt(document, offset);
  return reference ? getSymbolHover(document, reference) : getKeywordHover(document, offset);
}
