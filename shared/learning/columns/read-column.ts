import { normalizeColumnName } from '../../batch/column-matching';
import { isMissing, type DataTable } from '../../data-files/data-table';
import { explainAmbiguousNumber, parseCellNumber } from '../../data-files/numbers';
import { NameIndex } from '../../language/names';
import { InputError } from '../../problem';
import { formatCount, groupDigits, formatList } from '../../text/words';
import type { DatasetColumn } from '../learner';
import type { TrainingDataNote } from '../notes';
import { MAX_LABELS, type ColumnPlan } from './plan';

/** Outside these magnitudes, squared values would overflow or underflow. */
const MAX_MAGNITUDE = 1e100;
const MIN_MAGNITUDE = 1e-50;

/**
 * Reads the column at `index`, with one value per row of `table`, and appends warnings to `notes`. A
 * malformed row gives NaN.
 */
export function readColumn(
  table: DataTable,
  index: number,
  plan: ColumnPlan,
  notes: TrainingDataNote[],
): DatasetColumn {
  if (plan.type === 'numbers') {
    return { name: plan.name, scale: 'numeric', labels: [], values: readNumbers(table, index, plan, notes) };
  }
  const order = plan.type === 'ordered' ? plan.order : undefined;
  const labels = order ? deduplicateLabels(order) : collectLabels(table, index, plan.name);
  notes.push(...createSimilarLabelNotes(labels, plan.name, table.headerLine, index));
  const labelIndices = new NameIndex(labels.map((name) => ({ name })));
  const values = Float64Array.from(table.rows, ({ cells, fault, line }) => {
    const label = fault ? NaN : labelIndices.find(normaliseLabel(table, index, cells[index]));
    if (label !== undefined || isMissing(cells[index])) return label ?? NaN;
    const message = `"${cells[index]}" has no place in the order of ${plan.name}: ${formatList(labels, 'and', 12)}. Add it.`;
    throw new InputError(message, line, index + 1);
  });
  return { name: plan.name, scale: plan.type === 'ordered' ? 'ordered' : 'nominal', labels, values };
}

/**
 * Warns of the first pair of labels that differ only in case or punctuation, such as "Fresh." and "Fresh".
 * They are not merged, because only the user knows whether one is a typo.
 */
function createSimilarLabelNotes(
  labels: readonly string[],
  name: string,
  line: number,
  index: number,
): TrainingDataNote[] {
  const keys = labels.map((label) => normalizeColumnName(label.replace(/[.,;]$/, '')));
  const duplicateIndex = keys.findIndex((key, keyIndex) => keys.indexOf(key) < keyIndex);
  if (duplicateIndex < 0) return [];
  const pair = `"${labels[keys.indexOf(keys[duplicateIndex])]}" and "${labels[duplicateIndex]}"`;
  const message = `${name} holds both ${pair}, which are kept apart. If they mean the same, spell them alike.`;
  return [{ severity: 'warning', message, line, column: index + 1 }];
}

function deduplicateLabels(labels: readonly string[]): string[] {
  const seen = new NameIndex();
  return labels.map((label) => label.trim()).filter((label, index) => label !== '' && seen.add(label, index));
}

function readNumbers(
  table: DataTable,
  index: number,
  { name }: ColumnPlan,
  notes: TrainingDataNote[],
): Float64Array {
  const style = table.columns[index].numbers;
  const invalidCells: { cell: string; line: number }[] = [];
  const values = Float64Array.from(table.rows, ({ cells, fault, line }) => {
    const cell = cells[index];
    const value = fault ? NaN : parseCellNumber(cell, style);
    if (Math.abs(value) <= MAX_MAGNITUDE) return Math.abs(value) < MIN_MAGNITUDE ? 0 : value;
    if (fault || isMissing(cell)) return NaN;
    const ambiguity = explainAmbiguousNumber(cell, style);
    if (ambiguity) throw new InputError(`${name}: ${ambiguity}`, line, index + 1);
    invalidCells.push({ cell, line });
    return NaN;
  });
  if (invalidCells.length > 0) {
    const [{ cell, line }] = invalidCells;
    const remainderText =
      invalidCells.length > 1
        ? ` So ${invalidCells.length > 2 ? 'are' : 'is'} ${formatCount(invalidCells.length - 1, 'more cell')}.`
        : '';
    const message = `${name}: "${cell.slice(0, 40)}" is not a usable number, so it is taken as unknown.${remainderText}`;
    notes.push({ severity: 'warning', message, line, column: index + 1 });
  }
  return values;
}

/**
 * Returns the label for `cell`: "1.0" becomes "1", and whitespace is collapsed, because a name can't span
 * lines. Declared labels are unchanged.
 */
function normaliseLabel(table: DataTable, index: number, cell: string): string {
  if (table.columns[index].labels) return cell;
  return /^\d+[.,]0{1,2}$/.test(cell) ? cell.replace(/[.,].*/, '') : cell.replace(/\s+/g, ' ').normalize();
}

/**
 * Returns the labels that occur in the column at `index`, in declared order or else in natural sort order (2
 * before 10).
 */
export function collectLabels(table: DataTable, index: number, name: string): string[] {
  const declaredLabels = table.columns[index].labels ?? [];
  const seen = new NameIndex();
  const labels: string[] = [];
  for (const { cells, fault, line } of table.rows) {
    if (fault || (isMissing(cells[index]) && !declaredLabels.includes(cells[index]))) continue;
    const label = normaliseLabel(table, index, cells[index]);
    if (seen.find(label) !== undefined) continue;
    seen.add(label, labels.length);
    if (labels.push(label) <= MAX_LABELS) continue;
    const message = `${name} holds over ${groupDigits(MAX_LABELS)} different labels. Read it as numbers, or leave it out.`;
    throw new InputError(message, line, index + 1);
  }
  const collator = new Intl.Collator('en', { numeric: true });
  return labels.sort(
    (a, b) =>
      declaredLabels.indexOf(a) - declaredLabels.indexOf(b) ||
      Number(a) - Number(b) ||
      collator.compare(a, b),
  );
}
