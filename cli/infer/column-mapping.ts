// Resolves the --map option, and reports inputs that have no column.
import {
  matchColumns,
  type ColumnChoices,
  type ColumnMatch,
  type UnmatchedColumn,
} from '../../shared/batch/column-matching';
import { findNameIndex, formatNameSuggestion } from '../../shared/batch/named-observation';
import { findUnmatchedInputs } from '../../shared/batch/observations';
import { getColumnTitles } from '../../shared/data-files/data-table';
import type { Model } from '../../shared/inference/model';
import { InputError } from '../../shared/problem';
import type { RuleBase } from '../../shared/rule-base';
import { formatList } from '../../shared/text/words';
import { printDiagnostic, ReportedError } from '../messages';
import type { DataFile } from './data-file';

/** Maps an input name to its column specifier from --map: a column name, a 1-based number, or `?`. */
export type ColumnMapping = ReadonlyMap<string, string>;

/** Returns the 0-based column index, or `null` for `?`. Throws an `InputError` if no column matches. */
function resolveColumn(columnSpecifier: string, titles: readonly string[]): number | null {
  if (columnSpecifier === '?') return null;
  const indexByName = findNameIndex(titles, columnSpecifier);
  const columnIndex =
    indexByName < 0 && /^\d+$/.test(columnSpecifier) ? Number(columnSpecifier) - 1 : indexByName;
  if (columnIndex >= 0 && columnIndex < titles.length) return columnIndex;
  throw new InputError(
    `--map names the column "${columnSpecifier}", and there is none. ${formatNameSuggestion(titles, columnSpecifier)}`,
  );
}

function toColumnChoices(
  ruleBase: RuleBase,
  mapping: ColumnMapping,
  titles: readonly string[],
): ColumnChoices {
  const names = ruleBase.variables.map(({ name }) => name);
  const choices = [...mapping].map(
    ([name, columnSpecifier]) =>
      [findNameIndex(names, name), resolveColumn(columnSpecifier, titles)] as const,
  );
  return new Map(choices.filter(([input]) => input >= 0));
}

function formatMappingAdvice(
  inputName: string,
  { suggestion }: UnmatchedColumn,
  titles: readonly string[],
): string {
  const formatMapOption = (column: string | number): string => {
    const pair = `${inputName}=${column}`;
    return `--map ${/^[\p{L}\d_=.-]+$/u.test(pair) ? pair : `"${pair}"`}`;
  };
  if (suggestion === undefined) {
    return `Add one, name it with ${formatMapOption('COLUMN')}, or leave it unknown with ${formatMapOption('?')}.`;
  }
  const title = titles[suggestion];
  // Suggest the column name only if it is unique and has no shell metacharacters.
  const canUseName = /^[\p{L}\d_ .()-]+$/u.test(title) && titles.indexOf(title) === titles.lastIndexOf(title);
  return `To use column ${suggestion + 1} as it is, add ${formatMapOption(canUseName ? title : suggestion + 1)}.`;
}

/**
 * Matches columns to variables. If a required input has no column, prints an error for each such input and
 * throws `ReportedError`.
 */
export function matchColumnsOrReport(model: Model, file: DataFile, mapping: ColumnMapping): ColumnMatch[] {
  const titles = getColumnTitles(file.columns);
  const matches = matchColumns(model.base, file.columns, toColumnChoices(model.base, mapping, titles));
  const unmatched = findUnmatchedInputs(model, matches);
  if (unmatched.length === 0) return matches;

  const line = file.headerLine;
  const quotedTitles = titles.map((title) => `"${title.slice(0, 60)}"`);
  printDiagnostic(file.name, `note: The columns are ${formatList(quotedTitles, 'and', 15)}.`, { line });
  for (const unmatchedInput of unmatched) {
    const advice = formatMappingAdvice(
      model.base.variables[unmatchedInput.input].name,
      unmatchedInput,
      titles,
    );
    printDiagnostic(file.name, `${unmatchedInput.reason} ${advice}`, {
      line,
      column: (unmatchedInput.suggestion ?? 0) + 1,
    });
  }
  throw new ReportedError();
}
