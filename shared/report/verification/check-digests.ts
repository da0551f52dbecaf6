// Finds the blocks that were edited, added or removed since a page was written, from the digests in its record.
import { isContainer, serialiseNode, type Block } from '../blocks';
import { getChildren, getText, isElement, type Node } from '../dom';
import { describeTextMismatch, quoteExcerpt, quoteFirstDifference, type PageFinding } from './difference';

function describeNode(node: Node): string {
  const text = getText(node);
  return text ? quoteExcerpt(text) : `a <${node.nodeName}>`;
}

/** Returns the first difference of `actual` from `original`. The recursion is no deeper than `original`. */
function findFirstEdit(actual: Node, original: Node): PageFinding | undefined {
  const [actualTag, originalTag] = [serialiseNode(actual), serialiseNode(original)];
  if (actualTag !== originalTag && isElement(actual) && isElement(original))
    return {
      node: actual,
      message: `It is drawn with ${quoteFirstDifference(actualTag, originalTag).join(', but it should be ')}.`,
    };
  if (isContainer(original)) return undefined;
  const [actualChildren, originalChildren] = [getChildren(actual), getChildren(original)];
  if (actualTag !== originalTag || actualChildren.length !== originalChildren.length) {
    const [actualText, originalText] = [getText(actual), getText(original)];
    const message =
      actualText === originalText
        ? 'A part of it was added or removed.'
        : describeTextMismatch(actualText, originalText);
    return { node: actual, message };
  }
  return actualChildren
    .values()
    .map((child, index) => findFirstEdit(child, originalChildren[index]))
    .find(Boolean);
}

/**
 * Aligns `blocks` with `storedDigests`, and yields each edit and each run of additions or removals. `currentBlocks`
 * are those that this release renders: where one has a stored digest, the finding quotes it as the original.
 */
export function* checkDigests(
  blocks: readonly Block[],
  storedDigests: readonly string[],
  currentBlocks: readonly Block[],
): Generator<PageFinding> {
  const originalByDigest = new Map(currentBlocks.map(({ digest, node }) => [digest, node]));
  // For each digest: its occurrences in the unaligned blocks, minus those in the unaligned stored digests.
  const surplusByDigest = new Map<string, number>();
  const getSurplus = (digest: string): number => surplusByDigest.get(digest) ?? 0;
  const addSurplus = (digest: string, count: number): void =>
    void surplusByDigest.set(digest, getSurplus(digest) + count);
  for (const { digest } of blocks) addSurplus(digest, 1);
  for (const digest of storedDigests) addSurplus(digest, -1);

  let [blockIndex, storedIndex] = [0, 0];
  let previousChange: 'added' | 'removed' | 'edited' | undefined;
  while (blockIndex < blocks.length || storedIndex < storedDigests.length) {
    const [block, storedDigest] = [blocks.at(blockIndex), storedDigests.at(storedIndex)];
    if (block?.digest === storedDigest) {
      [blockIndex, storedIndex, previousChange] = [blockIndex + 1, storedIndex + 1, undefined];
      continue;
    }
    const isAdded = block !== undefined && getSurplus(block.digest) > 0;
    const isRemoved = storedDigest !== undefined && getSurplus(storedDigest) < 0;
    const change = isAdded === isRemoved ? 'edited' : isAdded ? 'added' : 'removed';
    const { node } = block ?? blocks[blocks.length - 1];
    const original = originalByDigest.get(storedDigest ?? '');
    if (change === 'edited') {
      yield (
        (original && findFirstEdit(node, original)) ?? {
          node,
          message: `This was edited or moved after the report was written: ${describeNode(node)}.`,
        }
      );
    } else if (change !== previousChange) {
      const message =
        change === 'added'
          ? `Something was added: ${describeNode(node)}.`
          : `Something was removed before this${original ? `: ${describeNode(original)}` : ''}.`;
      yield { node, message };
    }
    if (change !== 'removed') addSurplus(blocks[blockIndex++].digest, -1);
    if (change !== 'added') addSurplus(storedDigests[storedIndex++], 1);
    previousChange = change;
  }
}
