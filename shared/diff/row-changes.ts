import { formatCount, groupDigits } from '../text/words';
import type { OutcomeChange } from './model-pair';

/**
 * Counts the rows of a data file whose conclusion changes, and lists the changes of the first `maxListedRows`
 * of them.
 */
export class RowChanges {
  total = 0;
  changed = 0;
  readonly listed: (OutcomeChange & { row: number; line: number })[] = [];
  readonly #maxListedRows: number;

  constructor(maxListedRows: number) {
    this.#maxListedRows = maxListedRows;
  }

  add(line: number, changes: readonly OutcomeChange[]): void {
    this.total++;
    if (changes.length === 0 || ++this.changed > this.#maxListedRows) return;
    this.listed.push(...changes.map((change) => ({ row: this.total, line, ...change })));
  }
}

export function describeRowChanges({ total, changed, listed }: Omit<RowChanges, 'add'>): string {
  const listedCount = new Set(listed.map(({ row }) => row)).size;
  const truncationText = listedCount < changed ? ` The first ${listedCount} are listed.` : '';
  return `The conclusion changes in ${groupDigits(changed)} of ${formatCount(total, 'row')}.${truncationText}`;
}
