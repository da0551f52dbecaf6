// Helpers for parse5 trees. None is recursive, because the nesting depth of a file is unbounded.
import type { DefaultTreeAdapterTypes } from 'parse5';

export type Node = DefaultTreeAdapterTypes.Node;
export type Element = DefaultTreeAdapterTypes.Element;

export const isElement = (node: Node): node is Element => 'tagName' in node;

export const getParent = (node: Node): Node | null => ('parentNode' in node ? node.parentNode : null);

/** Collapses whitespace, and normalises the characters that don't survive UTF-8 encoding and HTML parsing. */
export function normaliseText(text: string): string {
  return text.toWellFormed().replaceAll('\0', '').replace(/\s+/g, ' ').trim();
}

/** Returns the child elements and non-blank text nodes of `node`. */
export function getChildren(node: Node): Node[] {
  if (!('childNodes' in node)) return [];
  return node.childNodes.filter((child) => isElement(child) || ('value' in child && /\S/.test(child.value)));
}

/** Returns the child elements of `node` whose name is `tagName`. */
export function getChildElements(node: Node | undefined, tagName: string): Element[] {
  return node ? getChildren(node).filter((child): child is Element => child.nodeName === tagName) : [];
}

/** Visits `root` and its descendants in document order. If `visit` returns false, the node's children are skipped. */
export function visitNodes(root: Node, visit: (node: Node, depth: number) => boolean): void {
  const stack: [Node, number][] = [[root, 0]];
  for (let entry = stack.pop(); entry; entry = stack.pop()) {
    const [node, depth] = entry;
    if (visit(node, depth)) for (const child of getChildren(node).reverse()) stack.push([child, depth + 1]);
  }
}

/** Returns the elements at or below `root` that satisfy `predicate`, in document order. */
export function findElements(root: Node, predicate: (element: Element) => boolean): Element[] {
  const elements: Element[] = [];
  visitNodes(root, (node) => {
    if (isElement(node) && predicate(node)) elements.push(node);
    return true;
  });
  return elements;
}

export function getAttribute(node: Node, name: string): string | undefined {
  return isElement(node) ? node.attrs.find((attribute) => attribute.name === name)?.value : undefined;
}

export function hasClass(node: Node, className: string): boolean {
  return getAttribute(node, 'class')?.split(' ').includes(className) ?? false;
}

/** Returns the normalised text of `root`, without that of the nodes for which `isExcluded` is true. */
export function getText(root: Node | undefined, isExcluded?: (node: Node) => boolean): string {
  const texts: string[] = [];
  if (root) {
    visitNodes(root, (node) => {
      if ('value' in node) texts.push(node.value);
      return !isExcluded?.(node);
    });
  }
  return normaliseText(texts.join(' '));
}
