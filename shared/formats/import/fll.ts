// Parses the fuzzylite language (FLL), release 4 and later.
import { InputError } from '../../problem';
import { FLL_OPERATORS, findValueByName } from '../dialects/operator-names';
import {
  createImportedVariable,
  createImportedRuleBase,
  splitNonBlankLines,
  quoteImportedText,
  parseImportedNumber,
  resolveOperator,
  type ImportedRuleBase,
  type ImportedRuleOperators,
  type ImportedTerm,
  type ImportedVariable,
} from './imported-rule-base';
import { parseLinearFormula } from './linear-formula';
import { NameResolver } from './name-resolver';
import { importFuzzyliteTerm } from './term-definitions';
import { parseRuleTokens } from './rule-parser';
import { CODE_PATTERNS, FLL_RULE_PATTERNS, tokeniseImportSource } from './tokens';

interface Entry {
  key: string;
  value: string;
  line: number;
  /** The 1-based column at which `value` begins. */
  column: number;
}

interface Block extends Entry {
  entries: Entry[];
}

const BLOCK_KEYS = new Set(['engine', 'inputvariable', 'outputvariable', 'ruleblock']);
const { conjunctions, disjunctions, defuzzifiers } = FLL_OPERATORS;

export function parseFll(text: string): ImportedRuleBase {
  const imported = createImportedRuleBase('strength');
  const resolver = new NameResolver(imported.variables);
  const blocks = parseBlocks(text);
  const [engine, secondEngine] = blocks.filter((block) => block.key === 'engine');
  if (secondEngine)
    throw new InputError('This file holds a second engine. Give each a file of its own.', secondEngine.line);
  engine?.entries.forEach(throwUnknownKey);
  imported.title = engine?.value;
  for (const block of blocks) {
    if (block.key.endsWith('variable')) imported.variables.push(parseVariable(block, resolver));
  }
  for (const block of blocks) if (block.key === 'ruleblock') parseRuleBlock(block, imported, resolver);
  return imported;
}

function parseBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  for (const { text: content, line, indent } of splitNonBlankLines(text.replace(/#.*/g, ''))) {
    const [, name, value = ''] = /^([\w-]+)\s*:\s*(.*)$/.exec(content) ?? [];
    const key = name?.toLowerCase();
    const entry = { key, value, line, column: indent + content.length - value.length + 1 };
    const currentBlock = blocks.at(-1);
    if (BLOCK_KEYS.has(key)) blocks.push({ ...entry, entries: [] });
    else if (!key || !currentBlock) {
      const example = currentBlock ? 'range: 0 10' : 'Engine: name';
      throw new InputError(
        `Expected a line such as "${example}", but found ${quoteImportedText(content)}.`,
        line,
      );
    } else if (key !== 'description') currentBlock.entries.push(entry);
  }
  return blocks;
}

function throwUnknownKey({ key, line }: Entry): never {
  throw new InputError(`${quoteImportedText(key)} has no meaning in this part of an .fll file.`, line);
}

function parseBoolean({ value, line }: Entry): boolean {
  if (/^(?:true|false)$/i.test(value)) return value.toLowerCase() === 'true';
  throw new InputError(`Expected true or false, but found ${quoteImportedText(value)}.`, line);
}

function parseVariable(block: Block, resolver: NameResolver): ImportedVariable {
  const variable = createImportedVariable(
    block.value,
    block.key === 'inputvariable' ? 'input' : 'output',
    block.line,
  );
  for (const entry of block.entries) {
    const { key, value, line } = entry;
    const words = value.split(/\s+/);
    if (key === 'term') variable.terms.push(parseTerm(words, line, resolver));
    else if (key === 'range') {
      if (words.length !== 2) throw new InputError('A range needs two numbers, as in "range: 0 10".', line);
      [variable.min, variable.max] = words.map((word) => parseImportedNumber(word, line));
    } else if (key === 'enabled') variable.isDisabled = !parseBoolean(entry);
    else if (key === 'lock-range') variable.isClamped = parseBoolean(entry);
    else if (key === 'lock-previous' || key === 'lock-valid')
      variable.keepsPreviousValue = parseBoolean(entry);
    else if (key === 'default') variable.defaultValue = parseImportedNumber(value, line);
    else if (key === 'aggregation' || key === 'accumulation')
      variable.aggregation = resolveOperator(disjunctions, value, line);
    else if (key === 'defuzzifier') variable.defuzzifier = resolveOperator(defuzzifiers, words[0], line);
    else throwUnknownKey(entry);
  }
  return variable;
}

function parseTerm(
  [name, kind, ...parameters]: string[],
  line: number,
  resolver: NameResolver,
): ImportedTerm {
  if (!kind) throw new InputError('Expected a term such as "term: low Triangle 0 1 2".', line);
  const parseDefinition = (): ReturnType<ImportedTerm['parseDefinition']> => {
    if (/^function$/i.test(kind))
      return parseLinearFormula(
        tokeniseImportSource(parameters.join(' '), CODE_PATTERNS, line),
        line,
        resolver,
      );
    const numbers = parameters.map((word) => parseImportedNumber(word, line));
    return importFuzzyliteTerm(kind, numbers, resolver.variables);
  };
  return { name, line, parseDefinition };
}

function parseRuleBlock(block: Block, imported: ImportedRuleBase, resolver: NameResolver): void {
  if (block.entries.some((entry) => entry.key === 'enabled' && !parseBoolean(entry))) {
    imported.notes.addInfo(
      'disabled',
      `The rule block on line ${block.line} is switched off, so it is left out.`,
      block.line,
    );
    return;
  }
  const operators: ImportedRuleOperators = {};
  let threshold = 0;
  for (const entry of block.entries) {
    const { key, value, line, column } = entry;
    // Before release 6, "activation" named the implication.
    const isImplication =
      key === 'implication' || (key === 'activation' && findValueByName(conjunctions, value));
    if (key === 'rule') {
      const { condition, consequents, weight } = parseRuleTokens(
        tokeniseImportSource(value, FLL_RULE_PATTERNS, line, column),
        line,
        resolver,
      );
      imported.rules.push({ line, condition, consequents, weight, operators });
    } else if (isImplication) operators.implication = resolveOperator(conjunctions, value, line);
    else if (key === 'conjunction') operators.and = resolveOperator(conjunctions, value, line);
    else if (key === 'disjunction') operators.or = resolveOperator(disjunctions, value, line);
    else if (key === 'activation') threshold = parseThreshold(entry);
    else if (key !== 'enabled') throwUnknownKey(entry);
  }
  if ((imported.threshold ??= threshold) !== threshold) {
    throw new InputError(
      'This rule block has another threshold than the first. Lacuna has one for all rules.',
      block.line,
    );
  }
}

/**
 * Returns the strength that a rule must exceed under an `activation` entry. Throws `InputError` for
 * unsupported activation methods.
 */
function parseThreshold({ value, line }: Entry): number {
  if (/^(?:general|none|)$/i.test(value)) return 0;
  const [, comparison, thresholdText] = /^threshold\s+(>=?)\s*(\S+)$/i.exec(value) ?? [];
  const threshold = comparison ? parseImportedNumber(thresholdText, line) : NaN;
  // Lacuna's threshold is exclusive, so `>= threshold` becomes `> threshold - 1e-9`.
  const exclusiveThreshold =
    comparison === '>=' ? Math.max(0, Number((threshold - 1e-9).toFixed(12))) : threshold;
  if (exclusiveThreshold >= 0 && exclusiveThreshold < 1) return exclusiveThreshold;
  throw new InputError(
    `The activation ${quoteImportedText(value)} chooses among the rules in a way that Lacuna doesn't. Use General or Threshold >.`,
    line,
  );
}
