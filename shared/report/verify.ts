// Verifies a report: recomputes its record from the rule text and observations in it, and checks the page against that.
import type { InterpolationMethodName } from '../rule-base';
import { formatCount } from '../text/words';
import { VERSION } from '../version';
import { computeDigest } from './blocks';
import { validateReportRowCount, type ReportInput } from './report-input';
import { computeReportResults } from './results';
import { checkFormat1Page, checkFormat2Page } from './verification/check-page';
import { checkRecord } from './verification/check-record';
import { resolveFinding, type Difference } from './verification/difference';
import { readReport, type ReportRecord } from './verification/read-report';

const MAX_LISTED_COUNT = 50;

/** By format, the method that applied to a rule text without `set interpolation`. */
const DEFAULT_METHODS: Record<ReportRecord['format'], InterpolationMethodName> = {
  1: 'directed',
  2: 'continuous',
};

export interface Verification {
  subject: Omit<ReportInput, 'rows'> & { rows: number };
  /** Hash of the report's embedded rule text. */
  sha256: string;
  /** The report verifies if this is empty. It has at most 50 items. */
  differences: Difference[];
  /** Statuses, notes, cautions and intervals that an earlier release gave differently. It has at most 50 items. */
  corrections: Difference[];
  /** Sentences that state what was checked, and what could not be. */
  checked: string[];
  unchecked: string[];
  /** The verification result, in a few sentences. */
  summary: string;
}

function summariseVerification(
  { version, rows }: ReportInput,
  differenceCount: number,
  correctionCount: number,
  isPartlyChecked: boolean,
): string {
  const versionText = `It was written by Lacuna ${version}, and this is ${VERSION}`;
  if (differenceCount > 0) {
    const countText =
      differenceCount > MAX_LISTED_COUNT
        ? `more than ${MAX_LISTED_COUNT} differences`
        : formatCount(differenceCount, 'difference');
    return `The report doesn't verify: ${countText}.${version === VERSION ? '' : ` ${versionText}.`}`;
  }
  const correctionText =
    correctionCount > 0 ? ` ${versionText}, which makes ${formatCount(correctionCount, 'correction')}.` : '';
  return `The report verifies: every value for ${formatCount(rows.length, 'observation')} came out the same.${correctionText} That proves that it is consistent with itself, not who made it.${isPartlyChecked ? ' Parts of the page could not be worked out again.' : ''}`;
}

/** Verifies the report in `html`. Throws an `InputError` if `html` is not a report, or is too damaged to recompute. */
export function verifyReport(html: string, onProgress?: (fraction: number) => void): Verification {
  const report = readReport(html);
  const { record } = report;
  const { subject } = record;
  validateReportRowCount(subject.rows.length);
  const results = computeReportResults(subject, onProgress, DEFAULT_METHODS[record.format]);

  const isFromEarlierRelease = subject.version.localeCompare(VERSION, 'en', { numeric: true }) < 0;
  const areFiguresEdited =
    record.format === 2 && record.digests.figures !== computeDigest(JSON.stringify(record.figures ?? null));
  const recordCheck = checkRecord(
    record,
    results,
    isFromEarlierRelease && !areFiguresEdited,
    MAX_LISTED_COUNT + 1,
  );
  const { figures, corrections } = recordCheck;
  const pageCheck =
    record.format === 1
      ? checkFormat1Page(report, results, figures)
      : checkFormat2Page(report, results, figures, {
          storedDigests: record.digests.blocks,
          html,
          isFromOtherRelease: subject.version !== VERSION,
        });
  const differences = [
    ...pageCheck.findings.slice(0, MAX_LISTED_COUNT + 1).map(resolveFinding),
    ...recordCheck.differences,
  ];
  return {
    subject: { ...subject, rows: subject.rows.length },
    sha256: results.sha256,
    differences: differences.slice(0, MAX_LISTED_COUNT),
    corrections: corrections.slice(0, MAX_LISTED_COUNT),
    checked: [
      `Every figure in the record, worked out again from its rule text and observations with ${figures.interpolation} interpolation.`,
      ...pageCheck.checked,
    ],
    unchecked: [
      ...pageCheck.unchecked,
      ...(corrections.length > 0
        ? [`That Lacuna ${subject.version} really gave what is listed as corrected.`]
        : []),
      'Who made the report, when, and whether its rules and observations are the right ones. Compare its SHA-256 with one that you trust.',
    ],
    summary: summariseVerification(
      subject,
      differences.length,
      corrections.length,
      pageCheck.unchecked.length > 0,
    ),
  };
}
