// Parses locale-formatted numbers: 1234.5, 1,234.5, 1.234,5, 1 234,5, 1'234.5, −3, 1E-3.
import type { DecimalMark, NumberStyle } from './data-table';

const UNGROUPED_NUMBER = /^[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?$/i;
const AMBIGUOUS_NUMBER = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;
const GROUPED_NUMBER = /^([-+]?[1-9]\d{0,2}([., '])(?:\d{3}\2|\d{2},)*\d{3})(?:(?!\2)([.,])(\d+))?$/;
const PERCENTAGE = /\d\s?%$/;
const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));

/**
 * Fast path without regular expressions, for a plain decimal of up to 15 characters; NaN otherwise. Correctly
 * rounded, because the digits and the divisor are both exact.
 */
function parseShortDecimal(cell: string): number {
  if (cell.length > 15) return NaN;
  const start = cell.charCodeAt(0) === 45 ? 1 : 0;
  let digits = 0;
  let pointIndex = -1;
  for (let index = start; index < cell.length; index++) {
    const digit = cell.charCodeAt(index) - 48;
    if (digit >= 0 && digit <= 9) digits = digits * 10 + digit;
    else if (digit === -2 && pointIndex < 0) pointIndex = index;
    else return NaN;
  }
  if (cell.length - start === (pointIndex < 0 ? 0 : 1)) return NaN;
  const magnitude = pointIndex < 0 ? digits : digits / POWERS_OF_TEN[cell.length - pointIndex - 1];
  return start ? -magnitude : magnitude;
}

function normalizeNumberCharacters(cell: string): string {
  return cell
    .replace(/[−–]/g, '-')
    .replace(/’/g, "'")
    .replace(/[\uFF0B-\uFF19\u00A0\u2009\u202F]/g, (character) => character.normalize('NFKC'));
}

const getDecimalMark = (text: string): DecimalMark => (text.includes(',') ? 'comma' : 'point');

/** Returns NaN if `cell` is not a number, or is ambiguous under `style`. 45% parses to 0.45. */
export function parseCellNumber(cell: string, style: NumberStyle): number {
  const fastPathValue = style.point === 'decimal' ? parseShortDecimal(cell) : NaN;
  if (!Number.isNaN(fastPathValue)) return fastPathValue;

  if (PERCENTAGE.test(cell))
    return Number((parseCellNumber(cell.slice(0, -1).trimEnd(), style) / 100).toPrecision(15));

  const text = normalizeNumberCharacters(cell);
  const markRole = AMBIGUOUS_NUMBER.test(text) ? style[getDecimalMark(text)] : 'decimal';
  if (markRole === 'unclear') return NaN;
  if (markRole === 'decimal' && UNGROUPED_NUMBER.test(text)) {
    const value = Number(text.replace(',', '.'));
    return Number.isFinite(value) ? value : NaN;
  }
  const grouped = text.length < 40 ? GROUPED_NUMBER.exec(text) : null;
  return grouped ? Number(`${grouped[1].replace(/[., ']/g, '')}.${grouped[4] ?? 0}`) : NaN;
}

export function createNumberStyle(decimal: DecimalMark): NumberStyle {
  return decimal === 'point'
    ? { point: 'decimal', comma: 'thousands' }
    : { point: 'thousands', comma: 'decimal' };
}

/** The style when there is no evidence: a decimal point, as in the rule language, with 1,234 ambiguous. */
export const DEFAULT_NUMBER_STYLE: NumberStyle = { point: 'decimal', comma: 'unclear' };
const LENIENT_STYLE: NumberStyle = { point: 'decimal', comma: 'decimal' };

/** Treats the mark in an ambiguous number as decimal. For use before a column's style is known. */
export const parseNumberLeniently = (cell: string): number => parseCellNumber(cell, LENIENT_STYLE);

export function looksLikeNumber(cell: string): boolean {
  return !Number.isNaN(parseNumberLeniently(cell));
}

export const isAmbiguousNumber = (cell: string): boolean =>
  AMBIGUOUS_NUMBER.test(normalizeNumberCharacters(cell));

/** Returns an error message if `cell` is ambiguous under `style`, or else `undefined`. */
export function explainAmbiguousNumber(cell: string, style: NumberStyle): string | undefined {
  const text = normalizeNumberCharacters(cell);
  if (!AMBIGUOUS_NUMBER.test(text) || style[getDecimalMark(text)] !== 'unclear') return undefined;
  const interpretations = `${text.replace(/[.,]/, '')} or ${text.replace(',', '.')}`;
  return `"${cell}" could mean ${interpretations}. Say whether the decimal mark is a point or a comma.`;
}

/** Returns the decimal mark that `cell` unambiguously implies, if any. */
export function detectDecimalMark(cell: string): DecimalMark | undefined {
  if (!/[.,]/.test(cell) || cell.length >= 40 || AMBIGUOUS_NUMBER.test(cell)) return undefined;
  const text = normalizeNumberCharacters(cell);
  if (UNGROUPED_NUMBER.test(text)) return AMBIGUOUS_NUMBER.test(text) ? undefined : getDecimalMark(text);
  const [, , separator, decimal] = GROUPED_NUMBER.exec(text) ?? [];
  if (decimal) return getDecimalMark(decimal);
  return separator === ',' ? 'point' : separator === '.' ? 'comma' : undefined;
}
