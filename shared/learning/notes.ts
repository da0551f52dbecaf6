import { formatCount } from '../text/words';

const MAX_REPORTED_ROW_ERRORS = 20;

/**
 * Reports data that was skipped, or an assumption made, while reading a file. Severity `error` means an
 * unreadable row.
 */
export interface TrainingDataNote {
  message: string;
  severity: 'error' | 'warning' | 'info';
  line?: number;
  column?: number;
}

/**
 * Returns a note for each of the first MAX_REPORTED_ROW_ERRORS `rowErrors`, and one that counts the
 * remainder.
 */
export function createRowErrorNotes(
  rowErrors: readonly Omit<TrainingDataNote, 'severity'>[],
): TrainingDataNote[] {
  const notes = rowErrors
    .slice(0, MAX_REPORTED_ROW_ERRORS)
    .map(({ message, line, column }): TrainingDataNote => {
      return { severity: 'error', line, column, message: `${message} The row is left out.` };
    });
  const remainingCount = rowErrors.length - notes.length;
  if (remainingCount === 0) return notes;
  return [
    ...notes,
    { severity: 'error', message: `${formatCount(remainingCount, 'more row')} couldn't be read either.` },
  ];
}

/**
 * Returns one warning for the rows on `lines`, which have no value for `target`, or none if `lines` is empty.
 * `column` is 0-based.
 */
export function createMissingTargetNotes(
  lines: readonly number[],
  target: string,
  column: number,
): TrainingDataNote[] {
  if (lines.length === 0) return [];
  const message = `${formatCount(lines.length, 'row')} with no value for ${target} ${lines.length > 1 ? 'are' : 'is'} left out.`;
  return [{ severity: 'warning', message, line: lines[0], column: column + 1 }];
}
