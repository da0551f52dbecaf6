// Parses IEC 61131-7 fuzzy control language (FCL), in the standard, jFuzzyLogic and fuzzylite dialects.
import { InputError } from '../../problem';
import {
  createImportedVariable,
  createImportedRuleBase,
  type ImportedRuleBase,
  type ImportedVariable,
} from './imported-rule-base';
import { FCL_DIALECTS, detectFclDialect, type FclDialect, type FclParserContext } from './fcl-dialect';
import { parseFclRuleBlock, type FclRuleBlock } from './fcl-rules';
import { parseFclRange, parseFclTermBlock } from './fcl-terms';
import { NameResolver } from './name-resolver';
import { CODE_PATTERNS, ImportTokenCursor, tokeniseImportSource } from './tokens';

const BLOCK_KEYWORDS = ['var_input', 'var_output', 'var', 'fuzzify', 'defuzzify', 'ruleblock', 'option'];
const RANGE_COMMENT = /(?<=\breal);?[ \t]*\(\* *range *(\([^()\n]{1,80}\)) *\*\)/gi;

/** Parses an .fcl file. If `dialect` is undefined, it is detected from `text`. */
export function parseFcl(text: string, dialect?: FclDialect): ImportedRuleBase {
  const tokens = tokeniseImportSource(text, CODE_PATTERNS);
  const resolvedDialect = dialect ?? detectFclDialect(text, tokens);
  // The standard has no syntax for an input's range, so other parsers read it from a comment.
  const cursor = new ImportTokenCursor(
    resolvedDialect === 'standard'
      ? tokeniseImportSource(text.replace(RANGE_COMMENT, '; RANGE := $1'), CODE_PATTERNS)
      : tokens,
    'file',
  );
  if (['rule', 'ruleblock'].includes(cursor.peek().keyword)) {
    cursor.throwError(
      'This file begins with rules, and no FUNCTION_BLOCK says what their variables and terms are. Add it, with its FUZZIFY and DEFUZZIFY blocks.',
    );
  }
  const imported = createImportedRuleBase(resolvedDialect === 'fuzzylite' ? 'strength' : undefined);
  do {
    const resolver = new NameResolver(imported.variables, imported.variables.length);
    parseFunctionBlock({
      cursor,
      imported,
      resolver,
      dialect: resolvedDialect,
      operatorNames: FCL_DIALECTS[resolvedDialect],
    });
  } while (!cursor.isAtEnd);
  return imported;
}

function parseFunctionBlock(context: FclParserContext): void {
  const { cursor, imported } = context;
  const { line } = cursor.peek();
  if (!cursor.accept('function_block')) cursor.throwExpected('FUNCTION_BLOCK');
  if (imported.variables.length > 0) {
    imported.notes.addInfo(
      'blocks',
      'The function blocks stand side by side here, each with its own variables.',
      line,
    );
  }
  const heading = cursor.consumeUntil(
    ({ keyword }) => BLOCK_KEYWORDS.includes(keyword) || keyword === 'end_function_block',
  );
  const unexpectedToken = heading.find((token) => token.line > line + 1);
  if (unexpectedToken)
    cursor.throwError('Expected VAR_INPUT after the name of the function block.', unexpectedToken);
  imported.title ??= heading.map((token) => token.text).join(' ');

  const variablesByName = new Map<string, ImportedVariable>();
  /** Consumes a variable name and returns that variable, creating it with `role` if it is new. */
  const parseVariableName = (role: ImportedVariable['role']): ImportedVariable => {
    const { text, keyword, line: nameLine } = cursor.expectName('the name of a variable');
    const existingVariable =
      variablesByName.get(text) ??
      (isDeclaring ? undefined : variablesByName.get(`case-insensitive ${keyword}`));
    if (existingVariable) return existingVariable;
    const newVariable = createImportedVariable(text, role, nameLine);
    variablesByName.set(text, newVariable).set(`case-insensitive ${keyword}`, newVariable);
    imported.variables.push(newVariable);
    return newVariable;
  };

  const ruleBlocks: FclRuleBlock[] = [];
  let isDeclaring = false;
  while (!cursor.accept('end_function_block')) {
    if (!BLOCK_KEYWORDS.includes(cursor.peek().keyword))
      cursor.throwExpected('VAR_INPUT, FUZZIFY, DEFUZZIFY, RULEBLOCK or END_FUNCTION_BLOCK');
    const openingToken = cursor.next();
    isDeclaring = openingToken.keyword.startsWith('var_');
    if (isDeclaring)
      parseDeclarations(cursor, () =>
        parseVariableName(openingToken.keyword === 'var_input' ? 'input' : 'output'),
      );
    else if (openingToken.keyword === 'fuzzify')
      parseFclTermBlock(context, parseVariableName('input'), 'end_fuzzify');
    else if (openingToken.keyword === 'defuzzify') {
      parseFclTermBlock(
        context,
        Object.assign(parseVariableName('output'), { role: 'output' }),
        'end_defuzzify',
      );
    } else if (openingToken.keyword === 'ruleblock')
      ruleBlocks.push(parseFclRuleBlock(context, openingToken));
    else {
      cursor.consumeUntil(({ keyword }) => keyword === `end_${openingToken.keyword}`);
      cursor.expect(`end_${openingToken.keyword}`);
    }
    cursor.accept(';');
  }
  cursor.accept(';');

  const blockNames = new Set<string>();
  for (const block of ruleBlocks) {
    if (context.dialect === 'jfuzzylogic' && block.name && blockNames.has(block.name)) {
      const cause = 'and jFuzzyLogic would ignore the first. Rename one, or remove it.';
      throw new InputError(`Two rule blocks are called ${block.name}, ${cause}`, block.line);
    }
    blockNames.add(block.name);
    block.addRules();
  }
}

function parseDeclarations(cursor: ImportTokenCursor, declareVariable: () => ImportedVariable): void {
  while (!cursor.accept('end_var')) {
    const variables = [declareVariable()];
    while (cursor.accept(',')) variables.push(declareVariable());
    cursor.accept(':');
    cursor.expectName('a type such as REAL');
    if (cursor.accept(':=')) cursor.expectNumber();
    cursor.accept(';');
    if (cursor.peek(1).keyword === ':=' && cursor.accept('range')) {
      const range = parseFclRange(cursor);
      for (const variable of variables) Object.assign(variable, range);
      cursor.accept(';');
    }
  }
}
