import { getChildElements, getChildren, getParent, getText, type Node } from '../dom';

export interface Difference {
  /** Path to the differing content, as in "Row 2 › Shift › Heat › Slope". */
  where: string;
  message: string;
  /** Location in the report's HTML file. */
  line?: number;
  column?: number;
}

/** A difference on the page whose `where` and location are not yet resolved, since most are never listed. */
export interface PageFinding {
  node: Node;
  message: string;
}

const MAX_QUOTE_LENGTH = 60;
const MAX_PATH_DEPTH = 20;

export function quoteExcerpt(text: string, startIndex = 0): string {
  const endIndex = startIndex + MAX_QUOTE_LENGTH;
  return `"${startIndex > 0 ? '…' : ''}${text.slice(startIndex, endIndex)}${text.length > endIndex ? '…' : ''}"`;
}

/** Returns quoted excerpts of `actual` and `expected`, starting shortly before their first difference. */
export function quoteFirstDifference(actual: string, expected: string): [string, string] {
  let prefixLength = 0;
  while (prefixLength < actual.length && actual[prefixLength] === expected[prefixLength]) prefixLength++;
  const isShort = Math.max(actual.length, expected.length) <= MAX_QUOTE_LENGTH;
  const startIndex = isShort ? 0 : actual.lastIndexOf(' ', prefixLength - 20) + 1;
  return [quoteExcerpt(actual, startIndex), quoteExcerpt(expected, startIndex)];
}

export function describeTextMismatch(actual: string, expected: string): string {
  return `The page shows ${quoteFirstDifference(actual, expected).join(', but it should be ')}.`;
}

/** Returns the segment that `node` adds to a `Difference.where` path, such as a heading or a column header. */
function getPathSegment(node: Node, parent: Node): string {
  const { nodeName } = node;
  if (nodeName === 'style') return 'Style sheet';
  if (['section', 'figure', 'tr'].includes(nodeName)) {
    const heading = getChildren(node).at(0);
    // A conclusion's heading starts with its value, which is enough to identify it.
    return getText(heading?.nodeName === 'h3' ? getChildren(heading)[0] : heading).replace(' :', ':');
  }
  const siblings = getChildren(parent);
  const siblingIndex = siblings.indexOf(node);
  if (nodeName === 'dd') return getText(siblings[siblingIndex - 1]);
  if (nodeName === 'li' && parent.nodeName === 'ol') return `line ${siblingIndex + 1}`;
  if (nodeName !== 'td') return '';
  const table = getParent(getParent(parent) ?? parent) ?? undefined;
  const [headerRow] = getChildElements(getChildElements(table, 'thead')[0], 'tr');
  return getText(getChildElements(headerRow, 'th')[siblingIndex]);
}

export function resolveFinding({ node, message }: PageFinding): Difference {
  const segments: string[] = [];
  let child = node;
  for (let parent = getParent(child); parent && segments.length < MAX_PATH_DEPTH; parent = getParent(child)) {
    segments.unshift(getPathSegment(child, parent).slice(0, MAX_QUOTE_LENGTH));
    child = parent;
  }
  const location = node.sourceCodeLocation;
  const where = segments.filter(Boolean).join(' › ') || 'The page';
  return { where, message, line: location?.startLine, column: location?.startCol };
}
