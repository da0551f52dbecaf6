// Parses a report's HTML, and validates the record in it.
import { parse } from 'parse5';
import * as z from 'zod/mini';
import { InputError } from '../../problem';
import { findElements, getAttribute, getChildren, type Element, type Node } from '../dom';
import { RECORD_ELEMENT_ID } from '../record';
import { GENERATOR_TAG } from '../render-report';
import { REPORT_FORMAT } from '../report-input';

/** A file with none of these is not a report. The last is near the top of a format 1 page. */
const REPORT_MARKERS = [RECORD_ELEMENT_ID, GENERATOR_TAG.text, '<p class="kicker">Audit report</p>'];

const COMMON_PROPERTIES = {
  subject: z.object({
    version: z.string(),
    made: z.string(),
    file: z.string(),
    text: z.string(),
    data: z.optional(z.string()),
    rows: z.array(
      z.union([
        z.object({ label: z.optional(z.string()), values: z.array(z.string()) }),
        z.object({ label: z.optional(z.string()), fault: z.string() }),
      ]),
    ),
    details: z.number().check(z.nonnegative()),
  }),
  figures: z.unknown(),
};

const RECORD_SCHEMA = z.union([
  z.object({ format: z.literal(1), ...COMMON_PROPERTIES }),
  z.object({
    format: z.literal(2),
    ...COMMON_PROPERTIES,
    digests: z.object({ figures: z.string(), blocks: z.array(z.string()) }),
  }),
]);

export type ReportRecord = z.infer<typeof RECORD_SCHEMA>;

export interface ParsedReport {
  document: Node;
  recordElement: Element;
  record: ReportRecord;
}

function parseJsonContent(element: Element | undefined): { format?: unknown } | null {
  const textNode = element && getChildren(element)[0];
  try {
    return textNode && 'value' in textNode ? JSON.parse(textNode.value) : null;
  } catch {
    return null;
  }
}

/** Throws an `InputError` if `html` is not a report, or if its record is damaged or of a newer format. */
export function readReport(html: string): ParsedReport {
  if (!REPORT_MARKERS.some((marker) => html.includes(marker))) {
    throw new InputError(
      "This isn't a Lacuna report. Choose the HTML file that Lacuna wrote; a PDF can't be verified.",
      1,
      1,
    );
  }
  const document = parse(html, { sourceCodeLocationInfo: true });
  const recordElement = findElements(
    document,
    (element) =>
      element.tagName === 'script' &&
      getAttribute(element, 'id') === RECORD_ELEMENT_ID &&
      getAttribute(element, 'type') === 'application/json',
  ).at(0);
  const line = recordElement?.sourceCodeLocation?.startLine ?? html.split('\n').length;
  const json = parseJsonContent(recordElement);
  if (typeof json?.format === 'number' && json.format > REPORT_FORMAT)
    throw new InputError(
      'This report was written by a later release of Lacuna. Update Lacuna to verify it.',
      line,
      1,
    );
  const { data: record } = RECORD_SCHEMA.safeParse(json);
  if (!recordElement || !record)
    throw new InputError(
      "The report's record of its rules and observations is damaged or cut short.",
      line,
      1,
    );
  return { document, recordElement, record };
}
