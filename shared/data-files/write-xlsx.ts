// A streaming writer of single-sheet workbooks. Existing libraries hold every cell in memory, and compress in
// a kind of worker that the content security policy forbids.
import { strToU8, Zip, ZipDeflate } from 'fflate';
import { InputError } from '../problem';
import { collectBytes, concatBytes } from './bytes';
import type { CellValue } from './write-csv';

const MAX_ROWS = 1_048_576;
const MAX_COLUMNS = 16_384;
const MAX_CELL_LENGTH = 32_767;

const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS_URL = 'http://schemas.openxmlformats.org';
const MAIN_NAMESPACE = `xmlns="${SCHEMAS_URL}/spreadsheetml/2006/main"`;
const RELATIONSHIPS_URL = `${SCHEMAS_URL}/officeDocument/2006/relationships`;

/** Control characters are invalid in XML, so the format encodes them as _x001B_. */
function escapeXml(text: string): string {
  return text
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[^\P{Cc}\t\n]|[\uFFFE\uFFFF]|_(?=x[\da-f]{4}_)/giu, (character) => {
      return `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
    });
}

function createRelationshipsXml(targets: Record<string, string>): string {
  const entries = Object.entries(targets).map(
    ([type, target]) => `<Relationship Id="${type}" Type="${RELATIONSHIPS_URL}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS_URL}/package/2006/relationships">${entries.join('')}</Relationships>`;
}

function createStaticParts(sheetName: string): Record<string, string> {
  const createOverrideXml = (path: string, type: string): string =>
    `<Override PartName="/xl/${path}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
  return {
    '[Content_Types].xml':
      `<Types xmlns="${SCHEMAS_URL}/package/2006/content-types">` +
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
      `${createOverrideXml('workbook', 'sheet.main')}${createOverrideXml('worksheets/sheet1', 'worksheet')}${createOverrideXml('styles', 'styles')}</Types>`,
    '_rels/.rels': createRelationshipsXml({ officeDocument: 'xl/workbook.xml' }),
    'xl/_rels/workbook.xml.rels': createRelationshipsXml({
      worksheet: 'worksheets/sheet1.xml',
      styles: 'styles.xml',
    }),
    'xl/workbook.xml':
      `<workbook ${MAIN_NAMESPACE} xmlns:r="${RELATIONSHIPS_URL}"><sheets>` +
      `<sheet name="${escapeXml(sheetName)}" sheetId="1" r:id="worksheet"/></sheets></workbook>`,
    'xl/styles.xml':
      `<styleSheet ${MAIN_NAMESPACE}><fonts><font><sz val="11"/><name val="Calibri"/></font>` +
      '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>' +
      '<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>' +
      '<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs>' +
      '<cellXfs><xf fontId="0"/><xf fontId="1" applyFont="1"/></cellXfs>' +
      '<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
  };
}

function createSheetPreamble(header: readonly string[]): string {
  const widths = header.map(
    (name, columnIndex) =>
      `<col min="${columnIndex + 1}" max="${columnIndex + 1}" width="${Math.min(50, Math.max(14, name.length + 3))}" customWidth="1"/>`,
  );
  const frozenHeader = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
  const views = `<sheetViews><sheetView workbookViewId="0">${frozenHeader}</sheetView></sheetViews>`;
  return `${XML_DECLARATION}<worksheet ${MAIN_NAMESPACE}>${views}<cols>${widths.join('')}</cols><sheetData>`;
}

function toColumnLetters(index: number): string {
  return (
    (index >= 26 ? toColumnLetters(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26))
  );
}

/** Text is stored as inline strings, so it is never evaluated as a formula. `rowNumber` is 1-based. */
function createRowXml(cells: readonly CellValue[], rowNumber: number): string {
  const style = rowNumber === 1 ? ' s="1"' : '';
  const cellElements = cells.map((cell, columnIndex) => {
    if (cell === null || cell === '') return '';
    const openingTag = `<c r="${toColumnLetters(columnIndex)}${rowNumber}"${style}`;
    if (Number.isFinite(cell)) return `${openingTag}><v>${cell}</v></c>`;
    const text = escapeXml(String(cell).slice(0, MAX_CELL_LENGTH));
    return `${openingTag} t="inlineStr"><is><t xml:space="preserve">${text}</t></is></c>`;
  });
  return `<row r="${rowNumber}">${cellElements.join('')}</row>`;
}

type Rows = readonly (readonly CellValue[])[];

export async function* generateXlsxChunks(
  sheetName: string,
  header: readonly string[],
  batches: AsyncIterable<Rows> | Iterable<Rows>,
): AsyncGenerator<Uint8Array> {
  if (header.length > MAX_COLUMNS)
    throw new InputError('A worksheet holds 16,384 columns. Save this as CSV.');
  const pendingChunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    pendingChunks.push(chunk);
  });
  const addFile = (name: string): ZipDeflate => {
    const file = new ZipDeflate(name, { level: 2 });
    zip.add(file);
    return file;
  };
  for (const [name, xml] of Object.entries(createStaticParts(sheetName)))
    addFile(name).push(strToU8(XML_DECLARATION + xml), true);

  const sheet = addFile('xl/worksheets/sheet1.xml');
  sheet.push(strToU8(createSheetPreamble(header) + createRowXml(header, 1)));
  let rowNumber = 1;
  for await (const rows of batches) {
    if (rowNumber + rows.length > MAX_ROWS)
      throw new InputError('A worksheet holds 1,048,576 rows. Save this as CSV.');
    if (rows.length > 0) sheet.push(strToU8(rows.map((cells) => createRowXml(cells, ++rowNumber)).join('')));
    yield concatBytes(pendingChunks.splice(0));
  }
  sheet.push(strToU8('</sheetData></worksheet>'), true);
  zip.end();
  yield concatBytes(pendingChunks);
}

export async function createXlsxBytes(
  sheetName: string,
  header: readonly string[],
  rows: Rows,
): Promise<Uint8Array> {
  return collectBytes(generateXlsxChunks(sheetName, header, [rows]));
}
