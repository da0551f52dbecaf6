// Recomputes the figures in sentences and tables. A passage is a block that has figures outside its fields. It can
// be compared with this release's rendering only if both have the same words, headings and column headers.
import { isContainer, type Block } from '../blocks';
import { getAttribute, getChildren, getParent, getText, type Node } from '../dom';
import { isField } from './check-fields';
import { describeTextMismatch, type PageFinding } from './difference';
import { findNumberTexts, isRoundingOf, maskNumbers, parseNumberText } from './shown-numbers';

interface Passage {
  node: Node;
  text: string;
  /** Equal for passages with the same wording and context. A chart's key is its digest. */
  key: string;
}

export interface PassageCheck {
  findings: PageFinding[];
  passageCount: number;
  /** The number of passages that have no counterpart in this release's rendering. */
  unmatchedCount: number;
}

function listPassages(blocks: readonly Block[]): Passage[] {
  // A context is the path of section ids, headings and table headers to a container.
  const contextByContainer = new Map<Node | null, string>();
  return blocks.flatMap(({ node, digest }) => {
    const context = contextByContainer.get(getParent(node)) ?? '';
    if (isContainer(node)) {
      const heading = ['section', 'table'].includes(node.nodeName)
        ? getText(getChildren(node)[0], isField)
        : '';
      contextByContainer.set(node, `${context}\n${getAttribute(node, 'id') ?? ''} ${maskNumbers(heading)}`);
      return [];
    }
    if (node.nodeName === 'svg') return [{ node, text: '', key: `${context}\n${digest}` }];
    const text = node.nodeName === 'style' ? '' : getText(node, isField);
    return /\d/.test(text) ? [{ node, text, key: `${context}\n${maskNumbers(text)}` }] : [];
  });
}

/** True if the numbers in two texts with the same wording are equal, apart from rounding. */
function haveSameFigures(actual: string, expected: string): boolean {
  const expectedNumbers = findNumberTexts(expected);
  return findNumberTexts(actual).every(
    (numberText, index) =>
      isRoundingOf(numberText, parseNumberText(expectedNumbers[index])) ||
      (expectedNumbers[index].includes('.') &&
        isRoundingOf(expectedNumbers[index], parseNumberText(numberText))),
  );
}

/** Compares the passages in `blocks` with those in `currentBlocks`, which this release rendered. */
export function checkPassages(blocks: readonly Block[], currentBlocks: readonly Block[]): PassageCheck {
  const passages = listPassages(blocks);
  const check: PassageCheck = { findings: [], passageCount: passages.length, unmatchedCount: 0 };
  if (blocks === currentBlocks) return check;
  const expectedByKey = Map.groupBy(listPassages(currentBlocks), ({ key }) => key);
  for (const [key, group] of Map.groupBy(passages, (passage) => passage.key)) {
    const expectedGroup = expectedByKey.get(key);
    if (expectedGroup?.length !== group.length) {
      check.unmatchedCount += group.length;
      continue;
    }
    // Passages with the same key, such as the rows of a table, may be in another order.
    const expectedTexts = new Set(expectedGroup.map(({ text }) => text));
    group.forEach(({ node, text }, index) => {
      const expectedText = expectedGroup[index].text;
      if (!expectedTexts.has(text) && !haveSameFigures(text, expectedText))
        check.findings.push({ node, message: describeTextMismatch(text, expectedText) });
    });
  }
  return check;
}
