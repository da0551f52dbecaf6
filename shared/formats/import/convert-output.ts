import type { Defuzzifier } from '../../fuzzy/operators';
import { clamp } from '../../math';
import { getExactTrapezoid, SHAPES, type Shape } from '../../fuzzy/shapes';
import { validateTerm, createTermGeometry } from '../../fuzzy/term-geometry';
import { InputError } from '../../problem';
import type { Variable } from '../../rule-base';
import { createConstantFormula } from '../formulas';
import {
  createConvertedVariable,
  resolveDeclaredRange,
  isShape,
  isWithinMagnitudeLimit,
  parseTermDefinitions,
  type ConvertedVariable,
  type VariableConversionContext,
} from './convert-terms';
import { requireOperator } from './operator-settings';
import {
  computeShapeExtent,
  computeRangeHull,
  EMPTY_RANGE,
  computeFormulaRange,
  widenRange,
  ensurePositiveWidth,
  type NumericRange,
} from '../ranges';
import { truncateShape, simplifyShape } from './normalize-shape';

export interface ConvertedOutput extends ConvertedVariable {
  defuzzifier: Defuzzifier;
  /** True if the consequents are fuzzy sets, to which implication applies; false if they are values. */
  hasFuzzySets: boolean;
  defaultValue?: number;
}

const SUGENO_DEFUZZIFIERS: readonly Defuzzifier[] = ['average', 'sum', 'singletons'];
/**
 * As a fraction of the range. An interval this narrow does not move the centroid, unless it is the only
 * concluded set.
 */
const NARROW_INTERVAL_FRACTION = 1e-7;

const createSingletonShape = (value: number): Shape => ({ kind: 'number', parameters: [value] });

/** Returns the position of `shape` if it has zero width, otherwise undefined. */
function getSingletonValue(shape: Shape): number | undefined {
  const trapezoid = getExactTrapezoid(shape);
  return trapezoid && trapezoid[0] === trapezoid[3] ? trapezoid[0] : undefined;
}

/**
 * Converts an imported output. `variables` holds the converted inputs, by imported variable index.
 * `isNegated` is true if any rule negates a term of this output.
 */
export function convertImportedOutput(
  context: VariableConversionContext,
  variables: readonly Variable[],
  isNegated: boolean,
): ConvertedOutput {
  const { importedVariable, name, termUseCounts, notes } = context;
  const isConcluded = termUseCounts.some((count) => count > 0);
  const defuzzifier = isConcluded
    ? requireOperator(importedVariable.defuzzifier, `the defuzzifier of ${name}`, importedVariable.line)
    : (importedVariable.defuzzifier?.value ?? 'centroid');
  if (importedVariable.keepsPreviousValue) {
    const message = `Where no rule fires, the file keeps the last value of ${name}. Lacuna never reuses an answer, and interpolates.`;
    notes.addInfo('previous-value', message, importedVariable.line);
  }
  const hasDefault =
    importedVariable.defaultValue !== undefined &&
    isWithinMagnitudeLimit(importedVariable.defaultValue) &&
    !importedVariable.keepsPreviousValue;
  const defaultValue = hasDefault ? importedVariable.defaultValue : undefined;
  return SUGENO_DEFUZZIFIERS.includes(defuzzifier)
    ? convertSugenoOutput(context, defuzzifier, defaultValue, variables)
    : convertMamdaniOutput(context, defuzzifier, defaultValue, isNegated);
}

/**
 * Converts a Sugeno output. Other tools let the value leave the range, so the range is widened to include
 * every possible value.
 */
function convertSugenoOutput(
  context: VariableConversionContext,
  method: Defuzzifier,
  defaultValue: number | undefined,
  variables: readonly Variable[],
): ConvertedOutput {
  const { importedVariable, name, termUseCounts, notes } = context;
  const formulas = parseTermDefinitions(context, (definition) => {
    if (!isShape(definition)) return definition;
    const value = getSingletonValue(definition);
    if (value !== undefined) return createConstantFormula(value);
    throw new InputError(
      `${importedVariable.defuzzifier?.sourceName} needs numbers or formulas, and this is a shape. Lacuna has no Tsukamoto inference.`,
    );
  });
  const valueRanges = formulas.map((formula, termIndex) =>
    formula && (termUseCounts[termIndex] > 0 || formula.parts.length === 0)
      ? computeFormulaRange(formula, variables)
      : EMPTY_RANGE,
  );
  const sumRange = valueRanges.reduce<NumericRange>(
    (sum, [minValue, maxValue], termIndex) =>
      termUseCounts[termIndex]
        ? [
            sum[0] + termUseCounts[termIndex] * Math.min(0, minValue),
            sum[1] + termUseCounts[termIndex] * Math.max(0, maxValue),
          ]
        : sum,
    [0, 0],
  );
  const requiredRange = computeRangeHull([
    ...valueRanges,
    method === 'sum' ? sumRange : EMPTY_RANGE,
    defaultValue === undefined ? EMPTY_RANGE : [defaultValue, defaultValue],
  ]);
  const declaredRange = resolveDeclaredRange(context, () =>
    widenRange(EMPTY_RANGE, ensurePositiveWidth(requiredRange)),
  );
  const range = importedVariable.isClamped ? declaredRange : widenRange(declaredRange, requiredRange);
  if (!range.every(isWithinMagnitudeLimit))
    throw new InputError(`The formulas of ${name} give numbers that are too large.`, importedVariable.line);
  if (range[0] < declaredRange[0] || range[1] > declaredRange[1]) {
    notes.addInfo(
      'range-widened',
      `${name} now runs from ${range[0]} to ${range[1]}, to hold every value that it can get.`,
      importedVariable.line,
    );
  }
  const definitions = formulas.map((formula) =>
    formula?.parts.length === 0 && clamp(formula.constant, ...range) === formula.constant
      ? createSingletonShape(formula.constant)
      : formula,
  );
  // Lacuna's default defuzzifier, `centroid`, already computes the weighted mean of values.
  const isWeightedMean =
    method === 'average' || (method === 'singletons' && importedVariable.aggregation?.value === 'sum');
  return {
    ...createConvertedVariable(context, range, definitions),
    defuzzifier: isWeightedMean ? 'centroid' : method,
    hasFuzzySets: false,
    defaultValue: defaultValue === undefined ? undefined : clamp(defaultValue, ...range),
  };
}

/**
 * Converts a Mamdani output. Defuzzification covers only the range, so the terms must be truncated to it
 * before it is widened.
 */
function convertMamdaniOutput(
  context: VariableConversionContext,
  method: Defuzzifier,
  declaredDefault: number | undefined,
  isNegated: boolean,
): ConvertedOutput {
  const { importedVariable, name, termUseCounts, notes } = context;
  const shapes = parseTermDefinitions(context, (definition) => {
    if (isShape(definition)) return definition;
    throw new InputError(
      `${importedVariable.defuzzifier?.sourceName} needs shapes, and this is a constant or a formula. Use a weighted average.`,
    );
  });
  let range = resolveDeclaredRange(context, () =>
    ensurePositiveWidth(computeRangeHull(shapes.filter(isShape).map(computeShapeExtent))),
  );
  const [min, max] = range;
  let convertedShapes = shapes.map((shape, termIndex) => {
    const simplifiedShape = shape && simplifyShape(shape, min, max);
    if (!simplifiedShape || !validateTerm(simplifiedShape, min, max, 0)) return simplifiedShape;
    const { name: termName, line } = importedVariable.terms[termIndex];
    notes.addInfo(
      'term-left-out',
      `Term ${termName} of ${name} lies outside its range, where it counts for nothing, so it is left out.`,
      line,
    );
    return undefined;
  });

  const usedShapes = convertedShapes.filter(
    (shape, termIndex): shape is Shape => !!shape && termUseCounts[termIndex] > 0,
  );
  const hasOnlySingletons =
    usedShapes.length > 0 &&
    !isNegated &&
    usedShapes.every((shape) => getSingletonValue(shape) !== undefined);
  if (!hasOnlySingletons || method === 'bisector')
    convertedShapes = convertedShapes.map((shape, termIndex) =>
      shape && termUseCounts[termIndex] ? widenSingleton(context, shape, termIndex, range) : shape,
    );

  let defaultValue =
    declaredDefault === undefined || !importedVariable.isClamped
      ? declaredDefault
      : clamp(declaredDefault, min, max);
  if (defaultValue !== undefined && (defaultValue < min || defaultValue > max)) {
    if (isNegated || usedShapes.some(({ kind }) => SHAPES[kind].isSmooth)) {
      const message = `The default of ${name}, ${defaultValue}, lies outside its range, and a wider range would move its conclusions.`;
      notes.addWarning(
        'default-left-out',
        `${message} It is left out, so Lacuna interpolates where no rule fires.`,
        importedVariable.line,
      );
      defaultValue = undefined;
    } else {
      convertedShapes = convertedShapes.map((shape) =>
        shape && !SHAPES[shape.kind].isSmooth ? truncateShape(shape, min, max) : shape,
      );
      range = computeRangeHull([range, [defaultValue, defaultValue]]);
      notes.addInfo(
        'range-widened',
        `${name} now runs from ${range[0]} to ${range[1]}, to hold its default.`,
        importedVariable.line,
      );
    }
  }
  const defuzzifier = hasOnlySingletons && method === 'centroid' ? 'singletons' : method;
  return {
    ...createConvertedVariable(context, range, convertedShapes),
    defuzzifier,
    hasFuzzySets: defuzzifier !== 'singletons',
    defaultValue,
  };
}

/**
 * Replaces a singleton `shape` with a very narrow interval. In the source tool a singleton among fuzzy sets
 * has no area, but in Lacuna it would make the whole conclusion a weighted mean of values.
 */
function widenSingleton(
  { importedVariable, name, notes }: VariableConversionContext,
  shape: Shape,
  termIndex: number,
  [min, max]: NumericRange,
): Shape {
  if (!createTermGeometry(shape, min, max, 0).isNumber) return shape;
  const [value] = shape.parameters;
  const { name: termName, line } = importedVariable.terms[termIndex];
  const message = `Term ${termName} of ${name} has no width. It becomes a very thin interval, which counts only where nothing wider is concluded.`;
  notes.addInfo('sliver', message, line);
  const halfWidth = 10 ** Math.floor(Math.log10((max - min) * NARROW_INTERVAL_FRACTION));
  return {
    kind: 'interval',
    parameters: [value - halfWidth, value + halfWidth].map((bound) => Number(bound.toPrecision(15))),
  };
}
