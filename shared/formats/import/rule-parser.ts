// Parses the "if … then … with …" rule syntax of FCL and FLL.
import { HEDGES } from '../../fuzzy/operators';
import { joinConditions, type Condition } from '../../rule-base';
import { TRUE_CONDITION } from '../conditions';
import type { TermModifier } from '../dialects/operator-names';
import { applyModifiers, type ImportedConsequent, type ImportedRule } from './imported-rule-base';
import type { NameResolver } from './name-resolver';
import { ImportTokenCursor, type ImportToken } from './tokens';

const MODIFIERS = new Set(['not', 'any', ...Object.keys(HEDGES)]);
const TERM_FOLLOW_SET = new Set(['and', 'or', 'then', 'with', ')', ',', ';', '']);
const MAX_MODIFIERS = 10;
/** Each `and` after an `or` nests a left-to-right condition deeper. */
const MAX_REGROUPINGS = 40;

interface ParsedRule extends Pick<ImportedRule, 'condition' | 'consequents' | 'weight'> {
  /** True if an `and` follows an `or` without parentheses, which the tools parse differently. */
  isAmbiguous: boolean;
}

/**
 * Parses one rule. If `leftToRight` is true, `and` and `or` have equal precedence; otherwise `and` binds
 * tighter.
 */
export function parseRuleTokens(
  tokens: ImportToken[],
  line: number,
  resolver: NameResolver,
  leftToRight = false,
): ParsedRule {
  const cursor = new ImportTokenCursor(tokens, 'rule', line);
  let isAmbiguous = false;

  function parseName(expected: string): ImportToken {
    return TERM_FOLLOW_SET.has(cursor.peek().keyword) ? cursor.throwExpected(expected) : cursor.next();
  }

  function parseModifiers(): TermModifier[] {
    const modifiers: TermModifier[] = [];
    while (modifiers.length < MAX_MODIFIERS && MODIFIERS.has(cursor.peek().keyword)) {
      if (TERM_FOLLOW_SET.has(cursor.peek(1).keyword)) break;
      modifiers.push(cursor.next().keyword as TermModifier);
    }
    return modifiers;
  }

  function parseProposition(): Condition {
    const variable = resolver.resolveVariable(parseName('the name of a variable'), 'input');
    cursor.expect('is');
    const modifiers = parseModifiers();
    const term = parseName('the name of a term');
    const isAny =
      term.keyword === 'any' &&
      !resolver.variables[variable].terms.some((candidate) => candidate.name === term.text);
    return applyModifiers(
      isAny ? TRUE_CONDITION : { kind: 'is', variable, term: resolver.resolveTerm(variable, term) },
      modifiers,
    );
  }

  function parseOperand(): Condition {
    if (cursor.peek(1).keyword !== 'is' && cursor.accept('not'))
      return { kind: 'not', operand: cursor.parseNested(parseOperand) };
    if (!cursor.accept('(')) return parseProposition();
    const inner = cursor.parseNested(parseCondition);
    cursor.expect(')');
    return inner;
  }

  function parseCondition(): Condition {
    let disjuncts: Condition[] = [];
    let conjuncts = [parseOperand()];
    for (let regroupCount = 0; ; conjuncts.push(parseOperand())) {
      if (cursor.accept('or')) {
        disjuncts.push(joinConditions('and', conjuncts));
        conjuncts = [];
      } else if (!cursor.accept('and'))
        return joinConditions('or', [...disjuncts, joinConditions('and', conjuncts)]);
      else if (disjuncts.length > 0) {
        isAmbiguous = true;
        if (!leftToRight) continue;
        if (++regroupCount > MAX_REGROUPINGS)
          cursor.throwError('This rule changes between AND and OR too often. Split it.');
        conjuncts = [joinConditions('or', [...disjuncts, ...conjuncts])];
        disjuncts = [];
      }
    }
  }

  function parseConsequent(): ImportedConsequent {
    const output = resolver.resolveOutput(parseName('the name of an output'));
    cursor.expect('is');
    const modifiers = parseModifiers();
    return {
      output,
      modifiers,
      term: resolver.resolveTerm(output, parseName('the name of a term')),
    };
  }

  cursor.expect('if');
  const condition = parseCondition();
  if (!cursor.accept('then')) cursor.throwExpected('"and", "or" or "then"');
  const consequents = [parseConsequent()];
  while (cursor.accept('and', ',')) consequents.push(parseConsequent());
  const weight = cursor.accept('with') ? cursor.expectNumber() : 1;
  cursor.accept(';');
  cursor.expectEnd();
  return { condition, consequents, weight, isAmbiguous };
}
