// Writes CSV directly into bytes, because building millions of lines as strings takes longer than running
// inference on them.
import { formatCsvCell, type CellValue } from './write-csv';

const [NO_ESCAPING, NEEDS_QUOTES, NEEDS_SLOW_PATH] = [0, 1, 2];
const [LINE_FEED, QUOTE, MINUS, POINT, ZERO] = [...'\n"-.0'].map((character) => character.charCodeAt(0));
const DECIMALS = 9;
const SCALE = 10 ** DECIMALS;
const MAX_NUMBER_LENGTH = 32;
/** For longer text, `TextEncoder.encodeInto` is faster than a loop over the characters. */
const MAX_SHORT_TEXT_LENGTH = 40;

const encoder = new TextEncoder();

/**
 * A growable buffer that produces the same bytes as `formatCsvLine`. Long cells, and cells that need more
 * than quoting, are delegated to `formatCsvCell`.
 */
export class CsvBuffer {
  private bytes = new Uint8Array(2 ** 16);
  private length = 0;
  private readonly separator: number;
  /** The escaping that each ASCII character requires, inside a cell and as its first character. */
  private readonly innerEscapeFlags: Uint8Array;
  private readonly leadingEscapeFlags: Uint8Array;

  constructor(private readonly delimiter: string) {
    const getEscapeFlag = (cell: string): number => {
      const formatted = formatCsvCell(cell, delimiter);
      return formatted === cell ? NO_ESCAPING : formatted === `"${cell}"` ? NEEDS_QUOTES : NEEDS_SLOW_PATH;
    };
    this.separator = delimiter.charCodeAt(0);
    this.innerEscapeFlags = new Uint8Array(128).map((_, code) =>
      getEscapeFlag(`x${String.fromCharCode(code)}`),
    );
    this.leadingEscapeFlags = new Uint8Array(128).map((_, code) =>
      getEscapeFlag(`${String.fromCharCode(code)}x`),
    );
  }

  addCell(cell: CellValue): void {
    if (typeof cell === 'string') this.addText(cell);
    else if (cell === null) this.reserve(0);
    else this.addNumber(cell);
    this.bytes[this.length++] = this.separator;
  }

  /** Replaces the trailing separator with a line feed. Call this after a row's last cell. */
  endRow(): void {
    this.bytes[this.length - 1] = LINE_FEED;
  }

  /** Returns a copy of the buffered bytes, and empties the buffer. */
  flush(): Uint8Array {
    const contents = this.bytes.slice(0, this.length);
    this.length = 0;
    return contents;
  }

  /** Ensures capacity for `byteCount` more bytes, plus two quotes and a separator. */
  private reserve(byteCount: number): void {
    if (this.length + byteCount + 3 <= this.bytes.length) return;
    const grownBytes = new Uint8Array(2 * (this.length + byteCount + 3));
    grownBytes.set(this.bytes);
    this.bytes = grownBytes;
  }

  private addText(text: string): void {
    const textLength = text.length;
    if (textLength > MAX_SHORT_TEXT_LENGTH) return this.addFormatted(formatCsvCell(text, this.delimiter));
    this.reserve(textLength);
    if (textLength === 0) return;
    const { bytes, innerEscapeFlags, length: start } = this;
    let escapeFlags = this.leadingEscapeFlags[text.charCodeAt(0) & 127];
    for (let index = 0; index < textLength; index++) {
      const code = text.charCodeAt(index);
      escapeFlags |= code < 128 ? innerEscapeFlags[code] : NEEDS_SLOW_PATH;
      bytes[start + index] = code;
    }
    if (escapeFlags >= NEEDS_SLOW_PATH) return this.addFormatted(formatCsvCell(text, this.delimiter));
    this.length += textLength;
    if (escapeFlags === NO_ESCAPING) return;
    for (let offset = start + textLength; offset > start; offset--) bytes[offset] = bytes[offset - 1];
    bytes[start] = bytes[start + textLength + 1] = QUOTE;
    this.length += 2;
  }

  private addFormatted(formatted: string): void {
    this.reserve(3 * formatted.length);
    this.length += encoder.encodeInto(formatted, this.bytes.subarray(this.length)).written;
  }

  private addNumber(value: number): void {
    const magnitude = Math.abs(value);
    const scaled = Math.round(magnitude * SCALE);
    if (!(magnitude >= 1e-6 && magnitude < 1e6) || scaled / SCALE !== magnitude)
      return this.addFormatted(String(value));
    this.reserve(MAX_NUMBER_LENGTH);
    if (value < 0) this.bytes[this.length++] = MINUS;
    const integerPart = magnitude | 0;
    let digitCount = 1;
    for (let limit = 10; integerPart >= limit; limit *= 10) digitCount++;
    this.addDigits(integerPart, digitCount);
    if (integerPart === magnitude) return;
    this.bytes[this.length++] = POINT;
    this.addDigits((scaled - integerPart * SCALE) | 0, DECIMALS);
    while (this.bytes[this.length - 1] === ZERO) this.length--;
  }

  private addDigits(integer: number, digitCount: number): void {
    const { bytes, length } = this;
    for (
      let offset = length + digitCount - 1, rest = integer;
      offset >= length;
      offset--, rest = (rest / 10) | 0
    ) {
      bytes[offset] = ZERO + (rest % 10);
    }
    this.length += digitCount;
  }
}
