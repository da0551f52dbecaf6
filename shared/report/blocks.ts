// Splits a page into blocks, and computes the digests that its record stores. Stored reports depend on this
// algorithm, so changing it needs a new `REPORT_FORMAT`.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { isElement, normaliseText, visitNodes, type Node } from './dom';

const DIGEST_LENGTH = 12;
const CONTAINER_NAMES = new Set(
  'html head body header main footer section div figure table thead tbody dl ol ul'.split(' '),
);

/** A container's start tag, or a whole child of a container, such as a paragraph, a table row or a chart. */
export interface Block {
  node: Node;
  digest: string;
}

export const isContainer = (node: Node): boolean => CONTAINER_NAMES.has(node.nodeName);

/** Returns the SHA-256 of `text` as UTF-8, in hexadecimal. */
export const computeSha256 = (text: string): string => bytesToHex(sha256(utf8ToBytes(text)));

export const computeDigest = (text: string): string => computeSha256(text).slice(0, DIGEST_LENGTH);

/** Serialises `node` without its children, independently of quoting, attribute order and whitespace. */
export function serialiseNode(node: Node): string {
  if (!isElement(node)) return JSON.stringify('value' in node ? normaliseText(node.value) : '');
  const attributes = node.attrs.map(({ name, value }) => `${name}=${JSON.stringify(normaliseText(value))}`);
  return `<${[node.tagName, ...attributes.sort()].join(' ')}>`;
}

/** Returns the blocks of `document` in document order, omitting `recordElement`. */
export function listBlocks(document: Node, recordElement?: Node): Block[] {
  const blocks: Block[] = [];
  visitNodes(document, (node, depth) => {
    if (node === document || node === recordElement) return node === document;
    let serialised = '';
    visitNodes(node, (descendant, relativeDepth) => {
      serialised += `${depth + relativeDepth}${serialiseNode(descendant)}`;
      return !isContainer(node);
    });
    blocks.push({ node, digest: computeDigest(serialised) });
    return isContainer(node);
  });
  return blocks;
}
