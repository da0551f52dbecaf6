// Translates imported rules to Lacuna rules over the converted variables.
import type { Disjunction } from '../../fuzzy/operators';
import { InputError } from '../../problem';
import type { Condition, Consequent, Rule } from '../../rule-base';
import {
  TRUE_CONDITION,
  isConstantCondition,
  createJunction,
  createNegation,
  FALSE_CONDITION,
} from '../conditions';
import type { TermModifier } from '../dialects/operator-names';
import { UniqueNameAllocator } from '../unique-names';
import {
  applyModifiers,
  type ImportedRuleBase,
  type ImportedConsequent,
  type ImportedRule,
  type ImportedOperator,
} from './imported-rule-base';
import type { ConvertedOutput } from './convert-output';
import type { ConvertedVariable } from './convert-terms';
import type { OperatorCollector } from './operator-settings';

/**
 * A proposition on an output is replaced by the antecedents of earlier rules, which can grow a rule
 * exponentially.
 */
const MAX_INLINED_PROPOSITIONS = 200_000;
const MAX_CHAIN_DEPTH = 20;

export class RuleTranslator {
  private readonly ruleNames = new UniqueNameAllocator();
  /** The rules translated so far, keyed by each output index and term index that they conclude. */
  private readonly rulesByConsequent = new Map<string, ImportedRule[]>();
  private inliningBudget = MAX_INLINED_PROPOSITIONS;

  /**
   * `convertedVariables` and `variableIndices` are indexed by imported variable. `variableIndices` gives each
   * variable's index in the rule base.
   */
  constructor(
    private readonly imported: ImportedRuleBase,
    private readonly convertedVariables: readonly ConvertedVariable[],
    private readonly variableIndices: readonly number[],
    private readonly operators: OperatorCollector,
  ) {}

  /**
   * Translates `rule` to zero or more rules. Consequents with different hedges, or on the same output, go
   * into separate rules.
   */
  translateRule(rule: ImportedRule): Rule[] {
    const { line, weight } = rule;
    if (!(weight >= 0 && weight <= 1))
      throw new InputError(`A rule's weight lies between 0 and 1, but this is ${weight}.`, line);
    const groups: { hedges: TermModifier[]; consequents: ImportedConsequent[] }[] = [];
    let hedges: TermModifier[] = [];
    for (const consequent of rule.consequents) {
      if (this.imported.variables[consequent.output].isDisabled) continue;
      // In fuzzylite a hedge modifies the firing strength, for all later consequents too.
      if (consequent.modifiers?.length) hedges = [...consequent.modifiers, ...hedges];
      const group = groups.at(-1);
      if (
        this.convertedVariables[consequent.output].termMappings[consequent.term] === undefined &&
        !consequent.negated
      )
        continue;
      if (group?.hedges === hedges && group.consequents.every(({ output }) => output !== consequent.output)) {
        group.consequents.push(consequent);
      } else groups.push({ hedges, consequents: [consequent] });
    }
    const rules = groups.flatMap((group) => this.createRule(rule, group.hedges, group.consequents));
    if (rules.length === 0)
      this.imported.notes.addInfo(
        'rule-left-out',
        `The rule on line ${line} can change no result, so it is left out.`,
        line,
      );
    if (this.imported.chainingMode === 'strength') {
      for (const { output, term } of rule.consequents) {
        this.rulesByConsequent.getOrInsert(`${output} ${term}`, []).push(rule);
      }
    }
    return rules;
  }

  /** Returns the rule for one group of `consequents`, or an empty array if its condition is always false. */
  private createRule(rule: ImportedRule, hedges: TermModifier[], consequents: ImportedConsequent[]): Rule[] {
    const weight = hedges.reduceRight(
      (inner, hedge) => computeHedgedWeight(inner, hedge, rule.line),
      rule.weight,
    );
    const outputs = consequents.map(({ output }) => this.variableIndices[output]);
    const condition = this.translateCondition(applyModifiers(rule.condition, hedges), rule, outputs, 0);
    if (condition === FALSE_CONDITION) return [];
    const formulaNames = consequents.flatMap(({ output, term }) => {
      const { name, terms } = this.imported.variables[output];
      return typeof this.convertedVariables[output].termMappings[term] === 'object'
        ? [`${name} is ${terms[term].name}`]
        : [];
    });
    return [
      {
        name: rule.name ? this.ruleNames.allocate(rule.name, 'rule') : undefined,
        condition: condition === TRUE_CONDITION ? this.createTautology() : condition,
        consequents: consequents.map((consequent) => this.translateConsequent(consequent, rule)),
        weight,
        priority: 0,
        because: formulaNames.join(' and ') || undefined,
      },
    ];
  }

  private translateConsequent({ output, term, negated }: ImportedConsequent, rule: ImportedRule): Consequent {
    const { termMappings, hasFuzzySets, variable } = this.convertedVariables[output] as ConvertedOutput;
    const [termMapping, outputIndex] = [termMappings[term], this.variableIndices[output]];
    if (termMapping === undefined || (negated && !hasFuzzySets)) {
      throw new InputError(
        `"not" in a conclusion needs a shape within the range of ${variable.name}.`,
        rule.line,
      );
    }
    if (hasFuzzySets)
      this.operators.recordOperator(outputIndex, 'implication', rule.operators.implication, rule.line);
    if (typeof termMapping === 'number')
      return { kind: 'term', output: outputIndex, term: termMapping, negated };
    const addends = termMapping.parts.map(({ variable: input, factor }) => ({
      variable: this.variableIndices[input],
      factor,
    }));
    return {
      kind: 'formula',
      output: outputIndex,
      formula: { constant: termMapping.constant, parts: addends },
    };
  }

  /** Returns a comparison that holds for every known value of the first input. */
  private createTautology(): Condition {
    const inputIndex = this.convertedVariables.findIndex(({ variable }) => variable.role === 'input');
    return {
      kind: 'compare',
      variable: this.variableIndices[inputIndex],
      comparison: '>=',
      value: this.convertedVariables[inputIndex].variable.min,
    };
  }

  private translateCondition(
    condition: Condition,
    rule: ImportedRule,
    outputs: number[],
    depth: number,
  ): Condition {
    if (condition.kind === 'is')
      return this.translateProposition(condition.variable, condition.term, rule, outputs, depth);
    if ('operand' in condition) {
      // In fuzzylite a proposition on a disabled variable has degree 0, whatever its modifiers.
      let inner = condition.operand;
      while ('operand' in inner) inner = inner.operand;
      if ('variable' in inner && this.imported.variables[inner.variable].isDisabled) return FALSE_CONDITION;
      const operand = this.translateCondition(condition.operand, rule, outputs, depth);
      if (condition.kind === 'not') return createNegation(operand);
      return isConstantCondition(operand) ? operand : { ...condition, operand };
    }
    if (!('operands' in condition)) return condition;
    const operands = condition.operands.map((operand) =>
      this.translateCondition(operand, rule, outputs, depth),
    );
    return this.joinOperands(condition.kind, operands, rule.operators[condition.kind], outputs, rule.line);
  }

  /**
   * Joins `operands` with `kind`. If two or more are not constant, records that `outputs` require `operator`.
   */
  private joinOperands(
    kind: 'and' | 'or',
    operands: Condition[],
    operator: ImportedRule['operators']['and' | 'or'],
    outputs: number[],
    line: number,
  ): Condition {
    if (operands.filter((operand) => !isConstantCondition(operand)).length > 1) {
      for (const output of outputs) this.operators.recordOperator(output, kind, operator, line);
    }
    return createJunction(kind, operands);
  }

  /**
   * Translates "`variable` is `term`". In 'strength' chaining mode, a proposition on an output is inlined;
   * `depth` is the inlining depth.
   */
  private translateProposition(
    variable: number,
    term: number,
    rule: ImportedRule,
    outputs: number[],
    depth: number,
  ): Condition {
    const { role, isDisabled, name, terms, aggregation } = this.imported.variables[variable];
    const { chainingMode, notes, threshold } = this.imported;
    if (isDisabled) return FALSE_CONDITION;
    if (depth > 0 && --this.inliningBudget < 0)
      throw new InputError('This rule rests on too many others to be written out.', rule.line);
    if (role === 'input' || chainingMode === 'value') {
      const termMapping = this.convertedVariables[variable].termMappings[term];
      if (typeof termMapping === 'object')
        throw new InputError(`A rule can't test ${terms[term].name}, which is a formula.`, rule.line);
      return termMapping === undefined
        ? FALSE_CONDITION
        : { kind: 'is', variable: this.variableIndices[variable], term: termMapping };
    }
    if (!chainingMode) {
      throw new InputError(
        `This rule tests the output ${name}, which in FCL still holds its default or its value from the run before. Test its inputs instead.`,
        rule.line,
      );
    }

    const earlierRules = (this.rulesByConsequent.get(`${variable} ${term}`) ?? []).filter(
      (other) => other.line < rule.line,
    );
    const isUnmodified = (other: ImportedRule): boolean =>
      other.weight === 1 && !other.consequents.some((consequent) => consequent.modifiers?.length);
    if (!earlierRules.every(isUnmodified) || threshold || depth > MAX_CHAIN_DEPTH) {
      const cause =
        "fuzzylite reads that as the strength of the rules that concluded it, which Lacuna can't follow through weights, hedges, a threshold or a long chain.";
      throw new InputError(`This rule tests the output ${name}. ${cause}`, rule.line);
    }
    const message = `In fuzzylite a test of the output ${name} means the conditions of the earlier rules that concluded the term, so those stand in its place.`;
    notes.addInfo('chain', message, rule.line);
    const sumOperator: ImportedOperator<Disjunction> = { value: 'sum', sourceName: 'sum', line: rule.line };
    const operands = earlierRules.map((other) =>
      this.translateCondition(other.condition, other, outputs, depth + 1),
    );
    return this.joinOperands(
      'or',
      operands,
      aggregation?.value ? aggregation : sumOperator,
      outputs,
      rule.line,
    );
  }
}

/**
 * Returns the weight w for which hedge(`weight` × degree) = w × hedge(degree). Throws `InputError` unless
 * `hedge` is a power or `weight` is 1, and always for "not" and "any".
 */
function computeHedgedWeight(weight: number, hedge: TermModifier, line: number): number {
  if (hedge === 'very') return Number((weight ** 2).toPrecision(15));
  if (hedge === 'somewhat') return Math.sqrt(weight);
  if (weight === 1 && hedge !== 'not' && hedge !== 'any') return 1;
  const cause =
    hedge === 'not'
      ? 'a rule counts for more the less it holds, and for nothing once it stops holding. Conclude another term instead'
      : "it changes the strength in a way that Lacuna can't follow. Remove it";
  throw new InputError(`With fuzzylite's "${hedge}" in this conclusion, ${cause}.`, line);
}
