// Opens each format as rows of trimmed cells, before header detection.
import { InputError } from '../problem';
import { formatList } from '../text/words';
import { normalizeArffRows, DATA_DIRECTIVE, isArff, parseArffHeader, type ArffHeader } from './arff';
import { collectBytes, concatBytes, type ByteChunks } from './bytes';
import type { DataOptions, DataRow, TableHead } from './data-table';
import { createCsvDialect, detectDelimiter } from './delimiter';
import type { DecimalPointPrior } from './number-styles';
import { RecordSplitter } from './record-splitter';
import { trimAndDropEmptyRows } from './row-normalizer';
import { decodeCompleteLines } from './text-chunks';

export interface RowSource extends Pick<TableHead, 'notes' | 'sheet' | 'sheets'> {
  batches: AsyncGenerator<DataRow[]>;
  delimiter: string;
  pointPrior: DecimalPointPrior;
  /** Present if the format declares its columns separately from its rows (KEEL and ARFF). */
  declaredHeader?: ArffHeader;
}

const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*\n/i;
const SAMPLE_LINES = 100;

/**
 * Collects `items` up to and including the first for which `isEnough` is true, and leaves the generator open.
 */
export async function takeUntil<Item>(
  items: AsyncGenerator<Item>,
  isEnough: (item: Item) => boolean,
): Promise<Item[]> {
  const taken: Item[] = [];
  for (let next = await items.next(); !next.done; next = await items.next()) {
    taken.push(next.value);
    if (isEnough(next.value)) break;
  }
  return taken;
}

async function* chainIterables<Item>(
  ...iterables: (Iterable<Item> | AsyncIterable<Item>)[]
): AsyncGenerator<Item> {
  for (const iterable of iterables) yield* iterable;
}

async function* splitTextChunks(
  texts: AsyncIterable<string>,
  splitter: RecordSplitter,
  preprocessText: (text: string) => string = (text) => text,
): AsyncGenerator<DataRow[]> {
  for await (const text of texts) yield trimAndDropEmptyRows(splitter.split(preprocessText(text), false));
  yield trimAndDropEmptyRows(splitter.split('', true));
}

async function openArffSource(initialText: string, texts: AsyncGenerator<string>): Promise<RowSource> {
  const remainingHeader = DATA_DIRECTIVE.test(initialText)
    ? []
    : await takeUntil(texts, (text) => DATA_DIRECTIVE.test(text));
  const header = parseArffHeader(initialText + remainingHeader.join(''));
  const splitter = new RecordSplitter(header.dialect, header.dataLine + 1);
  const batches = splitTextChunks(chainIterables([header.data], texts), splitter, (text) =>
    normalizeArffRows(text, header),
  );
  return { batches, delimiter: ',', pointPrior: 'certain', declaredHeader: header, notes: [] };
}

/** Throws an `InputError` if over about 5% of the first 4,000 characters are control characters. */
function assertIsText(initialText: string): void {
  const prefix = initialText.slice(0, 4000);
  if ((prefix.match(/[^\P{Cc}\t\n]/gu)?.length ?? 0) > 2 + prefix.length / 20) {
    throw new InputError('This is not a table that can be read. Save it as .xlsx, or as CSV in UTF-8.', 1);
  }
}

async function openTextSource(chunks: ByteChunks): Promise<RowSource> {
  const texts = decodeCompleteLines(chunks);
  let lineCount = 0;
  const isEnough = (text: string): boolean =>
    (lineCount += text.match(/^(?!%).*\n/gm)?.length ?? 0) >= SAMPLE_LINES;
  const initialText = (await takeUntil(texts, isEnough)).join('');
  assertIsText(initialText);
  if (isArff(initialText)) return openArffSource(initialText, texts);

  const declaredDelimiter = SEPARATOR_LINE.exec(initialText)?.[1].match(/[^\\\]^"]/)?.[0];
  const text = declaredDelimiter ? initialText.replace(SEPARATOR_LINE, '\n') : initialText;
  const delimiter = declaredDelimiter ?? detectDelimiter(text);
  // In a single column, only its quotes distinguish an empty cell from an empty line.
  const preprocessText = delimiter ? undefined : (lines: string) => lines.replace(/^""$/gm, '?');
  const batches = splitTextChunks(
    chainIterables([text], texts),
    new RecordSplitter(createCsvDialect(delimiter ?? '\t')),
    preprocessText,
  );
  const pointPrior = delimiter === ',' ? 'likely' : delimiter === ';' ? 'doubtful' : 'default';
  return { batches, delimiter: delimiter ?? '\t', pointPrior, notes: [] };
}

async function openWorkbookSource(chunks: ByteChunks, options: DataOptions): Promise<RowSource> {
  const { selectSheet, readWorkbook } = await import('./workbook');
  const worksheets = await readWorkbook(await collectBytes(chunks), options.decimal);
  if (worksheets.length === 0) throw new InputError('Every sheet of this workbook is empty.');
  const { name, rows } = selectSheet(worksheets, options);
  const sheets = worksheets.map((sheet) => sheet.name);
  const otherSheetNames = sheets.filter((other) => other !== name).map((other) => `"${other}"`);
  const message = `The sheet "${name}" is read, and not ${formatList(otherSheetNames, 'or', 5)}.`;
  const notes = otherSheetNames.length > 0 && options.sheet === undefined ? [{ message }] : [];
  return {
    batches: chainIterables([rows]),
    delimiter: ' ',
    pointPrior: 'certain',
    notes,
    sheet: name,
    sheets,
  };
}

/**
 * Detects the format from the content, because standard input has no file name and exports often have the
 * wrong extension.
 */
export async function openRowSource(source: ByteChunks, options: DataOptions): Promise<RowSource> {
  const remainingChunks = chainIterables(source);
  let byteCount = 0;
  const initialBytes = concatBytes(
    await takeUntil(remainingChunks, (chunk) => (byteCount += chunk.length) >= 4),
  );
  const chunks = chainIterables([initialBytes], remainingChunks);
  const signature = String.fromCharCode(...initialBytes.subarray(0, 4));
  if (signature === '\xD0\xCF\x11\xE0') {
    throw new InputError(
      'This is an old .xls workbook, or one with a password. Save it as .xlsx or CSV, with none.',
    );
  }
  return signature === 'PK\x03\x04' ? openWorkbookSource(chunks, options) : openTextSource(chunks);
}
