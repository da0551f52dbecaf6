// Converts another tool's shape parameters or linear coefficients to a term definition.
import { getExactTrapezoid, type Shape } from '../../fuzzy/shapes';
import { InputError } from '../../problem';
import type { Formula } from '../../rule-base';
import { formatCount } from '../../text/words';
import { findValueByName } from '../dialects/operator-names';
import { FUZZYLITE_SHAPES, type ShapeNames } from '../dialects/shape-names';
import { createConstantFormula } from '../formulas';
import { quoteImportedText, type ImportedVariable } from './imported-rule-base';

/**
 * Converts the tool's shape `name` with the parameters `numbers`. If `allowsHeight` is true, one extra number
 * scales the membership, as in fuzzylite.
 */
export function importShape(names: ShapeNames, name: string, numbers: number[], allowsHeight = false): Shape {
  const foreign = findValueByName(names, name);
  if (!foreign) throw new InputError(`Lacuna has no shape like ${quoteImportedText(name)}.`);
  if (numbers.some(Number.isNaN)) throw new InputError('One of its numbers is "nan".');
  const coordinateCount = Math.max(2, numbers.length - (numbers.length % 2));
  const parameterCount =
    'kind' in foreign ? foreign.parameterOrder.length : (foreign.parameterCount ?? coordinateCount);
  if (numbers.length !== parameterCount && !(allowsHeight && numbers.length === parameterCount + 1)) {
    throw new InputError(
      `${name} takes ${formatCount(parameterCount, 'number')}, but it has ${numbers.length}.`,
    );
  }
  const shape =
    'kind' in foreign
      ? { kind: foreign.kind, parameters: foreign.parameterOrder.map((index) => numbers[index]) }
      : foreign.createShape(numbers.slice(0, parameterCount));
  return scaleHeight(makeWidthsPositive(shape), numbers[parameterCount] ?? 1);
}

/**
 * Replaces width parameters with their absolute values. Training can leave a width negative, and these curves
 * ignore its sign.
 */
function makeWidthsPositive({ kind, parameters }: Shape): Shape {
  const widthIndices =
    kind === 'gaussian2' ? [1, 3] : ['gaussian', 'bell', 'spike'].includes(kind) ? [1] : [];
  return {
    kind,
    parameters: parameters.map((value, index) => (widthIndices.includes(index) ? Math.abs(value) : value)),
  };
}

/**
 * Applies `transform` to the membership at each vertex of a piecewise linear `shape`. Returns undefined for a
 * smooth curve.
 */
export function mapMemberships(shape: Shape, transform: (membership: number) => number): Shape | undefined {
  const vertices = getExactTrapezoid(shape)?.flatMap((x, index) => [x, index === 0 || index === 3 ? 0 : 1]);
  const points = shape.kind === 'points' ? shape.parameters : vertices;
  return (
    points && {
      kind: 'points',
      parameters: points.map((value, index) => (index % 2 ? transform(value) : value)),
    }
  );
}

function scaleHeight(shape: Shape, height: number): Shape {
  const scaled = height === 1 ? shape : mapMemberships(shape, (membership) => membership * height);
  if (!scaled) throw new InputError(`It has the height ${height}, and Lacuna's curves all reach 1.`);
  return scaled;
}

/**
 * Converts `numbers`, a coefficient per input in declaration order and an optional constant, to a formula.
 */
export function convertCoefficientsToFormula(
  numbers: number[],
  variables: readonly ImportedVariable[],
): Formula {
  const inputs = variables.flatMap((variable, index) => (variable.role === 'input' ? [index] : []));
  if (numbers.length !== inputs.length && numbers.length !== inputs.length + 1) {
    throw new InputError(
      `It needs ${inputs.length + 1} numbers, one for each input and a constant, but it has ${numbers.length}.`,
    );
  }
  const addends = inputs.map((variable, index) => ({ variable, factor: numbers[index] }));
  return { constant: numbers[inputs.length] ?? 0, parts: addends.filter((addend) => addend.factor !== 0) };
}

/** Converts a fuzzylite term of any `kind` except `Function`. */
export function importFuzzyliteTerm(
  kind: string,
  numbers: number[],
  variables: readonly ImportedVariable[],
  names: ShapeNames = FUZZYLITE_SHAPES,
): Shape | Formula {
  if (kind.toLowerCase() === 'linear') return convertCoefficientsToFormula(numbers, variables);
  if (kind.toLowerCase() !== 'constant') return importShape(names, kind, numbers, true);
  if (numbers.length !== 1) throw new InputError(`A constant takes 1 number, but it has ${numbers.length}.`);
  return createConstantFormula(numbers[0]);
}
