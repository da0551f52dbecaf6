// Matches the columns of a table to the variables of a rule base.
import { getColumnTitles, type DataColumn } from '../data-files/data-table';
import { foldName, suggestName } from '../language/names';
import type { RuleBase, Variable } from '../rule-base';
import { formatList } from '../text/words';

/**
 * The user's explicit choices: column index by variable index. `null` means no column, which makes an input
 * unknown.
 */
export type ColumnChoices = ReadonlyMap<number, number | null>;

/** For an output, `column` is the column of the actual outcome. */
export type ColumnMatch = { column: number | null } | UnmatchedColumn;

export interface UnmatchedColumn {
  column?: undefined;
  /** Why no column matched, as a sentence. */
  reason: string;
  suggestion?: number;
}

const UNIT_SUFFIX = /^(.*\S)\s*(?:\(([^()]*)\)|\[([^[\]]*)\])$/;

/** Returns `name` case-folded, without whitespace, underscores, or hyphens and dots between words. */
export function normalizeColumnName(name: string): string {
  return foldName(name).replace(/[\s_\p{Cf}]|(?<=\p{L})[-.](?=[\p{L}\d])/gu, '');
}

const normalizeUnit = (unit: string): string => normalizeColumnName(unit.replace(/[°º˚]|^deg(rees?)?/gi, ''));

interface Heading {
  name: string;
  normalizedName: string;
  /** For "Heat (°C)", `stem` is "heat" and `unit` is "°C". */
  stem?: string;
  unit?: string;
}

function parseHeading(name: string): Heading {
  const [, stem, parenthesizedUnit, bracketedUnit] = (name.length < 200 && UNIT_SUFFIX.exec(name)) || [];
  return {
    name,
    normalizedName: normalizeColumnName(name),
    stem: stem && normalizeColumnName(stem),
    unit: parenthesizedUnit ?? bracketedUnit,
  };
}

type HeadingMatcher = (heading: Heading, variable: Variable, normalizedName: string) => boolean;

/**
 * Ordered from strictest to loosest. A column is assigned by the first matcher that accepts it for a
 * variable.
 */
const HEADING_MATCHERS: HeadingMatcher[] = [
  (heading, variable) => heading.name === variable.name,
  (heading, _, normalizedName) => heading.normalizedName === normalizedName,
  (heading, { unit }, normalizedName) =>
    unit === undefined
      ? heading.stem === normalizedName
      : (heading.stem === normalizedName && normalizeUnit(heading.unit ?? '') === normalizeUnit(unit)) ||
        heading.normalizedName === normalizedName + normalizeColumnName(unit),
];

/**
 * Returns a predicate that tests whether a column name refers to a variable of `ruleBase`, for
 * `DataOptions.isWanted`.
 */
export function createVariableNamePredicate(ruleBase: RuleBase): (name: string) => boolean {
  const names = new Set(ruleBase.variables.map((variable) => normalizeColumnName(variable.name)));
  return (name) => {
    const { normalizedName, stem } = parseHeading(name);
    return names.has(normalizedName) || (stem !== undefined && names.has(stem));
  };
}

/** Explains why `variable` has no column, and suggests one of `unassignedColumns` if its name is similar. */
function explainUnmatchedVariable(
  variable: Variable,
  headings: readonly Heading[],
  unassignedColumns: readonly number[],
): UnmatchedColumn {
  const normalizedName = normalizeColumnName(variable.name);
  const otherUnitColumn = unassignedColumns.find((column) => headings[column].stem === normalizedName);
  if (otherUnitColumn !== undefined) {
    const reason = `${variable.name} is measured in ${variable.unit}, but its column is headed "${headings[otherUnitColumn].name}".`;
    return { reason, suggestion: otherUnitColumn };
  }
  const candidateNames = unassignedColumns.map(
    (column) => headings[column].stem ?? headings[column].normalizedName,
  );
  const closestName = suggestName(normalizedName, candidateNames);
  const hasSubstringMatch = (candidateName: string): boolean =>
    Math.min(candidateName.length, normalizedName.length) >= 3 &&
    (candidateName.includes(normalizedName) || normalizedName.includes(candidateName));
  const suggestion =
    unassignedColumns[
      closestName === undefined
        ? candidateNames.findIndex(hasSubstringMatch)
        : candidateNames.indexOf(closestName)
    ];
  const reason = `There is no column for ${variable.name}.`;
  if (suggestion === undefined) return { reason };
  return { reason: `${reason} Is it "${headings[suggestion].name}"?`, suggestion };
}

/** Returns one match for each variable of `ruleBase`, by variable index. */
export function matchColumns(
  ruleBase: RuleBase,
  columns: readonly DataColumn[],
  choices: ColumnChoices = new Map(),
): ColumnMatch[] {
  const headings = getColumnTitles(columns).map(parseHeading);
  const matches = new Map<number, ColumnMatch>(
    [...choices].map(([variableIndex, column]) => [variableIndex, { column }]),
  );
  const chosenColumns = new Set(choices.values());
  let unassignedColumns = headings.map((_, column) => column).filter((column) => !chosenColumns.has(column));

  // A column X followed by "X status" holds the conclusions of an earlier run, not actual outcomes.
  const isResultColumn = (column: number): boolean =>
    headings[column + 1]?.normalizedName === `${headings[column].normalizedName}status`;
  for (const matchesHeading of HEADING_MATCHERS) {
    ruleBase.variables.forEach((variable, variableIndex) => {
      if (matches.has(variableIndex)) return;
      const normalizedName = normalizeColumnName(variable.name);
      const matchingColumns = unassignedColumns.filter(
        (column) =>
          matchesHeading(headings[column], variable, normalizedName) &&
          !(variable.role === 'output' && isResultColumn(column)),
      );
      if (matchingColumns.length === 0) return;
      unassignedColumns = unassignedColumns.filter((column) => !matchingColumns.includes(column));
      const columnList = formatList(
        matchingColumns.map((column) => String(column + 1)),
        'and',
        6,
      );
      const reason = `Columns ${columnList} could each be ${variable.name}.`;
      matches.set(
        variableIndex,
        matchingColumns.length === 1
          ? { column: matchingColumns[0] }
          : { reason, suggestion: matchingColumns[0] },
      );
    });
  }
  return ruleBase.variables.map(
    (variable, variableIndex) =>
      matches.get(variableIndex) ?? explainUnmatchedVariable(variable, headings, unassignedColumns),
  );
}
