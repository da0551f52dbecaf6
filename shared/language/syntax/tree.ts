// The syntax tree, with source spans and unresolved names.
import type { Hedge } from '../../fuzzy/operators';
import type { Shape } from '../../fuzzy/shapes';
import type { Direction, Variable } from '../../rule-base';
import type { ComparisonOperator } from '../../fuzzy/interval';

export interface Span {
  start: number;
  end: number;
}

/** `unterminated` is a string without its closing quote; `invalid` is a character that starts no token. */
export type TokenKind = 'word' | 'number' | 'quoted' | 'unterminated' | 'symbol' | 'invalid' | 'end';

export interface Token extends Span {
  kind: TokenKind;
  /** The token's text, without quotes. */
  text: string;
  /**
   * A word's folded form or a symbol's canonical spelling. Otherwise empty, so quoted text never matches a
   * keyword.
   */
  key: string;
  startsLine: boolean;
}

export interface NumberNode extends Span {
  value: number;
}

export interface ShapeNode extends Span {
  shape: Shape;
}

/** A label, an item of a `terms` clause, or `Name = shape`. `shape` is also absent if it failed to parse. */
export interface TermNode extends Span {
  name: Token;
  shape?: ShapeNode;
}

export interface VariableNode extends Span {
  kind: 'variable';
  role: Variable['role'];
  name: Token;
  /** Absent if the header failed to parse. */
  scale?: Variable['scale'];
  range?: Span & { min: number; max: number };
  unit?: Token;
  required?: Span;
  terms: TermNode[];
  /** The `terms A, B, C` clause, whose members are in `terms` too. */
  evenTerms?: Span & { members: TermNode[] };
  /** True if a clause failed to parse, so `terms` may be incomplete. */
  hasSyntaxError: boolean;
}

/** A number, a name, or a token that could be either: `3` may be a label. */
export type ValueNode = Span & { number?: number; name?: Token; shape?: Shape };

export type ConditionModifier = 'not' | Hedge;

/** A proposition such as `Heat is not very Hot`. `modifiers` is ordered from outermost to innermost. */
export interface TermPropositionNode extends Span {
  kind: 'is' | 'at least' | 'at most';
  variable: Token;
  modifiers: readonly ConditionModifier[];
  term: Token;
}

export interface CompareNode extends Span {
  kind: 'compare';
  variable: Token;
  comparison: ComparisonOperator;
  value: ValueNode;
}

export type ConditionNode =
  | TermPropositionNode
  | CompareNode
  | (Span & { kind: 'modified'; modifier: ConditionModifier; operand: ConditionNode })
  | (Span & { kind: 'brackets'; operand: ConditionNode })
  | (Span & { kind: 'and' | 'or'; operands: ConditionNode[] });

export interface FormulaNode extends Span {
  constant: number;
  addends: { variable: Token; factor: number }[];
}

export type ConsequentNode = Span & { output: Token; operator: Span } & (
    { kind: 'term'; term: Token; negated: boolean } | { kind: 'formula'; formula: FormulaNode }
  );

/** A keyword and what follows it, such as `priority 2`. */
interface Clause<Value> extends Span {
  value: Value;
}

export interface RuleNode extends Span {
  kind: 'rule';
  name?: Token;
  condition: ConditionNode;
  consequents: ConsequentNode[];
  with?: Clause<number>;
  priority?: Clause<number>;
  because?: Clause<string>;
  confidence?: Clause<ShapeNode[]>;
}

export interface OtherwiseNode extends Span {
  kind: 'otherwise';
  consequents: ConsequentNode[];
}

export interface CaseNode extends Span {
  kind: 'case';
  name?: Token;
  given: { variable: Token; value: ValueNode }[];
}

export type ExpectationNode = Span & { output: Token } & (
    { kind: 'status'; status: Token } | { kind: 'value'; value: ValueNode; within?: NumberNode }
  );

export interface ExpectNode extends Span {
  kind: 'expect';
  expectations: ExpectationNode[];
}

export interface DirectionNode extends Span {
  kind: 'direction';
  output: Token;
  trend: Direction['trend'];
  input: Token;
  awayFrom: Token | undefined;
}

export interface SettingNode extends Span {
  kind: 'setting';
  name: Token;
  variable?: Token;
  value: ValueNode;
}

export interface NetworkNode extends Span {
  kind: 'network';
  output: Token;
  inputs: Token[];
  bias: number;
  nodes: (Span & { gain: number; bias: number; weights: number[] })[];
}

interface TitleNode extends Span {
  kind: 'title';
  text: string;
}

/** A statement that failed to parse. */
interface InvalidStatementNode extends Span {
  kind: 'invalid';
}

export type Statement =
  | TitleNode
  | VariableNode
  | RuleNode
  | OtherwiseNode
  | CaseNode
  | ExpectNode
  | DirectionNode
  | SettingNode
  | NetworkNode
  | InvalidStatementNode;

export type StatementOfKind<Kind extends Statement['kind']> = Extract<Statement, { kind: Kind }>;

export function filterStatements<Kind extends Statement['kind']>(
  statements: readonly Statement[],
  kind: Kind,
): StatementOfKind<Kind>[] {
  return statements.filter((statement): statement is StatementOfKind<Kind> => statement.kind === kind);
}
