// The intermediate representation for export, limited to what all targets support: numeric variables, terms,
// and rules of `is` propositions.
import type { Shape } from '../../fuzzy/shapes';
import type { Condition, Formula, OutputSettings, Variable } from '../../rule-base';
import type { ConversionNotes } from '../conversion-notes';
import { IdentifierAllocator } from './identifiers';
import type { ToolTarget } from './targets';

interface PortableTerm {
  name: string;
  definition: Shape | Formula;
}

export class PortableVariable {
  readonly terms: PortableTerm[] = [];
  private readonly identifiers: IdentifierAllocator;
  private readonly termIndexByDefinition = new Map<string, number>();

  constructor(
    readonly name: string,
    public min: number,
    public max: number,
    /** The original Lacuna variable, for messages. */
    readonly sourceVariable: Variable,
    target: ToolTarget,
  ) {
    this.identifiers = new IdentifierAllocator(target);
  }

  /** Appends a term under a unique identifier based on `name`, and returns its index. */
  addTerm(name: string, definition: Shape | Formula): number {
    return this.terms.push({ name: this.identifiers.allocate(name, 'term'), definition }) - 1;
  }

  /** Returns the index of the generated term with this `definition`, and adds it on first use. */
  getOrAddTerm(name: string, definition: Shape | Formula): number {
    return this.termIndexByDefinition.getOrInsertComputed(JSON.stringify(definition), () =>
      this.addTerm(name, definition),
    );
  }
}

export type OutputOperators = Pick<
  OutputSettings,
  'and' | 'or' | 'implication' | 'aggregation' | 'defuzzifier'
>;

export interface PortableOutput {
  variable: PortableVariable;
  operators: OutputOperators;
  /** True if the consequents are numbers and formulas; false if they are fuzzy sets. */
  isSugeno: boolean;
  /** The value where no rule fires. */
  defaultValue?: number;
}

export interface PortableRule {
  /**
   * `not` and hedges apply only directly to propositions, and each proposition is an `is` on one of `inputs`.
   */
  condition: Condition;
  consequents: { output: number; term: number; negated?: boolean }[];
  weight: number;
  line: number | undefined;
}

export interface PortableRuleBase {
  target: ToolTarget;
  name: string;
  inputs: PortableVariable[];
  outputs: PortableOutput[];
  rules: PortableRule[];
  /** The `or` conditions whose operands are mutually exclusive. */
  exclusiveDisjunctions: Set<Condition>;
  threshold: number;
  notes: ConversionNotes;
}

/** Returns true if any rule for `output` uses the connective `kind`. */
export function usesOperator(
  { rules }: Pick<PortableRuleBase, 'rules'>,
  output: number,
  kind: 'and' | 'or',
): boolean {
  const containsConnective = (condition: Condition): boolean =>
    'operands' in condition && (condition.kind === kind || condition.operands.some(containsConnective));
  return rules.some(
    (rule) =>
      rule.consequents.some((consequent) => consequent.output === output) &&
      containsConnective(rule.condition),
  );
}
