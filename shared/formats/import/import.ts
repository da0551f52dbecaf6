import { LIMITS, formatLimitMessage } from '../../language/limits';
import { printRuleBase } from '../../language/print';
import { readRuleBase, type Reading } from '../../language/read';
import { InputError, type Problem } from '../../problem';
import type { DataOptions } from '../../data-files/data-table';
import { collapseToSingleLine } from '../unique-names';
import { convertImportedRuleBase } from './build';
import type { ImportedRuleBase } from './imported-rule-base';
import type { FclDialect } from './fcl-dialect';

export interface ImportOptions extends Pick<DataOptions, 'sheet' | 'decimal'> {
  /** The dialect of an .fcl file. Overrides detection from the file's content. */
  dialect?: FclDialect;
}

export type ImportFormat = 'fis' | 'fll' | 'fcl' | 'fml';

export interface ImportResult {
  /** The rule base in Lacuna's rule language. */
  text: string;
  /** What the import changed or omitted. Line numbers refer to the original file. */
  notes: Problem[];
  /** The result of `readRuleBase(text)`, if the import has already computed it. */
  reading?: Reading;
}

type Parser = (text: string, dialect?: FclDialect) => ImportedRuleBase;

const IMPORT_FORMATS: Record<ImportFormat, { name: string; loadParser(): Promise<Parser> }> = {
  fis: { name: 'a .fis file', loadParser: async () => (await import('./fis')).parseFis },
  fll: { name: 'a fuzzylite file', loadParser: async () => (await import('./fll')).parseFll },
  fcl: { name: 'an FCL file', loadParser: async () => (await import('./fcl')).parseFcl },
  fml: { name: 'an FML file', loadParser: async () => (await import('./fml')).parseFml },
};

/**
 * In characters. Lower than the rule language's limit, since an import holds the source, the
 * `ImportedRuleBase` and the result in memory at once.
 */
const MAX_SOURCE_LENGTHS = { fis: 20_000_000, fcl: 20_000_000, fll: 40_000_000, fml: 40_000_000 };
const MAX_NOTES = 200;

/** Converts `source`, in `format`, to Lacuna's rule language. Throws a located `InputError`. */
export async function importRuleBaseText(
  source: string,
  format: ImportFormat,
  options: ImportOptions,
): Promise<ImportResult> {
  const { name, loadParser } = IMPORT_FORMATS[format];
  if (source.length > MAX_SOURCE_LENGTHS[format])
    throw new InputError(formatLimitMessage(MAX_SOURCE_LENGTHS[format], `characters as ${name}`), 1);
  if (source.includes('\0')) throw new InputError(`This isn't text, so it can't be read as ${name}.`, 1);
  if (!source.trim()) throw new InputError('This file is empty.', 1);

  const imported = (await loadParser())(source, options.dialect);
  const firstExcessRule = imported.rules.at(LIMITS.rules);
  if (firstExcessRule) throw new InputError(formatLimitMessage(LIMITS.rules, 'rules'), firstExcessRule.line);
  const printed = printRuleBase(convertImportedRuleBase(imported));
  const notes = imported.notes.toSortedArray().slice(0, MAX_NOTES);
  // Warnings are written into the text as comments, so that later readers see them.
  const headerComments = [
    `Imported from ${name}.`,
    ...notes.filter((note) => note.severity === 'warning').map((note) => note.message),
  ];
  const text = `${headerComments.map(formatComment).join('')}\n${printed}`;

  // The importers perform all of the language's checks, except for size limits and cycles.
  const parseResult = readRuleBase(text);
  const error = parseResult.problems.find(({ severity }) => severity === 'error');
  if (error) throw new InputError(`This doesn't make a valid rule base. ${error.message}`, 1);
  return { text, notes, reading: parseResult };
}

function formatComment(message: string): string {
  return `# ${collapseToSingleLine(message)}\n`;
}
