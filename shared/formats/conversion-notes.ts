import type { Problem } from '../problem';

/**
 * Collects the diagnostics of an import or export. `line` refers to the source file, and 0 means no location.
 */
export class ConversionNotes {
  private readonly notesByMessage = new Map<string, Problem>();

  /** Adds a note about a difference that changes no conclusion where a rule fires. */
  addInfo(code: string, message: string, line = 0): void {
    this.addNote({ code, message, line, severity: 'info' });
  }

  /** Adds a note that the user should check. */
  addWarning(code: string, message: string, line = 0): void {
    this.addNote({ code, message, line, severity: 'warning' });
  }

  /**
   * Returns the warnings first, then sorts by line. A repeated message appears once, with the line at which
   * it was first added.
   */
  toSortedArray(): Problem[] {
    const getSeverityRank = (note: Problem): number => (note.severity === 'warning' ? 0 : 1);
    return [...this.notesByMessage.values()].sort(
      (a, b) => getSeverityRank(a) - getSeverityRank(b) || (a.line || Infinity) - (b.line || Infinity),
    );
  }

  private addNote(note: Pick<Problem, 'code' | 'message' | 'line' | 'severity'>): void {
    this.notesByMessage.getOrInsert(note.message, { ...note, start: 0, end: 0, column: 1 });
  }
}
