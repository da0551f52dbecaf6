// Parses MATLAB's .fis format, including the Octave and fuzzylite extensions.
import { InputError } from '../../problem';
import { formatCount } from '../../text/words';
import { FIS_OPERATORS } from '../dialects/operator-names';
import { FIS_SHAPES } from '../dialects/shape-names';
import {
  createImportedVariable,
  createImportedRuleBase,
  quoteImportedText,
  parseImportedNumber,
  resolveOperator,
  type ImportedRuleBase,
  type ImportedTerm,
  type ImportedVariable,
  type ImportedOperator,
} from './imported-rule-base';
import { parseFisRule } from './fis-rules';
import { parseFisSections, splitFisFields, type FisEntry, type FisSection } from './fis-sections';
import { parseLinearFormula } from './linear-formula';
import { NameResolver } from './name-resolver';
import { importFuzzyliteTerm } from './term-definitions';
import { CODE_PATTERNS, tokeniseImportSource } from './tokens';

const parseNumberList = (text: string, line: number): number[] =>
  splitFisFields(text).map((word) => parseImportedNumber(word, line));

export function parseFis(text: string): ImportedRuleBase {
  const { system, inputs, outputs, rules } = parseFisSections(text);
  const imported = createImportedRuleBase();
  imported.title = system.get('name')?.value;
  const type = system.get('type');
  if (
    type &&
    !/^(?:mamdani|sugeno|takagi.?sugeno|tsukamoto|inverse tsukamoto|larsen|hybrid|unknown|)$/i.test(
      type.value,
    )
  ) {
    throw new InputError(
      `Lacuna reads type-1 Mamdani and Sugeno systems, not ${quoteImportedText(type.value)}.`,
      type.line,
    );
  }

  const getMethod = <Value extends string>(
    key: string,
    names: Record<string, Value>,
    defaultName: string,
  ): ImportedOperator<Value> => {
    const { value = defaultName, line = system.line } = system.get(key) ?? {};
    return resolveOperator(names, value, line);
  };
  // MATLAB and Octave write versions 1 to 3; fuzzylite writes its release number, 4 or higher.
  const isFuzzyliteFile = parseFloat(system.get('version')?.value ?? '') >= 4;
  const { conjunctions, disjunctions } = FIS_OPERATORS;
  const defuzzifiers = {
    ...FIS_OPERATORS.defuzzifiers,
    ...(isFuzzyliteFile && { mom: 'first_mom' as const }),
  };
  const isSugeno = /sugeno/i.test(type?.value ?? '');
  const resolver = new NameResolver(imported.variables);
  for (const section of inputs) imported.variables.push(parseVariable(section, 'input', resolver));
  for (const section of outputs) {
    imported.variables.push({
      ...parseVariable(section, 'output', resolver),
      aggregation: getMethod('aggmethod', disjunctions, 'max'),
      defuzzifier: getMethod('defuzzmethod', defuzzifiers, isSugeno ? 'wtaver' : 'centroid'),
    });
  }
  const operators = {
    and: getMethod('andmethod', conjunctions, isSugeno ? 'prod' : 'min'),
    or: getMethod('ormethod', disjunctions, isSugeno ? 'probor' : 'max'),
    implication: getMethod('impmethod', conjunctions, 'min'),
  };
  imported.rules = rules.map((entry) =>
    parseFisRule(entry, imported, inputs.length, operators, isFuzzyliteFile),
  );

  const ruleCountEntry = system.get('numrules');
  if (ruleCountEntry && Number(ruleCountEntry.value) !== rules.length) {
    const message = `NumRules is ${ruleCountEntry.value}, but the file has ${formatCount(rules.length, 'rule')}.`;
    if (Number(ruleCountEntry.value) > rules.length) {
      throw new InputError(`${message} If none was lost, correct NumRules.`, ruleCountEntry.line);
    }
    imported.notes.addWarning('rule-count', `${message} All are imported.`, ruleCountEntry.line);
  }
  return imported;
}

function parseVariable(
  section: FisSection,
  role: ImportedVariable['role'],
  resolver: NameResolver,
): ImportedVariable {
  const variable = createImportedVariable(section.get('name')?.value ?? '', role, section.line);
  const range = section.get('range');
  if (range) {
    const bounds = parseNumberList(range.value.replace(/[[\]]/g, ' '), range.line);
    if (bounds.length !== 2) throw new InputError('A range needs two numbers, as in [0 10].', range.line);
    [variable.min, variable.max] = bounds;
  }
  const isFlagSet = (key: string): boolean => /^(?:1|true)$/i.test(section.get(key)?.value ?? '');
  const defaultEntry = section.get('default');
  variable.defaultValue = defaultEntry && parseImportedNumber(defaultEntry.value, defaultEntry.line);
  variable.isDisabled = section.get('enabled') && !isFlagSet('enabled');
  variable.isClamped = isFlagSet('lockrange');
  variable.keepsPreviousValue = isFlagSet('lockprevious') || isFlagSet('lockvalid');
  variable.terms = section.terms.map((entry) => parseTerm(entry, resolver));
  return variable;
}

function parseTerm({ value, line }: FisEntry, resolver: NameResolver): ImportedTerm {
  const match = /^['"‘’](.*?)['"‘’]\s*:\s*['"‘’](\w*)['"‘’]\s*,\s*\[([^[\]]*)\](.*)$/.exec(value);
  if (!match) throw new InputError(`Expected a term such as MF1='low':'trimf',[0 1 2].`, line);
  const [, name, kind, parameters, trailingText] = match;
  const parseDefinition = (): ReturnType<ImportedTerm['parseDefinition']> => {
    if (/[^\s;]/.test(trailingText.replace(/[#%].*/, ''))) {
      throw new InputError('It has more than one list of numbers, as a type-2 term does. Lacuna is type-1.');
    }
    if (kind === 'function')
      return parseLinearFormula(tokeniseImportSource(parameters, CODE_PATTERNS, line), line, resolver);
    return importFuzzyliteTerm(
      kind,
      removeZeroPadding(kind, parseNumberList(parameters, line)),
      resolver.variables,
      FIS_SHAPES,
    );
  };
  return { name: name.replaceAll("''", "'"), line, parseDefinition };
}

/**
 * Removes the trailing zeros with which old MATLAB releases pad a parameter list to four numbers, so that
 * they are not parsed as heights.
 */
function removeZeroPadding(kind: string, numbers: number[]): number[] {
  const shape = Object.hasOwn(FIS_SHAPES, kind) ? FIS_SHAPES[kind] : undefined;
  const parameterCount = shape && 'parameterOrder' in shape ? shape.parameterOrder.length : numbers.length;
  return numbers.slice(parameterCount).every((number) => number === 0)
    ? numbers.slice(0, parameterCount)
    : numbers;
}
