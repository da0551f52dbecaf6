import { HEDGES, type Hedge } from '../../fuzzy/operators';
import type { ComparisonOperator } from '../../fuzzy/interval';
import { groupDigits } from '../../text/words';
import { LIMITS } from '../limits';
import { createReplacementFix, quoteExcerpt } from '../problem-list';
import { createKeySet, parseName, type NameContext } from './parse-names';
import { isAtNumber, parseNumberOrName } from './parse-values';
import type { Parser } from './parser';
import type { ConditionNode, ConditionModifier, TermPropositionNode, Token } from './tree';

const EXAMPLE = 'if Heat is Hot and Moisture < 20 then Water is Plenty';
export const COMPARISONS: readonly ComparisonOperator[] = ['<', '<=', '>', '>='];
const HEDGE_WORDS = Object.keys(HEDGES) as Hedge[];
const HEDGE_KEYS: ReadonlySet<string> = new Set(HEDGE_WORDS);
const NO_MODIFIERS: readonly ConditionModifier[] = [];

const VARIABLE: NameContext = {
  description: "an input's name",
  example: EXAMPLE,
  slot: 'variable',
  followSet: createKeySet('is < <= > >= = !='),
};
const TERM: NameContext = {
  description: 'a term or label',
  example: EXAMPLE,
  slot: 'term',
  followSet: createKeySet('and or then )'),
};
const COMPARISON_VALUE: NameContext = { ...TERM, description: 'a number', slot: 'value' };

/** Maps English comparison words to operators, for error messages and fixes. */
const COMPARISON_WORDS: ReadonlyMap<string, ComparisonOperator> = new Map([
  ...['above', 'over', 'greater', 'more', 'higher'].map((word) => [word, '>'] as const),
  ...['below', 'under', 'less', 'lower'].map((word) => [word, '<'] as const),
]);

/** Parses one rule's condition, enforcing the limits on proposition count and nesting depth. */
class ConditionParser {
  private propositionCount = 0;
  private depth = 0;

  constructor(private readonly parser: Parser) {}

  parseJunction(kind: 'and' | 'or'): ConditionNode {
    const first = kind === 'or' ? this.parseJunction('and') : this.parseOperand();
    if (!this.parser.accept(kind)) return first;
    const operands = [first];
    do operands.push(kind === 'or' ? this.parseJunction('and') : this.parseOperand());
    while (this.parser.accept(kind));
    return { kind, start: first.start, end: this.parser.previous.end, operands };
  }

  private checkDepth(depth: number): void {
    if (depth <= LIMITS.nesting) return;
    const message = `This condition is nested more than ${LIMITS.nesting} deep. Take out some brackets, or split the rule.`;
    this.parser.fail(this.parser.previous, 'limit', message);
  }

  private parseOperand(): ConditionNode {
    const { parser } = this;
    const { start, key } = parser.token;
    const isHedgeCall = HEDGE_KEYS.has(key) && parser.peek().key === '(';
    if (!(isHedgeCall ? parser.accept(key) : parser.accept('not') || parser.accept('(')))
      return this.parseProposition();
    this.checkDepth(++this.depth);
    const operand = key === '(' ? this.parseJunction('or') : this.parseOperand();
    this.depth--;
    if (key !== '(')
      return { kind: 'modified', ...parser.getSpanFrom(start), modifier: key as ConditionModifier, operand };
    if (!parser.accept(')'))
      parser.failExpected('“)” to close the bracket', 'if (Soil is Clay or Soil is Loam) and …');
    return { kind: 'brackets', ...parser.getSpanFrom(start), operand };
  }

  private parseProposition(): ConditionNode {
    const { parser } = this;
    const variable = parseName(parser, VARIABLE);
    if (++this.propositionCount > LIMITS.conditionsPerRule) {
      const formattedLimit = groupDigits(LIMITS.conditionsPerRule);
      parser.fail(
        variable,
        'limit',
        `This rule has more than ${formattedLimit} conditions. Split it into several rules.`,
      );
    }
    if (parser.accept('is')) return this.parseTermProposition(variable);
    return this.parseComparison(
      variable,
      parser.acceptAny(COMPARISONS) ?? this.failOnMissingOperator(variable),
    );
  }

  private parseComparison(variable: Token, comparison: ComparisonOperator): ConditionNode {
    if (variable.kind === 'number' && !isAtNumber(this.parser)) {
      const message = 'Write the input first, with one limit to a condition, as in: Heat > 20 and Heat < 30';
      this.parser.fail(variable, 'comparison', message);
    }
    const value = parseNumberOrName(this.parser, COMPARISON_VALUE, variable);
    return { kind: 'compare', start: variable.start, end: value.end, variable, comparison, value };
  }

  private parseTermProposition(variable: Token): ConditionNode {
    const { parser } = this;
    let modifiers = NO_MODIFIERS;
    for (let modifier = this.acceptModifier(); modifier; modifier = this.acceptModifier()) {
      modifiers = [...modifiers, modifier];
      this.checkDepth(this.depth + modifiers.length);
    }
    if (modifiers === NO_MODIFIERS) this.rejectComparisonAfterIs();
    let kind: TermPropositionNode['kind'] = 'is';
    if ((parser.token.key !== 'at' || !TERM.followSet.has(parser.peek().key)) && parser.accept('at')) {
      const bound = parser.acceptAny(['least', 'most'] as const);
      kind = `at ${bound ?? parser.failExpected('“least” or “most”', 'Stress is at least Some', ['least', 'most'])}`;
    }
    if (kind === 'is') parser.notifyExpected('unknown');
    const term = parser.token.key === '?' ? parser.consume() : parseName(parser, TERM, variable);
    return { kind, start: variable.start, end: term.end, variable, modifiers, term };
  }

  /** Consumes `not` or a hedge. A hedge word that is not followed by a term is itself a term name. */
  private acceptModifier(): ConditionModifier | undefined {
    const { parser } = this;
    if (parser.accept('not')) return 'not';
    const canBeHedge =
      parser.isAtEnd || (HEDGE_KEYS.has(parser.token.key) && !TERM.followSet.has(parser.peek().key));
    return canBeHedge ? parser.acceptAny(HEDGE_WORDS) : undefined;
  }

  /** Fails on `Heat is above 30` and `Heat is > 30`. */
  private rejectComparisonAfterIs(): void {
    const { parser } = this;
    const { token, previous } = parser;
    const operator =
      token.kind === 'symbol'
        ? COMPARISONS.find((comparison) => comparison === token.key)
        : COMPARISON_WORDS.get(token.key);
    if (!operator || (token.kind === 'word' && TERM.followSet.has(parser.peek().key))) return;
    parser.consume();
    if (parser.token.key === 'than') parser.consume();
    const span = parser.getSpanFrom(previous.start);
    parser.fail(
      span,
      'comparison',
      `Write ${operator} in place of ${quoteExcerpt(parser.getText(span))}.`,
      createReplacementFix(span, operator),
    );
  }

  private failOnMissingOperator(variable: Token): never {
    const { parser } = this;
    const { token } = parser;
    const name = parser.getText(variable);
    if (token.key === '=' || token.key === '!=') {
      const operator = token.key === '=' ? 'is' : 'is not';
      parser.consume();
      if (isAtNumber(parser)) {
        const message = `A condition can't use ${token.text}. Compare with <, <=, > or >=, or name a term after “${operator}”.`;
        parser.fail(token, 'comparison', message);
      }
      const paddedOperator = `${token.start === variable.end ? ' ' : ''}${operator}${token.end === parser.token.start ? ' ' : ''}`;
      const fix = createReplacementFix(token, paddedOperator, `Change to ${operator}`);
      parser.fail(token, 'comparison', `In a condition, write “${operator}” in place of ${token.text}.`, fix);
    }
    if (TERM.followSet.has(token.key)) {
      const message = `${quoteExcerpt(variable.text)} stands alone. Each condition names its input and a term, as in: Soil is Clay or Soil is Loam`;
      parser.fail(variable, 'unfinished', message);
    }
    return parser.failExpected('“is” or a comparison', `${name} is High, or ${name} < 20`, ['is']);
  }
}

export function parseCondition(parser: Parser): ConditionNode {
  return new ConditionParser(parser).parseJunction('or');
}
