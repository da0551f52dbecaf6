import type { Fix } from '../../problem';
import type { RuleBase, Variable } from '../../rule-base';
import { formatList } from '../../text/words';
import { NameIndex, suggestName } from '../names';
import { printName } from '../print/values';
import { createReplacementFix, quoteExcerpt, type ProblemList } from '../problem-list';
import type { Span, Token, VariableNode } from '../syntax/tree';
import { createDeclareTermFix } from './declare-term';

const MAX_LISTED_NAMES = 8;

/** An occurrence of a variable or term name in the text. Declarations count as references. */
export interface SymbolReference extends Span {
  variable: number;
  term?: number;
}

export function getTermNoun(variable: Variable): string {
  return variable.scale === 'numeric' ? 'term' : 'label';
}

export function formatNameChoices(items: readonly { name: string }[]): string {
  return formatList(
    items.map(({ name }) => printName(name)),
    'or',
    MAX_LISTED_NAMES,
  );
}

/** The declared names, and the rule base that is being built from them. */
export class SymbolTable {
  /** Indexed like `ruleBase.variables`. */
  readonly declarations: VariableNode[] = [];
  readonly variableNames = new NameIndex();
  readonly termNames: NameIndex[] = [];

  constructor(
    readonly ruleBase: RuleBase,
    readonly problems: ProblemList,
    private readonly references?: SymbolReference[],
  ) {}

  addReference({ start, end }: Span, variable: number, term?: number): void {
    this.references?.push({ start, end, variable, term });
  }

  printVariableName(variable: number): string {
    return printName(this.ruleBase.variables[variable].name);
  }

  /**
   * Reports that `name` is not among `candidates`. The message suggests the closest candidate, or else gives
   * `advice`.
   */
  reportUnknownName(
    name: Token,
    messagePrefix: string,
    candidates: readonly string[],
    advice: string,
    ...fixes: Fix[]
  ): void {
    const suggestion = suggestName(name.text, candidates);
    if (suggestion === undefined)
      return this.problems.addError(name, 'unknown-name', `${messagePrefix} ${advice}`, ...fixes);
    const newText = printName(suggestion);
    this.problems.addError(
      name,
      'unknown-name',
      `${messagePrefix} Did you mean ${newText}?`,
      createReplacementFix(name, newText),
      ...fixes,
    );
  }

  /**
   * Returns the variable's index, or reports an unknown name. `role` only affects the message and its
   * suggestions.
   */
  resolveVariable(name: Token, role?: Variable['role']): number | undefined {
    const variableIndex = this.variableNames.find(name.text);
    if (variableIndex !== undefined) this.addReference(name, variableIndex);
    else if (!this.problems.isFull) {
      const candidates = this.ruleBase.variables.filter((variable) => !role || variable.role === role);
      const advice = `Declare it, as in: ${role ?? 'input'} ${printName(name.text.slice(0, 40))} from 0 to 100`;
      const messagePrefix = `There is no ${role ?? 'input or output'} named ${quoteExcerpt(name.text)}.`;
      this.reportUnknownName(
        name,
        messagePrefix,
        candidates.map((variable) => variable.name),
        advice,
      );
    }
    return variableIndex;
  }

  /**
   * Resolves a variable that must have `role`. `reason` completes the error message if it has the other role.
   */
  resolveVariableWithRole(name: Token, role: Variable['role'], reason: string): number | undefined {
    const variableIndex = this.resolveVariable(name, role);
    if (variableIndex === undefined || this.ruleBase.variables[variableIndex].role === role)
      return variableIndex;
    const actualRole = this.ruleBase.variables[variableIndex].role;
    this.problems.addError(
      name,
      'wrong-role',
      `${this.printVariableName(variableIndex)} is an ${actualRole}, but ${reason}.`,
    );
    return undefined;
  }

  /** Returns the term's index, or undefined without reporting an error. */
  findTerm(variable: number, name: Token): number | undefined {
    const termIndex = this.termNames[variable].find(name.text);
    if (termIndex !== undefined) this.addReference(name, variable, termIndex);
    return termIndex;
  }

  /** Returns the term's index, or reports an unknown name with a fix that declares the term. */
  resolveTerm(variableIndex: number, name: Token): number | undefined {
    const termIndex = this.findTerm(variableIndex, name);
    if (termIndex !== undefined || this.problems.isFull || this.declarations[variableIndex].hasSyntaxError)
      return termIndex;
    const variable = this.ruleBase.variables[variableIndex];
    const { terms } = variable;
    const termNoun = getTermNoun(variable);
    const advice = terms.length > 0 ? `Declare it, or use ${formatNameChoices(terms)}.` : 'Declare it first.';
    const declareFix = createDeclareTermFix(
      this.problems.text,
      this.declarations[variableIndex],
      variable,
      name.text,
    );
    const messagePrefix = `${this.printVariableName(variableIndex)} has no ${termNoun} named ${quoteExcerpt(name.text)}.`;
    this.reportUnknownName(
      name,
      messagePrefix,
      terms.map((term) => term.name),
      advice,
      declareFix,
    );
    return undefined;
  }

  /** Returns false and reports an error if `variable` is nominal. `consequence` completes the message. */
  checkIsOrdered(variable: number, span: Span, consequence: string): boolean {
    if (this.ruleBase.variables[variable].scale !== 'nominal') return true;
    const message = `The labels of ${this.printVariableName(variable)} have no order, so ${consequence}. If they do have one, declare them with “ordered” in place of “one of”.`;
    this.problems.addError(span, 'no-order', message);
    return false;
  }
}
