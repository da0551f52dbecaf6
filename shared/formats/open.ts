import { decodeText } from '../text/decode-text';
import type { ImportFormat, ImportOptions, ImportResult } from './import/import';

export const RULE_BASE_EXTENSIONS = ['frb', 'fis', 'fll', 'fcl', 'xml', 'fml', 'csv', 'tsv', 'xlsx'];

export interface OpenedRuleBase extends ImportResult {
  /** False if the file was already in Lacuna's rule language. */
  imported: boolean;
}

/** The pattern of each format's first line after any comments. None of them can begin a Lacuna rule base. */
const FORMAT_SIGNATURES: [ImportFormat, RegExp][] = [
  ['fis', /^\[system\]/i],
  ['fll', /^(?:engine|inputvariable|outputvariable)\s*:/i],
  ['fcl', /^(?:function_block\b|\(\*|\/\*)/i],
  ['fml', /^<[?!\w]/],
];

/** Returns the extension of `fileName` in lower case, without the dot, or '' if there is none. */
export function getFileExtension(fileName: string): string {
  return /\.([^./\\]+)$/.exec(fileName)?.[1].toLowerCase() ?? '';
}

/**
 * Detects the format from `text` first and from `extension` second, since these formats are also stored in
 * .txt files.
 */
function detectImportFormat(text: string, extension: string): ImportFormat | undefined {
  const firstLine = /^[ \t]*(?![#%]|\/\/)(\S.*)/m.exec(text.slice(0, 100_000))?.[1] ?? '';
  const extensionFormat = extension === 'xml' ? 'fml' : extension;
  return (FORMAT_SIGNATURES.find(([, signature]) => signature.test(firstLine)) ??
    FORMAT_SIGNATURES.find(([format]) => format === extensionFormat))?.[0];
}

/** Converts a file in any supported format to Lacuna's rule language. Throws a located `InputError`. */
export async function openRuleBase(
  bytes: Uint8Array,
  fileName: string,
  options: ImportOptions = {},
): Promise<OpenedRuleBase> {
  const extension = getFileExtension(fileName);
  if (['csv', 'tsv', 'xlsx', 'xls', 'ods'].includes(extension)) {
    const { importRuleSheet } = await import('./sheet/import-sheet');
    return { ...(await importRuleSheet(bytes, options)), imported: true };
  }
  const text = decodeText(bytes);
  const format = extension === 'frb' ? undefined : detectImportFormat(text, extension);
  if (!format) return { text, imported: false, notes: [] };
  const { importRuleBaseText } = await import('./import/import');
  return { ...(await importRuleBaseText(text, format, options)), imported: true };
}
