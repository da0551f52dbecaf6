// Splits delimited text into rows of cells. Papa Parse does the splitting; this module tracks line numbers,
// and prevents an unclosed quote from consuming the rest of the file.
import Papa from 'papaparse';
import type { DataRow } from './data-table';

export interface CsvDialect {
  /** A space matches any run of spaces. */
  delimiter: string;
  quote: string;
  escape: string;
}

const MAX_LINES_PER_CELL = 200;
const UNCLOSED_QUOTE_MESSAGE = 'A quotation mark is opened and never closed. Close it or remove it.';

export class RecordSplitter {
  private readonly parser: Papa.Parser;
  private readonly spaceBeforeQuote: RegExp;
  /** Complete lines whose last quoted cell may continue in the next call to `split`. */
  private pendingText = '';

  constructor(
    private readonly dialect: CsvDialect,
    private nextLine = 1,
  ) {
    const { delimiter, quote, escape } = dialect;
    this.parser = new Papa.Parser({ delimiter, quoteChar: quote, escapeChar: escape, newline: '\n' });
    this.spaceBeforeQuote = new RegExp(`(^|[${delimiter}]) +${quote}(?!${quote})`, 'g');
  }

  /**
   * `lines` must be complete lines, each ending in a line feed. `isFinal` marks the end of the input. Cells
   * are returned untrimmed.
   */
  split(lines: string, isFinal: boolean): DataRow[] {
    let text = this.pendingText + lines;
    this.pendingText = '';
    if (text === '') return [];
    text = text.slice(0, -1);
    if (this.dialect.delimiter === ' ') text = text.replace(/[ \t]+/g, ' ').replace(/^ | $/gm, '');

    const hasQuotes = text.includes(this.dialect.quote);
    if (hasQuotes || text === '') return this.splitWithQuotes(text, isFinal);
    return this.assignLineNumbers(this.parse(text).data);
  }

  private parse(text: string): Papa.ParseResult<string[]> {
    return this.parser.parse(text, 0, false);
  }

  private assignLineNumbers(rows: string[][]): DataRow[] {
    return rows.map((cells) => ({ cells, line: this.nextLine++ }));
  }

  private splitWithQuotes(text: string, isFinal: boolean): DataRow[] {
    const lines = text.split('\n');
    if (text.search(this.spaceBeforeQuote) < 0 && !text.includes(`\n ${this.dialect.quote}`)) {
      const { data, errors } = this.parse(text);
      if (errors.length === 0 && data.length === lines.length) return this.assignLineNumbers(data);
    }
    const rows: DataRow[] = [];
    for (let lineIndex = 0; lineIndex < lines.length;) {
      const record = this.readRecord(lines, lineIndex);
      if (record.isQuoteOpen && !isFinal && lines.length - lineIndex < MAX_LINES_PER_CELL) {
        this.pendingText = `${lines.slice(lineIndex).join('\n')}\n`;
        break;
      }
      const row: DataRow = { cells: record.cells, line: this.nextLine };
      if (record.hasUnclosedQuote) row.fault = UNCLOSED_QUOTE_MESSAGE;
      rows.push(row);
      lineIndex += record.lineCount;
      this.nextLine += record.lineCount;
    }
    return rows;
  }

  /**
   * Parses the record that starts at `lines[firstIndex]`. If its quoting is invalid, splits that one line at
   * each delimiter.
   */
  private readRecord(lines: readonly string[], firstIndex: number): SplitRecord {
    const { delimiter, quote } = this.dialect;
    const end = Math.min(lines.length, firstIndex + MAX_LINES_PER_CELL);
    let isQuoteOpen = true;
    for (let lastIndex = firstIndex; lastIndex < end && isQuoteOpen; lastIndex++) {
      if (lastIndex > firstIndex && !lines[lastIndex].includes(quote)) continue;
      const { data, errors } = this.parseRecord(lines.slice(firstIndex, lastIndex + 1).join('\n'));
      if (errors.length === 0 && data.length <= 1)
        return { cells: data[0] ?? [''], lineCount: lastIndex - firstIndex + 1 };
      isQuoteOpen = errors.length > 0 && errors.every((error) => error.code === 'MissingQuotes');
    }
    // Balanced quotes, as in `"Big" field`, are literal text.
    const hasUnclosedQuote = isQuoteOpen || lines[firstIndex].split(quote).length % 2 === 0;
    return { cells: lines[firstIndex].split(delimiter), lineCount: 1, isQuoteOpen, hasUnclosedQuote };
  }

  private parseRecord(text: string): Papa.ParseResult<string[]> {
    const { quote } = this.dialect;
    const result = this.parse(text.replace(/(?<! ) +$/, ''));
    const hasSpaceBeforeQuote = result.data[0]?.some(
      (cell) => cell[0] === ' ' && cell.trimStart()[0] === quote,
    );
    return hasSpaceBeforeQuote
      ? this.parse(text.trimEnd().replace(this.spaceBeforeQuote, `$1${quote}`))
      : result;
  }
}

interface SplitRecord {
  cells: string[];
  lineCount: number;
  /** True if a quote was still open at the last line examined. */
  isQuoteOpen?: boolean;
  hasUnclosedQuote?: boolean;
}
