import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { observationOf } from '../../batch/named-observation';
import { compileModelFromText } from '../../inference/testing/models';
import { embedRecord, type RecordedFigures } from '../record';
import { writeReport } from '../render-report';
import { newSubject, subjectRow, type ReportInput } from '../report-input';
import { verifyReport } from '../verify';

/** From Heat 20 to 30 no rule fires, and Water is 4 + 32 · Heat / 50. */
export const RULES = `input Heat from 0 to 50 unit "°C"  Cool = triangle(0, 0, 20)  Hot = triangle(30, 50, 50)
output Water from 0 to 40 unit "mm"  Little = triangle(0, 4, 8)  Plenty = triangle(32, 36, 40)
rule cool: if Heat is Cool then Water is Little
rule hot: if Heat is Hot then Water is Plenty because "Handbook"
`;

const RECORD_PATTERN = /<script type="application\/json"[^>]*>(.*)<\/script>\n/;

export function createReport(
  text: string,
  inputRows: Record<string, string | number>[],
  overrides: Partial<ReportInput> = {},
): string {
  const { base } = compileModelFromText(text);
  const rows = inputRows.map((inputValues) => subjectRow(base, observationOf(base, inputValues)));
  const data = rows.length > 1 ? 'a.csv' : undefined;
  return writeReport({ ...newSubject({ file: 'a.frb', text, rows, data }), ...overrides });
}

export const readFixture = (path: string): string =>
  readFileSync(new URL(`../fixtures/${path}`, import.meta.url), 'utf8');

export function readRecord(html: string): { subject: ReportInput; figures: RecordedFigures } {
  return JSON.parse(RECORD_PATTERN.exec(html)?.[1] ?? '');
}

/** Returns `html` with the digests that a release would have stored if it had written that page and record. */
export function recomputeDigests(html: string): string {
  const { subject, figures } = readRecord(html);
  return embedRecord(html.replace(RECORD_PATTERN, ''), subject, figures);
}

/** Like `String.replace`, but asserts that `html` changes. */
export function replaceOnce(html: string, pattern: string | RegExp, replacement: string): string {
  const edited = html.replace(pattern, replacement);
  expect(edited === html, `${pattern} is not in the report`).toBe(false);
  return edited;
}

/** Verifies `html`, and returns one line for each difference. */
export function listDifferences(html: string): string {
  return verifyReport(html)
    .differences.map(({ where, message }) => `${where}: ${message}`)
    .join('\n');
}
