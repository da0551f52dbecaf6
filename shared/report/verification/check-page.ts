// Runs the checks that a page's format allows, and states what they cover.
import { parse } from 'parse5';
import { formatCount, groupDigits } from '../../text/words';
import { computeDigest, isContainer, listBlocks } from '../blocks';
import { findElements, getParent, getText, normaliseText, type Node } from '../dom';
import type { RecordedFigures } from '../record';
import { renderReportPage } from '../render-report';
import type { ReportResults } from '../results';
import { REPORT_CSS } from '../style';
import { checkDigests } from './check-digests';
import { checkFields, findShownFields } from './check-fields';
import { checkPassages } from './check-passages';
import { checkVisibility } from './check-visibility';
import type { PageFinding } from './difference';
import { listExpectedFields } from './expected-fields';
import { findFormat1Fields, FORMAT_1_STYLE_DIGEST } from './format-1-fields';
import type { ParsedReport } from './read-report';

export interface PageCheck {
  findings: PageFinding[];
  /** Sentences that state what was and wasn't checked. */
  checked: string[];
  unchecked: string[];
}

const findStyleSheets = (document: Node): Node[] =>
  findElements(document, ({ tagName }) => tagName === 'style');

function getEnclosingBlock(node: Node): Node {
  let block = node;
  for (let parent = getParent(block); parent && !isContainer(parent); parent = getParent(block))
    block = parent;
  return block;
}

/** Concatenates the findings of several checks, omitting those in a block that an earlier check reported. */
function mergeFindings(...checks: Iterable<PageFinding>[]): PageFinding[] {
  const reportedBlocks = new Set<Node>();
  return checks.flatMap((check) => {
    const findings = [...check].filter(({ node }) => !reportedBlocks.has(getEnclosingBlock(node)));
    for (const { node } of findings) reportedBlocks.add(getEnclosingBlock(node));
    return findings;
  });
}

export function checkFormat1Page(
  { document, record, recordElement }: ParsedReport,
  results: ReportResults,
  figures: RecordedFigures,
): PageCheck {
  const editedStyleSheets = findStyleSheets(document).filter(
    (node) => computeDigest(getText(node)) !== FORMAT_1_STYLE_DIGEST,
  );
  return {
    findings: mergeFindings(
      checkVisibility(document, recordElement),
      checkFields(
        document,
        findFormat1Fields(document, results.model),
        listExpectedFields(record, results, figures),
      ),
      editedStyleSheets.map((node) => ({
        node,
        message: 'It was edited or added after the report was written.',
      })),
    ),
    checked: [
      'The conclusions, statuses, notes, observations, weights in use and rule text on the page, against the record.',
      'Whether the style sheet is the original, and whether any markup hides something.',
    ],
    unchecked: [
      'The other sentences, the charts, the working, and any other text that was added or removed. This report is of format 1, which doesn’t tie them to its record.',
    ],
  };
}

/**
 * Checks a format 2 page. If `isFromOtherRelease` is true, a passage that is unedited but has other figures than
 * this release gives is counted as not recomputed, since that release may have defined them differently.
 */
export function checkFormat2Page(
  { document, record, recordElement }: ParsedReport,
  results: ReportResults,
  figures: RecordedFigures,
  {
    storedDigests,
    html,
    isFromOtherRelease,
  }: { storedDigests: string[]; html: string; isFromOtherRelease: boolean },
): PageCheck {
  const blocks = listBlocks(document, recordElement);
  const currentPage = renderReportPage(record.subject, results);
  const { startOffset = 0, endOffset = 0 } = recordElement.sourceCodeLocation ?? {};
  const isCurrentPage = html.slice(0, startOffset) + html.slice(endOffset).trimStart() === currentPage;
  const currentBlocks = isCurrentPage ? blocks : listBlocks(parse(currentPage));
  const passages = checkPassages(blocks, currentBlocks);
  const unmatchedCount = passages.unmatchedCount + (isFromOtherRelease ? passages.findings.length : 0);
  const currentDigests = currentBlocks.map(({ digest }) => digest).join();
  const hasOtherStyle = findStyleSheets(document).some((node) => getText(node) !== normaliseText(REPORT_CSS));
  const passageText = formatCount(passages.passageCount, 'other passage');
  return {
    findings: mergeFindings(
      checkVisibility(document, recordElement),
      checkFields(document, findShownFields(document), listExpectedFields(record, results, figures)),
      checkDigests(blocks, storedDigests, currentBlocks),
      isFromOtherRelease ? [] : passages.findings,
    ),
    checked: [
      'The conclusions, intervals, statuses, cautions, observations, weights in use and rule text on the page, and each conclusion’s marks on its chart, against the record.',
      `The figures in ${unmatchedCount > 0 ? `${groupDigits(passages.passageCount - unmatchedCount)} of ` : ''}${passageText} (sentences, rows of working and charts), worked out again.`,
      'Whether any text, chart or style was edited, added, removed or hidden, by the checksums in the record.',
    ],
    unchecked: [
      storedDigests.join() !== currentDigests &&
        `Whether the wording${unmatchedCount > 0 ? `, and the figures in ${formatCount(unmatchedCount, 'passage')},` : ''} can be trusted. This release writes the page differently, so that rests on the checksums, which a forger could replace.`,
      hasOtherStyle &&
        'Whether its colours and layout leave everything readable. Its style sheet isn’t this release’s.',
    ].filter((sentence) => sentence !== false),
  };
}
