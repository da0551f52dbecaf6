// Compares a record's stored figures with the recomputed ones.
import * as z from 'zod/mini';
import { nameConclusion } from '../../batch/result-json';
import { createRecordedFigures, type Assessment, type RecordedFigures } from '../record';
import type { ReportResults } from '../results';
import { quoteFirstDifference, type Difference } from './difference';
import type { ReportRecord } from './read-report';

const RELATIVE_TOLERANCE = 1e-9;
const FORMAT_1_ASSESSMENT_SCHEMA = z.object({ status: z.string(), notes: z.array(z.string()) });
const ASSESSMENT_SCHEMA = z.extend(FORMAT_1_ASSESSMENT_SCHEMA, {
  interval: z.optional(z.array(z.union([z.number(), z.string()])).check(z.length(2))),
  alternatives: z.optional(z.array(z.string())),
  cautions: z.optional(z.array(z.string())),
});

export interface RecordCheck {
  differences: Difference[];
  corrections: Difference[];
  /** The figures that the page must show: the recomputed ones, with each corrected assessment as it was stored. */
  figures: RecordedFigures;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

function getProperty(value: unknown, ...path: (string | number)[]): unknown {
  return path.reduce(
    (parent, key) => (isObject(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined),
    value,
  );
}

function formatJsonValue(value: unknown): string {
  if (Array.isArray(value) && !value.some(isObject)) return value.join(', ') || 'nothing';
  return isObject(value) ? 'a list of figures' : String(value ?? 'nothing');
}

/** Yields the differences between two JSON values, recursively. Numbers are compared within `RELATIVE_TOLERANCE`. */
function* compareJsonValues(actual: unknown, expected: unknown, path: string[]): Generator<Difference> {
  if (isObject(actual) && isObject(expected)) {
    for (const key of new Set([...Object.keys(expected), ...Object.keys(actual)])) {
      const name = Array.isArray(expected) ? String(Number(key) + 1) : key;
      yield* compareJsonValues(getProperty(actual, key), getProperty(expected, key), [...path, name]);
    }
    return;
  }
  const isWithinTolerance =
    typeof actual === 'number' &&
    typeof expected === 'number' &&
    Math.abs(actual - expected) <= RELATIVE_TOLERANCE * Math.max(1, Math.abs(expected));
  if (actual === expected || isWithinTolerance) return;
  const quotes = quoteFirstDifference(formatJsonValue(actual), formatJsonValue(expected));
  yield { where: path.join(' › '), message: `It holds ${quotes.join(', but it should be ')}.` };
}

/** Returns `value` without the object properties that `template` lacks, recursively. */
function pickStoredProperties(value: unknown, template: unknown): unknown {
  if (!isObject(value) || !isObject(template)) return value;
  if (Array.isArray(value)) return value.map((item, index) => pickStoredProperties(item, template[index]));
  return Object.fromEntries(
    Object.entries(value)
      .filter(([key]) => Object.hasOwn(template, key))
      .map(([key, item]) => [key, pickStoredProperties(item, template[key])]),
  );
}

/** Format 1 also stored the traces of detailed rows. Properties that traces have gained since are omitted. */
function toFormat1Figures(figures: RecordedFigures, { model, rows }: ReportResults, stored: unknown): object {
  const expectedRows = rows.map(({ conclusions, observation }, rowIndex) =>
    Object.fromEntries(
      conclusions.map(({ output }) => {
        const { name } = model.base.variables[output];
        const { status, value, rules, notes, outlier } = figures.rows[rowIndex][name];
        const storedConclusion = getProperty(stored, 'rows', rowIndex, name);
        let details: unknown;
        if (getProperty(storedConclusion, 'trace')) {
          const traced = model.concludeOutput(output, observation, { trace: true });
          const named = { ...nameConclusion(model.base, traced), trace: traced.trace };
          details = pickStoredProperties(named, storedConclusion);
        }
        return [name, { ...(isObject(details) && details), status, value, rules, notes, outlier }];
      }),
    ),
  );
  return { ...figures, interpolation: undefined, rows: expectedRows };
}

/** Replaces each assessment in `figures` that differs from the stored one with that, and returns the corrections. */
function restoreStoredAssessments(figures: RecordedFigures, record: ReportRecord): Difference[] {
  const schema = record.format === 1 ? FORMAT_1_ASSESSMENT_SCHEMA : ASSESSMENT_SCHEMA;
  const keys = Object.keys(schema.shape) as (keyof Assessment)[];
  return figures.rows.flatMap((row, rowIndex) =>
    Object.entries(row).flatMap(([name, conclusion]) => {
      const stored: Assessment | undefined = schema.safeParse(
        getProperty(record.figures, 'rows', rowIndex, name),
      ).data;
      if (!stored) return [];
      return keys
        .filter((key) => !compareJsonValues(stored[key], conclusion[key], []).next().done)
        .map((key) => {
          const [before, after] = quoteFirstDifference(
            formatJsonValue(stored[key]),
            formatJsonValue(conclusion[key]),
          );
          Object.assign(conclusion, { [key]: stored[key] });
          return {
            where: `Row ${rowIndex + 1} › ${name} › ${key}`,
            message: `The report has ${before}, and this release gives ${after}.`,
          };
        });
    }),
  );
}

/** If `allowsCorrections` is true, a differing `Assessment` is a correction and not a difference. */
export function checkRecord(
  record: ReportRecord,
  results: ReportResults,
  allowsCorrections: boolean,
  maxCount: number,
): RecordCheck {
  const figures = createRecordedFigures(results);
  const corrections = allowsCorrections ? restoreStoredAssessments(figures, record) : [];
  const expected = record.format === 1 ? toFormat1Figures(figures, results, record.figures) : figures;
  const differences = compareJsonValues(record.figures, JSON.parse(JSON.stringify(expected)), [
    'Stored figures',
  ]);
  return { differences: differences.take(maxCount).toArray(), corrections, figures };
}
