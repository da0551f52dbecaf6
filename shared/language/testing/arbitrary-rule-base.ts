import * as fc from 'fast-check';
import { HEDGES } from '../../fuzzy/operators';
import { createUniformTriangles, SHAPES, type Shape, type ShapeKind } from '../../fuzzy/shapes';
import { validateTerm } from '../../fuzzy/term-geometry';
import { createEmptyRuleBase, createCategoricalVariable, STATUSES } from '../../rule-base';
import type { Case, Condition, Consequent, Rule, RuleBase, Variable } from '../../rule-base';
import { foldName } from '../names';
import { printRuleBase } from '../print';
import { KEYWORD_HELP } from '../services/keywords';
import { SETTING_NAMES, SETTINGS } from '../settings';
import { tokeniseText } from '../syntax/lexer';

const EDGE_CASE_NAMES = [
  ...KEYWORD_HELP.keys(),
  ...'is to of least most node gain bias weights none NA ? triangle above less else Weight Status Case'.split(
    ' ',
  ),
  ...[
    '1',
    '2.5',
    '-3',
    '2nd',
    'not x',
    'x',
    'a "b"',
    'C:\\new',
    "it's",
    '“x”',
    '# no',
    'a\nb',
    'e\u0301',
    '温度',
    '__proto__',
  ],
];
const TEXT = fc.oneof(fc.constantFrom(...EDGE_CASE_NAMES), fc.string({ unit: 'binary', maxLength: 5 }));
const NAME = fc
  .oneof({ weight: 4, arbitrary: fc.constantFrom(...EDGE_CASE_NAMES) }, { weight: 1, arbitrary: TEXT })
  .filter((name) => name.trim() !== '');
const NUMBER = fc
  .oneof(fc.integer({ min: -20, max: 20 }), fc.double({ min: -1e22, max: 1e22, noNaN: true }))
  .map((value) => value + 0);

/** Generates values sequentially, because each part of a rule base depends on the earlier parts. */
class RuleBaseGenerator {
  readonly ruleBase = createEmptyRuleBase();

  constructor(readonly generate: fc.GeneratorValue) {}

  drawInteger = (min: number, max: number) => this.generate(fc.integer, { min, max });
  drawBoolean = (oneIn = 2) => this.drawInteger(1, oneIn) === oneIn;
  drawItem = <Item>(items: readonly Item[]) => items[this.drawInteger(0, items.length - 1)];
  drawArray = <Item>(min: number, max: number, createItem: () => Item) =>
    Array.from({ length: this.drawInteger(min, max) }, createItem);
  drawNumber = () => this.generate(getNumberArbitrary);
  drawText = () => this.generate(getTextArbitrary);
  drawNames = (count: number) => this.generate(createNamesArbitrary, count);
  drawTermIndex = (variable: number) =>
    this.drawInteger(0, this.ruleBase.variables[variable].terms.length - 1);
  findVariableIndices = (predicate: (variable: Variable) => boolean) =>
    this.ruleBase.variables.flatMap((variable, index) => (predicate(variable) ? [index] : []));

  drawShape(min: number, max: number): Shape {
    const kind = this.drawItem(Object.keys(SHAPES) as ShapeKind[]);
    const createAscendingValues = (count: number) =>
      Array.from({ length: count }, (_, index) => min + ((max - min) * (index + 1)) / 7);
    const parameters =
      kind === 'points'
        ? createAscendingValues(3).flatMap((x, index) => [x, index / 2])
        : createAscendingValues(SHAPES[kind].parameters.length);
    const error =
      SHAPES[kind].validateParameters(parameters) ?? validateTerm({ kind, parameters }, min, max, 0.5);
    return error ? { kind: 'interval', parameters: [min, max] } : { kind, parameters };
  }

  drawVariable(name: string, role: Variable['role']): Variable {
    const names = this.drawNames(this.drawInteger(1, 4));
    const scale = this.drawItem(['numeric', 'numeric', 'ordered', 'nominal'] as const);
    const optionalFields = {
      ...(this.drawBoolean(3) && { unit: this.drawText() }),
      ...(role === 'input' && this.drawBoolean(3) && { required: true }),
    };
    if (scale !== 'numeric')
      return { ...createCategoricalVariable(name, role, scale, names), ...optionalFields };
    const min = this.drawInteger(-5, 5) / 3;
    const max = min + this.drawInteger(1, 100);
    const shapes = this.drawBoolean()
      ? createUniformTriangles(min, max, names.length)
      : names.map(() => this.drawShape(min, max));
    return {
      name,
      role,
      scale,
      min,
      max,
      terms: names.map((term, index) => ({ name: term, shape: shapes[index] })),
      ...optionalFields,
    };
  }

  drawCondition(depth: number): Condition {
    const kinds = [
      'is',
      'is',
      'at least',
      'at most',
      'compare',
      'unknown',
      'not',
      'hedge',
      'and',
      'or',
      'and',
    ] as const;
    const kind = this.drawItem(depth > 0 ? kinds : kinds.slice(0, 6));
    if (kind === 'not') return { kind, operand: this.drawCondition(depth - 1) };
    if (kind === 'hedge')
      return {
        kind,
        hedge: this.drawItem(Object.keys(HEDGES) as 'very'[]),
        operand: this.drawCondition(depth - 1),
      };
    if (kind === 'and' || kind === 'or')
      return { kind, operands: this.drawArray(2, 4, () => this.drawCondition(depth - 1)) };
    const variable = this.drawItem(this.findVariableIndices(({ role }) => role === 'input'));
    const { scale } = this.ruleBase.variables[variable];
    if (kind === 'unknown') return { kind, variable };
    if (scale === 'nominal') return { kind: 'is', variable, term: this.drawTermIndex(variable) };
    if (kind !== 'compare') return { kind, variable, term: this.drawTermIndex(variable) };
    const value = scale === 'numeric' ? this.drawNumber() : this.drawTermIndex(variable);
    return { kind, variable, comparison: this.drawItem(['<', '<=', '>', '>='] as const), value };
  }

  drawConsequent(output: number): Consequent {
    const isNumeric = this.ruleBase.variables[output].scale === 'numeric';
    if (!isNumeric || this.drawBoolean())
      return {
        kind: 'term',
        output,
        term: this.drawTermIndex(output),
        ...(isNumeric && this.drawBoolean(3) && { negated: true }),
      };
    const parts = this.getNonNominalInputs().flatMap((variable) =>
      this.drawBoolean() ? [{ variable, factor: this.drawNumber() }] : [],
    );
    return { kind: 'formula', output, formula: { constant: this.drawNumber(), parts } };
  }

  getNonNominalInputs = () =>
    this.findVariableIndices(({ role, scale }) => role === 'input' && scale !== 'nominal');

  drawRule(name: string, outputs: number[]): Rule {
    const consequents = outputs
      .slice(this.drawInteger(0, outputs.length - 1))
      .map((output) => this.drawConsequent(output));
    const networks = this.ruleBase.networks.filter(({ output }) => output === consequents[0].output);
    const confidence = networks.map(() => ({ centre: this.drawNumber(), width: 0.5 }));
    return {
      condition: this.drawCondition(3),
      consequents,
      weight: this.drawItem([1, 1, 0, 0.35]),
      priority: this.drawItem([0, 0, 2, -1]),
      ...(this.drawBoolean() && { name }),
      ...(this.drawBoolean(3) && { because: this.drawText() }),
      ...(consequents.length === 1 && confidence.length > 0 && { confidence }),
    };
  }

  drawCase(outputs: number[]): Case {
    const given = this.ruleBase.variables.map(({ role, scale, min, max }, index) => {
      if (role === 'output' || this.drawBoolean(3)) return null;
      if (scale !== 'numeric') return this.drawTermIndex(index);
      const shape = this.drawShape(min, max);
      return shape.kind === 'number' || this.drawBoolean() ? this.drawNumber() : shape;
    });
    const expectations = this.drawArray(0, 3, (): Case['expectations'][number] => {
      const output = this.drawItem(outputs);
      if (this.drawBoolean(3)) return { output, kind: 'status', status: this.drawItem(STATUSES) };
      if (this.ruleBase.variables[output].scale !== 'numeric' || this.drawBoolean())
        return { output, kind: 'term', term: this.drawTermIndex(output) };
      return { output, kind: 'value', value: this.drawNumber(), ...(this.drawBoolean() && { within: 0.5 }) };
    });
    return { given, expectations, ...(this.drawBoolean() && { name: this.drawNames(1)[0] }) };
  }

  drawSettings(outputs: number[]) {
    const { settings, variables } = this.ruleBase;
    for (const name of SETTING_NAMES.filter(() => this.drawBoolean(4))) {
      const { choices, targetRole, noneValue } = SETTINGS[name];
      const value = choices
        ? this.drawItem(choices)
        : name === 'closest'
          ? 3
          : this.drawItem([0, 0.25, noneValue ?? 0.5]);
      const output = this.drawItem(outputs);
      const isPerOutput =
        targetRole === 'output' &&
        this.drawBoolean() &&
        (name !== 'conflict' || variables[output].scale === 'ordered');
      if (name === 'weight') settings.weight[0] = Number(value);
      else Object.assign(isPerOutput ? (settings.byOutput[output] ??= {}) : settings, { [name]: value });
    }
  }

  drawRuleBase(): RuleBase {
    const { ruleBase } = this;
    const inputCount = this.drawInteger(1, 3);
    ruleBase.variables = this.drawNames(inputCount + this.drawInteger(1, 2)).map((name, index) =>
      this.drawVariable(name, index < inputCount ? 'input' : 'output'),
    );
    const outputs = this.findVariableIndices(({ role }) => role === 'output');
    const nonNominalInputs = this.getNonNominalInputs();
    ruleBase.networks = this.drawArray(0, nonNominalInputs.length > 0 ? 2 : 0, () => ({
      output: this.drawItem(outputs),
      inputs: nonNominalInputs,
      bias: this.drawNumber(),
      nodes: this.drawArray(0, 2, () => ({
        gain: this.drawNumber(),
        bias: this.drawNumber(),
        weights: nonNominalInputs.map(this.drawNumber),
      })),
    }));
    ruleBase.rules = this.drawNames(this.drawInteger(0, 4)).map((name) => this.drawRule(name, outputs));
    ruleBase.otherwise = outputs
      .filter(() => this.drawBoolean(3))
      .map((output) => this.drawConsequent(output));
    ruleBase.cases = this.drawArray(0, 2, () => this.drawCase(outputs));
    const nonNominalOutputs = outputs.filter((output) => ruleBase.variables[output].scale !== 'nominal');
    ruleBase.directions = nonNominalInputs.slice(0, 1).flatMap((input) =>
      nonNominalOutputs.map((output) => ({
        output,
        input,
        trend: this.drawItem(['rises', 'falls'] as const),
        ...(this.drawBoolean() && { awayFrom: this.drawTermIndex(input) }),
      })),
    );
    this.drawSettings(outputs);
    return this.drawBoolean() ? { ...ruleBase, title: this.drawText() } : ruleBase;
  }
}

const getNumberArbitrary = () => NUMBER;
const getTextArbitrary = () => TEXT;
const createNamesArbitrary = (count: number) =>
  fc.uniqueArray(NAME, { minLength: count, maxLength: count, selector: foldName });

/** Valid rule bases that cover the whole language, with keywords and other edge cases as names. */
export const arbitraryRuleBase = fc
  .noShrink(fc.gen())
  .map((generate) => new RuleBaseGenerator(generate).drawRuleBase());

const TRIVIA = [
  ' ',
  ' ',
  ' ',
  ' ',
  ' ',
  ' ',
  '\t ',
  '\n',
  '\n\n\n  ',
  ' # "note" if\n',
  '\n# margin\n',
  '\n  # indented\n',
];

/** Returns an arbitrary of the text of `ruleBase` with random whitespace and comments between its tokens. */
export function createLayoutArbitrary(ruleBase: RuleBase) {
  const text = printRuleBase(ruleBase);
  const lexemes = tokeniseText(text).map(({ start, end }) => text.slice(start, end));
  const triviaArbitrary = fc.array(fc.constantFrom(...TRIVIA), { minLength: 1, maxLength: 40, size: 'max' });
  return triviaArbitrary.map((trivia) =>
    lexemes.map((lexeme, index) => lexeme + trivia[index % trivia.length]).join(''),
  );
}
