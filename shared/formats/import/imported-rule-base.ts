// The intermediate representation for import: another tool's rule base as parsed, before conversion to
// Lacuna's stricter model.
import type { Conjunction, Defuzzifier, Disjunction } from '../../fuzzy/operators';
import type { Shape } from '../../fuzzy/shapes';
import { InputError } from '../../problem';
import type { Condition, Formula, Variable } from '../../rule-base';
import { TRUE_CONDITION } from '../conditions';
import { findValueByName, type TermModifier, type NameTable } from '../dialects/operator-names';
import { ConversionNotes } from '../conversion-notes';

/**
 * An operator as the file names it. `value` is undefined if Lacuna lacks it, which is an error only if a rule
 * uses the operator.
 */
export interface ImportedOperator<Value> {
  value: Value | undefined;
  sourceName: string;
  line: number;
}

export interface ImportedTerm {
  name: string;
  /** The name to use in Lacuna, if the file's name would be misleading. */
  displayName?: string;
  line: number;
  /** Throws `InputError` if the term is unsupported, which is fatal only if a rule uses the term. */
  parseDefinition(): Shape | Formula;
}

export interface ImportedVariable {
  name: string;
  role: Variable['role'];
  line: number;
  /** `min` and `max` are infinite if the file declares no range. */
  min: number;
  max: number;
  /** True if the source tool clamps values to the range, as Lacuna does. */
  isClamped?: boolean;
  isDisabled?: boolean;
  unit?: string;
  terms: ImportedTerm[];
  aggregation?: ImportedOperator<Disjunction>;
  defuzzifier?: ImportedOperator<Defuzzifier>;
  /** The value where no rule fires. */
  defaultValue?: number;
  /** True if the source tool repeats its previous output where no rule fires. */
  keepsPreviousValue?: boolean;
}

export interface ImportedRuleOperators {
  and?: ImportedOperator<Conjunction>;
  or?: ImportedOperator<Disjunction>;
  implication?: ImportedOperator<Conjunction>;
}

export interface ImportedConsequent {
  output: number;
  term: number;
  /** Concludes the term's complement, which is MATLAB's meaning of `not`. */
  negated?: boolean;
  /** Applied to the rule's firing strength, outermost first, as in fuzzylite. */
  modifiers?: TermModifier[];
}

export interface ImportedRule {
  name?: string;
  line: number;
  condition: Condition;
  consequents: ImportedConsequent[];
  weight: number;
  operators: ImportedRuleOperators;
}

export interface ImportedRuleBase {
  title?: string;
  variables: ImportedVariable[];
  rules: ImportedRule[];
  /**
   * What a proposition on an output reads: its defuzzified value, or the strength with which earlier rules
   * concluded the term. Undefined if chaining is unsupported.
   */
  chainingMode?: 'value' | 'strength';
  threshold?: number;
  notes: ConversionNotes;
}

export function createImportedRuleBase(chainingMode?: ImportedRuleBase['chainingMode']): ImportedRuleBase {
  return { variables: [], rules: [], chainingMode, notes: new ConversionNotes() };
}

export function createImportedVariable(name: string, role: Variable['role'], line: number): ImportedVariable {
  return { name, role, line, min: -Infinity, max: Infinity, terms: [] };
}

/** Looks up the operator `sourceName` in `names`, and records its `line` for error messages. */
export function resolveOperator<Value extends string>(
  names: NameTable<Value>,
  sourceName: string,
  line: number,
): ImportedOperator<Value> {
  return { value: findValueByName(names, sourceName), sourceName, line };
}

/** Wraps `condition` in `modifiers`, which are ordered outermost first, as in "not very hot". */
export function applyModifiers(condition: Condition, modifiers: readonly TermModifier[]): Condition {
  return modifiers.reduceRight<Condition>((operand, modifier) => {
    if (modifier === 'any') return TRUE_CONDITION;
    return modifier === 'not' ? { kind: 'not', operand } : { kind: 'hedge', hedge: modifier, operand };
  }, condition);
}

/** Returns `text` in double quotes, truncated to 60 characters, for an error message. */
export function quoteImportedText(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 57)}…` : text}"`;
}

const DECIMAL_PATTERN = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** Parses a decimal number, `inf` or `nan`. Returns undefined for any other `text`. */
export function tryParseImportedNumber(text: string): number | undefined {
  if (DECIMAL_PATTERN.test(text)) return Number(text);
  if (/^[+-]?inf(?:inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  return /^[+-]?nan$/i.test(text) ? NaN : undefined;
}

/**
 * Like `tryParseImportedNumber`, but throws `InputError` at `line` and `column` if `text` is not a number.
 */
export function parseImportedNumber(text: string, line: number, column?: number): number {
  const value = tryParseImportedNumber(text);
  if (value !== undefined) return value;
  const hint = /^[+-]?\d+,\d+$/.test(text) ? ' Write decimals with a point.' : '';
  throw new InputError(
    `Expected a number, but found ${text ? quoteImportedText(text) : 'nothing'}.${hint}`,
    line,
    column,
  );
}

/** Returns the non-blank lines of `text`, trimmed, with their 1-based line numbers and indentation widths. */
export function splitNonBlankLines(text: string): { text: string; line: number; indent: number }[] {
  return text
    .split(/\r\n?|\n/)
    .map((content, index) => ({ text: content.trim(), line: index + 1, indent: content.search(/\S/) }))
    .filter((entry) => entry.text);
}
