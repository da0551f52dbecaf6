// Parses a .fis rule, which is a row of numbers such as `1 2, 3 (1) : 1`.
import { InputError } from '../../problem';
import type { Condition } from '../../rule-base';
import { formatCount } from '../../text/words';
import { TRUE_CONDITION } from '../conditions';
import { HEDGE_CODES, type TermModifier } from '../dialects/operator-names';
import {
  applyModifiers,
  quoteImportedText,
  parseImportedNumber,
  type ImportedRuleBase,
  type ImportedRuleOperators,
  type ImportedRule,
  type ImportedVariable,
} from './imported-rule-base';
import { splitFisFields, type FisEntry } from './fis-sections';

export function parseFisRule(
  { value, line }: FisEntry,
  imported: ImportedRuleBase,
  inputCount: number,
  operators: ImportedRuleOperators,
  isFuzzyliteFile: boolean,
): ImportedRule {
  const match = /^([^(]*)\(([^)]*)\)\s*:\s*([12])(?:\.0*)?$/.exec(value);
  if (!match)
    throw new InputError(
      `Expected a rule such as "1 2, 3 (1) : 1", but found ${quoteImportedText(value)}.`,
      line,
    );
  const codes = splitFisFields(match[1]).map((word) => (word === '0' ? 0 : parseImportedNumber(word, line)));
  const sides = match[1].split(',');
  const inputCodeCount = sides.length === 2 ? codes.length - splitFisFields(sides[1]).length : inputCount;
  if (codes.length !== imported.variables.length || inputCodeCount !== inputCount) {
    const requiredCounts = `${formatCount(inputCount, 'input')} and ${formatCount(imported.variables.length - inputCount, 'output')}`;
    throw new InputError(
      `This rule needs a number for each of ${requiredCounts}, with 0 for those it leaves out.`,
      line,
    );
  }

  const operands: Condition[] = [];
  const consequents: ImportedRule['consequents'] = [];
  codes.forEach((code, variable) => {
    if (code === 0) return;
    const { term, hedges } = decodeTermCode(code, imported.variables[variable], line);
    if (hedges.length > 0 && !isFuzzyliteFile && (hedges[0] === 'extremely' || variable >= inputCount)) {
      imported.notes.addWarning('hedge', HEDGE_NOTE, line);
    }
    const modifiers: TermModifier[] = code < 0 ? ['not', ...hedges] : hedges;
    if (variable < inputCount)
      operands.push(applyModifiers(term < 0 ? TRUE_CONDITION : { kind: 'is', variable, term }, modifiers));
    else if (term < 0) throw new InputError(`${code} names no term of an output.`, line);
    else if (isFuzzyliteFile || code > 0) consequents.push({ output: variable, term, modifiers });
    else {
      consequents.push({ output: variable, term, negated: true, modifiers: hedges });
      imported.notes.addInfo('negated-conclusion', NEGATION_NOTE, line);
    }
  });
  if (operands.length === 0 && consequents.length > 0) {
    const cause = isFuzzyliteFile
      ? ' It probably tested an output, which .fis loses: open the .fll instead.'
      : '';
    throw new InputError(`This rule tests no input.${cause}`, line);
  }
  const condition: Condition = { kind: match[3] === '1' ? 'and' : 'or', operands };
  return { line, condition, consequents, weight: parseImportedNumber(match[2].trim(), line), operators };
}

const HEDGE_NOTE =
  'Hedges are read as fuzzylite reads them. Octave takes "extremely" as a cube, and keeps a hedge in a conclusion to that conclusion.';
const NEGATION_NOTE =
  '"not" in a conclusion means the opposite of the term, as in MATLAB. fuzzylite negates the strength of the rule instead, and gets other numbers.';

/** Splits `code` into a 0-based term index and hedges. The index is -1 for "any" without a term. */
function decodeTermCode(
  code: number,
  { name, terms }: ImportedVariable,
  line: number,
): { term: number; hedges: TermModifier[] } {
  const termNumber = Math.floor(Math.abs(code));
  if (termNumber > terms.length) {
    const termCountText = `which has only ${formatCount(terms.length, 'term')}`;
    throw new InputError(
      `This rule uses term ${termNumber} of ${name}, ${termCountText}. Add the term, or correct the rule.`,
      line,
    );
  }
  const hedges = HEDGE_CODES[Number(((Math.abs(code) - termNumber) * 100).toFixed(4))];
  if (!hedges || (termNumber === 0 && hedges[0] !== 'any')) {
    throw new InputError(`${code} is not a term of ${name} with a hedge that Lacuna has.`, line);
  }
  return { term: termNumber - 1, hedges };
}
