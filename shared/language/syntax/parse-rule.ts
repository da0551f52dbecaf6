import { createReplacementFix } from '../problem-list';
import { parseCondition } from './parse-condition';
import { createVariableExpression, getConstantTerm, getVariableAddends, parseSum } from './parse-formula';
import { createKeySet, parseName, parseText, type NameContext } from './parse-names';
import { isAtNumber, parseNumberLiteral, parseShape } from './parse-values';
import type { Parser } from './parser';
import type { ConsequentNode, FormulaNode, RuleNode, ShapeNode, Token } from './tree';

const EXAMPLE = 'rule drought: if Moisture is Dry then Water is Plenty';
const FORMULA_EXAMPLE = 'Water = 4 + 0.5 * Heat';
const CLAUSES = ['with', 'priority', 'because', 'confidence'] as const;

const NAME: NameContext = {
  description: "the rule's name",
  example: EXAMPLE,
  slot: 'new',
  followSet: createKeySet(': if'),
};
const OUTPUT: NameContext = {
  description: "an output's name",
  example: EXAMPLE,
  slot: 'output',
  followSet: createKeySet('is ='),
};
const TERM: NameContext = {
  description: 'a term or label',
  example: EXAMPLE,
  slot: 'term',
  followSet: createKeySet(`and or , else ${CLAUSES.join(' ')}`),
  canEndStatement: true,
};
const FACTOR: NameContext = {
  description: 'a number or an input',
  example: FORMULA_EXAMPLE,
  slot: 'variable',
  followSet: new Set([...TERM.followSet, ...createKeySet('+ - ± * / (')]),
  canEndStatement: true,
};

/** Parses a formula whose factors are signed numbers and names. Each occurrence of a name is one addend. */
function parseFormula(parser: Parser): FormulaNode {
  const { start } = parser.token;
  let addendStart = start;
  const throwNonlinearError = (): never => {
    const message = `A formula can only add up inputs that are multiplied by numbers, as in: ${FORMULA_EXAMPLE}`;
    parser.fail(parser.getSpanFrom(addendStart), 'formula', message);
  };
  const sum = parseSum<Token>({
    acceptOperator(operators) {
      const operator = parser.acceptAny(operators);
      if (operator === '+' || operator === '-') addendStart = parser.token.start;
      return operator;
    },
    parseFactor() {
      if (isAtNumber(parser)) return parseNumberLiteral(parser, FORMULA_EXAMPLE).value;
      const sign = parser.accept('-') ? -1 : 1;
      const name = parseName(parser, FACTOR);
      return parser.token.key === '(' ? throwNonlinearError() : createVariableExpression(name, sign);
    },
    computeQuotient: (dividend, divisor) => dividend / divisor,
    throwNonlinearError,
    validateAddend(addend, partialSum) {
      const coefficient = typeof addend === 'number' ? addend : addend.addends[0].factor;
      if (Number.isFinite(coefficient + getConstantTerm(partialSum))) return;
      const message = 'This divides by 0 or is too large to work with. Check its numbers.';
      parser.fail(parser.getSpanFrom(addendStart), 'not-finite', message);
    },
  });
  const addends = getVariableAddends(sum);
  // Adding 0 turns −0 into 0.
  for (const addend of addends) addend.factor += 0;
  return {
    start,
    end: parser.previous.end,
    constant: getConstantTerm(sum) + 0,
    addends,
  };
}

function parseConsequent(parser: Parser): ConsequentNode {
  const output = parseName(parser, OUTPUT);
  const { start } = output;
  const operator = parser.token;
  if (parser.accept('is')) {
    const negated = parser.accept('not');
    const term = parseName(parser, TERM, output);
    return { kind: 'term', start, end: term.end, output, operator, term, negated };
  }
  if (!parser.accept('='))
    parser.failExpected('“is” or “=”', `Water is Plenty, or ${FORMULA_EXAMPLE}`, ['is']);
  const formula = parseFormula(parser);
  return { kind: 'formula', start, end: formula.end, output, operator, formula };
}

export function parseConsequents(parser: Parser): ConsequentNode[] {
  const consequents = [parseConsequent(parser)];
  while (parser.accept('and') || parser.accept(',')) consequents.push(parseConsequent(parser));
  if (parser.token.key === 'or') {
    const message = "Conclusions can't be joined by “or”. Join them with “and”, or write one rule for each.";
    parser.fail(parser.token, 'unexpected', message);
  }
  return consequents;
}

function parseClause(parser: Parser, rule: RuleNode, clauseKey: (typeof CLAUSES)[number]): void {
  const keyword = parser.previous;
  if (rule[clauseKey])
    parser.fail(keyword, 'duplicate', `This rule already has “${clauseKey}”. Keep only one.`);
  if (clauseKey === 'because') {
    const { text } = parseText(parser, 'because "Field handbook, table 4"', createKeySet(''));
    rule.because = { ...parser.getSpanFrom(keyword.start), value: text };
  } else if (clauseKey === 'confidence') {
    const curves: ShapeNode[] = [];
    do curves.push(parseShape(parser));
    while (parser.accept(','));
    rule.confidence = { ...parser.getSpanFrom(keyword.start), value: curves };
  } else {
    const { value } = parseNumberLiteral(parser, clauseKey === 'with' ? 'with 0.8' : 'priority 2');
    rule[clauseKey] = { ...parser.getSpanFrom(keyword.start), value };
  }
}

function parseRuleHeader(parser: Parser): Token | undefined {
  const name = parser.token.key === ':' || parser.token.key === 'if' ? undefined : parseName(parser, NAME);
  if (!parser.accept(':') && parser.token.key !== 'if') parser.failExpected('“:”', EXAMPLE);
  parser.expect('if', EXAMPLE);
  return name;
}

/** Parses a rule whose first keyword, `rule` or `if`, has been consumed. */
export function parseRule(parser: Parser, start: number): RuleNode {
  const name = parser.previous.key === 'rule' ? parseRuleHeader(parser) : undefined;
  const condition = parseCondition(parser);
  const { token } = parser;
  if (token.key === ',') {
    const replacementText = parser.peek().key === 'then' ? '' : ' and';
    const fix = createReplacementFix(
      token,
      replacementText,
      replacementText ? 'Change to and' : 'Remove the comma',
    );
    parser.fail(
      token,
      'unexpected',
      'A comma has no place here. Join conditions with “and” or “or”, and end them with “then”.',
      fix,
    );
  }
  if (!parser.accept('then')) parser.failExpected('“and”, “or” or “then”', EXAMPLE, ['then', 'and', 'or']);
  const rule: RuleNode = {
    kind: 'rule',
    start,
    end: 0,
    name,
    condition,
    consequents: parseConsequents(parser),
  };
  for (let clauseKey = parser.acceptAny(CLAUSES); clauseKey; clauseKey = parser.acceptAny(CLAUSES))
    parseClause(parser, rule, clauseKey);
  rule.end = parser.previous.end;
  return rule;
}
