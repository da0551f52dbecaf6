// Rewrites worksheet XML before the workbook library parses it, converting to text the cells that the library
// would misread.

const ERROR_CELL = /(<(?:\w+:)?c\b[^<>]*\bt=["'])e(?=["'])/g;
const UNCALCULATED_CELL = /<c\b([^<>]*)>(?:<f\b[^<>]*\/>|<f\b[^<>]*>[^<]*<\/f>)(?:<v ?\/>|<v><\/v>)?<\/c>/g;
const STYLED_NUMBER =
  /<c\b([^<>]*\bs="(\d+)"[^<>]*)>(?:<f\b[^<>]*\/>|<f\b[^<>]*>[^<]*<\/f>)?<v>([^<]+)<\/v><\/c>/g;
const BUILT_IN_PERCENT_FORMATS = ['9', '10'];

const createTextCellXml = (attributes: string, text: string): string =>
  `<c${attributes.replace(/\st=["']\w+["']/, '')} t="str"><v>${text}</v></c>`;

/** Rounds to the 15 significant digits that a spreadsheet displays and exports, so that 0.1 + 0.2 is 0.3. */
export const formatSpreadsheetNumber = (value: number): string => String(Number(value.toPrecision(15)));

/**
 * The library reads error cells such as #DIV/0! and uncalculated formulas as empty, which would mean unknown.
 */
export function convertErrorCellsToText(sheetXml: string): string {
  return sheetXml
    .replace(ERROR_CELL, '$1str')
    .replace(UNCALCULATED_CELL, (cell, attributes: string) =>
      /\bt=["']str/.test(attributes) ? cell : createTextCellXml(attributes, '#NOT-CALCULATED'),
    );
}

/**
 * Returns, by style index, whether the style formats numbers as percentages. A quoted % is a literal and does
 * not count.
 */
function findPercentStyles(stylesXml: string): boolean[] {
  const getFormatId = (tag: string): string => /numFmtId="(\d+)"/.exec(tag)?.[1] ?? '0';
  const customFormats = stylesXml.match(/<numFmt\b[^<>]*>/g) ?? [];
  const percentFormatIds = customFormats
    .filter((tag) => tag.replace(/&quot;.*?&quot;|\\./g, '').includes('%'))
    .map(getFormatId);
  const formats = new Set([...BUILT_IN_PERCENT_FORMATS, ...percentFormatIds]);
  const cellStyles = /<cellXfs\b.*?<\/cellXfs>/s.exec(stylesXml)?.[0].match(/<xf\b[^<>]*>/g) ?? [];
  return cellStyles.map((tag) => formats.has(getFormatId(tag)));
}

/** A cell displayed as 45% stores 0.45, which would be the wrong value for an input with the unit %. */
export function convertPercentagesToText(sheetXml: string, stylesXml: string): string {
  const isPercent = findPercentStyles(stylesXml);
  if (!isPercent.includes(true)) return sheetXml;
  return sheetXml.replace(STYLED_NUMBER, (cell, attributes: string, style: string, value: string) =>
    isPercent[Number(style)] && !/\bt="[^n]/.test(attributes)
      ? createTextCellXml(attributes, `${formatSpreadsheetNumber(100 * Number(value))}%`)
      : cell,
  );
}
