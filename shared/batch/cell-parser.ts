// Parses a cell as the observed value of a variable.
import type { NumberStyle } from '../data-files/data-table';
import { explainAmbiguousNumber, parseCellNumber } from '../data-files/numbers';
import { stripFormulaGuard } from '../data-files/write-csv';
import { readObserved } from '../language/observed';
import type { Observed, Variable } from '../rule-base';
import { normalizeColumnName } from './column-matching';

export type ObservedCellResult = { value: Observed } | { error: string; isAmbiguous?: boolean };

/**
 * Labels and invalid cells repeat, so results are cached. The limit bounds memory when they do not repeat.
 */
const MAX_CACHE_ENTRIES = 2000;
const PERCENT_SIGN = 37;
/**
 * If a variable's `max` is at least this value, 45% could mean 45 instead of 0.45, so percentages are
 * rejected.
 */
const MAX_FRACTION_RANGE = 10;
const RANGE_OPERATOR = /(\.\.|±|\+\/?-)/;

/** Returns the index of the only item that satisfies `predicate`, or `undefined` if none or several do. */
function findUniqueIndex<Item>(
  items: readonly Item[],
  predicate: (item: Item) => boolean,
): number | undefined {
  const firstIndex = items.findIndex(predicate);
  return firstIndex >= 0 && firstIndex === items.findLastIndex(predicate) ? firstIndex : undefined;
}

/**
 * Falls back to numeric and normalised matching, because spreadsheets turn the label 1.0 into 1, and people
 * write high_risk for "high risk".
 */
function parseLabel(variable: Variable, cell: string, style: NumberStyle): ObservedCellResult {
  const result = readObserved(variable, cell);
  if ('value' in result) return result;
  const [normalizedCell, number] = [normalizeColumnName(cell), parseCellNumber(cell, style)];
  const value = findUniqueIndex(
    variable.terms,
    ({ name }) => normalizeColumnName(name) === normalizedCell || Number(name) === number,
  );
  return value === undefined ? result : { value };
}

/**
 * Rewrites the numbers in a cell such as `20,5 .. 25` or `12 mm` in the rule language's notation, then parses
 * the result as an observed value.
 */
function parseQuantity(variable: Variable, cell: string, style: NumberStyle): ObservedCellResult {
  const { unit } = variable;
  const textWithoutUnit = unit && cell.endsWith(unit) ? cell.slice(0, -unit.length) : cell;
  const tokens = textWithoutUnit.split(RANGE_OPERATOR).map((token) => token.trim());
  const error = tokens.map((token) => explainAmbiguousNumber(token, style)).find(Boolean);
  if (error) return { error, isAmbiguous: true };
  const numbers = tokens.map((token) => parseCellNumber(token, style));
  const areOperandsNumeric = numbers.every((number, index) => index % 2 === 1 || !Number.isNaN(number));
  if (!areOperandsNumeric) return readObserved(variable, cell);
  if (textWithoutUnit.includes('%') && (tokens.length > 1 || variable.max >= MAX_FRACTION_RANGE)) {
    return { error: `"${cell}" is a percentage. Write it without %, or give ${variable.name} the unit "%".` };
  }
  return readObserved(
    variable,
    tokens.map((token, index) => (index % 2 === 1 ? token : numbers[index])).join(' '),
  );
}

export class CellParser {
  private readonly cache = new Map<string, ObservedCellResult>();

  constructor(
    private readonly variable: Variable,
    private readonly style: NumberStyle,
  ) {}

  /** Returns a plain number unwrapped, to avoid an allocation in the most common case. */
  parse(cell: string): number | ObservedCellResult {
    const isNumeric = this.variable.scale === 'numeric';
    const number =
      isNumeric && cell.charCodeAt(cell.length - 1) !== PERCENT_SIGN
        ? parseCellNumber(cell, this.style)
        : NaN;
    if (!Number.isNaN(number)) return number;

    let result = this.cache.get(cell);
    if (!result) {
      result = (isNumeric ? parseQuantity : parseLabel)(this.variable, stripFormulaGuard(cell), this.style);
      if (this.cache.size === MAX_CACHE_ENTRIES) this.cache.clear();
      this.cache.set(cell, result);
    }
    return result;
  }
}
