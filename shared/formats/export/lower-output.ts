// Converts an output and its consequents to the portable representation.
import { getExactTrapezoid, type Shape } from '../../fuzzy/shapes';
import { createTermGeometries, type TermGeometry } from '../../fuzzy/term-geometry';
import { InputError } from '../../problem';
import {
  getOutputSettings,
  type Consequent,
  type Formula,
  type RuleBase,
  type Variable,
} from '../../rule-base';
import { formatList } from '../../text/words';
import { createConstantFormula } from '../formulas';
import { computeFormulaRange } from '../ranges';
import { LABEL_HALF_WIDTH } from './crisp-conditions';
import {
  PortableVariable,
  type OutputOperators,
  type PortableRuleBase,
  type PortableOutput,
} from './portable';

type LoweredConsequent = { term: number; negated?: boolean };

/** MATLAB samples a fuzzy set at steps of this fraction of the range, so it could miss a narrower set. */
const MATLAB_SAMPLING_STEP = 0.01;

/** Returns the note that lists the number for each label of a variable. */
export function describeLabelEncoding({ name, terms }: Variable): string {
  return `${name} becomes a number: ${formatList(
    terms.map((term, termIndex) => `${termIndex} for ${term.name}`),
    'and',
    30,
  )}.`;
}

export class OutputLowerer implements PortableOutput {
  readonly variable: PortableVariable;
  readonly operators: OutputOperators;
  readonly isSugeno: boolean;
  defaultValue?: number;
  private cachedCanExtendRange: boolean | undefined;
  private readonly sourceVariable: Variable;
  private readonly geometries: TermGeometry[];

  constructor(
    private readonly ruleBase: RuleBase,
    private readonly output: number,
    name: string,
    private readonly portable: PortableRuleBase,
    private readonly inputIndices: ReadonlyMap<number, number>,
  ) {
    const sourceVariable = (this.sourceVariable = ruleBase.variables[output]);
    const line = sourceVariable.source?.line;
    const { and, or, implication, aggregation, defuzzifier, cutoff, conflict } = getOutputSettings(
      ruleBase,
      output,
    );
    this.geometries = createTermGeometries(sourceVariable, cutoff);
    this.operators = { and, or, implication, aggregation, defuzzifier };
    if (sourceVariable.scale !== 'numeric') {
      // The strongest label has the highest plateau, which starts at the label's number, so
      // smallest-of-maximum returns that number.
      this.isSugeno = false;
      Object.assign(this.operators, { implication: 'min', aggregation: 'max', defuzzifier: 'som' });
      this.variable = new PortableVariable(
        name,
        0,
        sourceVariable.max + LABEL_HALF_WIDTH,
        sourceVariable,
        portable.target,
      );
      sourceVariable.terms.forEach((term, termIndex) =>
        this.variable.addTerm(term.name, {
          kind: 'interval',
          parameters: [termIndex, termIndex + LABEL_HALF_WIDTH],
        }),
      );
      const tieNote =
        conflict === 'strongest' ? ' Where a tie leaves Lacuna undecided, it is the lowest of the tied.' : '';
      portable.notes.addInfo(
        'labels',
        `${describeLabelEncoding(sourceVariable)} Round the result to a whole number.${tieNote}`,
        line,
      );
      return;
    }
    this.isSugeno = this.usesSugenoInference();
    if (this.isSugeno && defuzzifier === 'centroid') this.operators.defuzzifier = 'average';
    this.variable = new PortableVariable(
      name,
      sourceVariable.min,
      sourceVariable.max,
      sourceVariable,
      portable.target,
    );
    sourceVariable.terms.forEach((term, termIndex) =>
      this.variable.addTerm(
        term.name,
        this.isSugeno ? createConstantFormula(this.geometries[termIndex].representativeValue) : term.shape,
      ),
    );
  }

  lowerConsequent(consequent: Consequent, line: number | undefined): LoweredConsequent {
    if (consequent.kind === 'formula') return { term: this.getFormulaTerm(consequent.formula, line) };
    const { term, negated } = consequent;
    if (!negated) return { term };
    if (this.isSugeno || this.sourceVariable.scale !== 'numeric') {
      throw new InputError(
        `Other tools have "not" in a conclusion only among shapes. Conclude a term of ${this.sourceVariable.name} instead.`,
        line,
      );
    }
    if (this.portable.target === 'fis') {
      this.portable.notes.addWarning(
        'negated-conclusion',
        'MATLAB reads "not" in a conclusion as Lacuna does. fuzzylite doesn\'t: give it the .fll.',
        line,
      );
      return { term, negated };
    }
    const parameters = this.geometries[term].vertices.flatMap(([x, y]) => [x, 1 - y]);
    return {
      term: this.variable.getOrAddTerm(`not ${this.sourceVariable.terms[term].name}`, {
        kind: 'points',
        parameters,
      }),
    };
  }

  /**
   * Returns the index of a term that defuzzifies to `value` when it is the only term concluded, with strength
   * 1. Adds the term if needed.
   */
  getTermForValue(value: number): number {
    if (this.sourceVariable.scale !== 'numeric') return value;
    const name = `about ${value}`.replace('-', 'minus ');
    if (this.isSugeno) return this.variable.getOrAddTerm(name, createConstantFormula(value));
    const halfWidth = 1.03 * MATLAB_SAMPLING_STEP * (this.sourceVariable.max - this.sourceVariable.min);
    const parameters = [value - halfWidth, value, value + halfWidth].map((x) => Number(x.toPrecision(12)));
    // A range bound would truncate the triangle and shift its centroid.
    if (this.canExtendRange) {
      this.variable.min = Math.min(this.variable.min, parameters[0]);
      this.variable.max = Math.max(this.variable.max, parameters[2]);
    }
    return this.variable.getOrAddTerm(name, { kind: 'triangle', parameters });
  }

  private get consequents(): { consequent: Consequent; line?: number }[] {
    return this.ruleBase.rules.flatMap(({ consequents, weight, source }) =>
      consequents
        .filter(({ output }) => output === this.output && weight > 0)
        .map((consequent) => ({ consequent, line: source?.line })),
    );
  }

  /** True if extending the range would leave every concluded set unchanged. */
  private get canExtendRange(): boolean {
    const isWithinRange = ({ shape }: { shape: Shape }): boolean =>
      getExactTrapezoid(shape)?.every((x) => x >= this.sourceVariable.min && x <= this.sourceVariable.max) ??
      false;
    return (this.cachedCanExtendRange ??=
      this.sourceVariable.terms.every(isWithinRange) &&
      !this.consequents.some(({ consequent }) => 'negated' in consequent && consequent.negated));
  }

  /**
   * Returns true if the output is computed from numbers and formulas, false if from fuzzy sets. Throws
   * `InputError` for a combination that other tools lack.
   */
  private usesSugenoInference(): boolean {
    const { defuzzifier } = this.operators;
    if (['average', 'sum', 'singletons'].includes(defuzzifier)) return true;
    const isValue = ({ consequent }: { consequent: Consequent }): boolean =>
      consequent.kind === 'formula' || this.geometries[consequent.term].isNumber;
    const { consequents } = this;
    const valueConsequent = consequents.find(isValue);
    if (!valueConsequent) return false;
    if (defuzzifier === 'centroid' && consequents.every(isValue)) return true;
    const cause =
      defuzzifier === 'centroid'
        ? 'and others conclude shapes, which other tools keep apart. Set defuzzifier = average, or conclude only one kind'
        : `from which other tools can't read the ${defuzzifier}. Conclude a term with some width`;
    throw new InputError(
      `This rule concludes a single value for ${this.sourceVariable.name}, ${cause}.`,
      valueConsequent.line,
    );
  }

  /** Returns the index of the term for `formula`, and adds the term if needed. */
  private getFormulaTerm(formula: Formula, line: number | undefined): number {
    const [minValue, maxValue] = computeFormulaRange(formula, this.ruleBase.variables);
    const { name, min, max, source } = this.sourceVariable;
    if ((minValue < min || maxValue > max) && ['fis', 'fcl-jfuzzylogic'].includes(this.portable.target)) {
      this.portable.notes.addWarning(
        'clamp',
        `Lacuna keeps ${name} between ${min} and ${max}. The other tool lets its formulas go beyond.`,
        source?.line,
      );
    }
    if (formula.parts.length === 0)
      return this.variable.getOrAddTerm(`value ${minValue}`.replace('-', 'minus '), formula);
    const addends = formula.parts.map(({ variable, factor }) => {
      const input = this.inputIndices.get(variable);
      if (input !== undefined) return { variable: input, factor };
      throw new InputError(
        `This formula uses the output ${this.ruleBase.variables[variable].name}. In other tools a formula uses only inputs.`,
        line,
      );
    });
    return this.variable.getOrAddTerm('formula', { constant: formula.constant, parts: addends });
  }
}
