import type { Problem } from '../problem';
import type { RuleBase } from '../rule-base';
import { checkStatements } from './check/check';
import type { SymbolReference, SymbolTable } from './check/symbol-table';
import { LIMITS, formatLimitMessage } from './limits';
import { ProblemList } from './problem-list';
import { exceedsTokenLimit } from './syntax/lexer';
import { parseStatements } from './syntax/parse';
import type { Statement } from './syntax/tree';

export interface Reading {
  /** Present only when no problem is an error. */
  base: RuleBase | undefined;
  problems: Problem[];
}

/** A text with its syntax tree and symbol table: the input of the editor services and the edits. */
export interface Analysis {
  text: string;
  statements: Statement[];
  symbols: SymbolTable;
}

/** Returns the error that prevents `text` from being parsed at all: it is binary, or exceeds a size limit. */
function findFatalError(text: string): [code: string, message: string] | undefined {
  if (text.length > LIMITS.characters) return ['limit', formatLimitMessage(LIMITS.characters, 'characters')];
  // A single NUL may be an accident of pasting, so the parser reports it at its offset.
  if (text.indexOf('\0') !== text.lastIndexOf('\0'))
    return ['binary', "This isn't a text file, so it can't be a rule base. Choose a .frb file."];
  if (exceedsTokenLimit(text, LIMITS.tokens))
    return ['limit', formatLimitMessage(LIMITS.tokens, 'words, numbers and signs')];
  return undefined;
}

/**
 * Parses and checks `text`. If `references` is given, every occurrence of a variable or term is appended to
 * it.
 */
export function analyseText(text: string, references?: SymbolReference[]): Analysis {
  const fatalError = findFatalError(text);
  const problems = new ProblemList(fatalError ? '' : text);
  if (fatalError) problems.addError({ start: 0, end: 1 }, ...fatalError);
  const statements = parseStatements(problems);
  return { text, statements, symbols: checkStatements(statements, problems, references) };
}

/** Parses and checks rule text. Errors are returned in `problems` and never thrown. */
export function readRuleBase(text: string): Reading {
  const { ruleBase, problems } = analyseText(text).symbols;
  return { base: problems.hasErrors ? undefined : ruleBase, problems: problems.getSorted() };
}
