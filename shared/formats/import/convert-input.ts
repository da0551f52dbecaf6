import { computeShapeMembership, type Shape } from '../../fuzzy/shapes';
import { validateTerm } from '../../fuzzy/term-geometry';
import { InputError } from '../../problem';
import {
  createConvertedVariable,
  resolveDeclaredRange,
  isShape,
  parseTermDefinitions,
  type ConvertedVariable,
  type VariableConversionContext,
} from './convert-terms';
import { computeEnclosingRange, widenRange, type NumericRange } from '../ranges';
import { hasVerticalEdge, simplifyShape } from './normalize-shape';

/**
 * Converts an imported input. Widens its range to include the terms that rules use, unless the source tool
 * clamps to it.
 */
export function convertImportedInput(context: VariableConversionContext): ConvertedVariable {
  const { importedVariable, name, termUseCounts, notes } = context;
  const shapes = parseTermDefinitions(context, (definition, term) => {
    if (!isShape(definition))
      throw new InputError('An input needs shapes, and this is a constant or a formula.');
    if (hasVerticalEdge(definition)) {
      notes.addInfo(
        'step',
        'Where a term has two points at the same value, Lacuna takes the higher at exactly that value. Other tools may take the first.',
        term.line,
      );
    }
    return definition;
  });
  const declaredRange = resolveDeclaredRange(context, () => computeEnclosingRange(shapes.filter(isShape)));
  const isValidInRange = (shape: Shape, [min, max]: NumericRange): boolean =>
    !validateTerm(simplifyShape(shape, min, max), min, max, 0);

  // Unless the source tool also clamps, an input value can reach a term outside the declared range.
  const outOfRangeShapes = importedVariable.isClamped
    ? []
    : shapes.filter(
        (shape, termIndex): shape is Shape =>
          !!shape && termUseCounts[termIndex] > 0 && !isValidInRange(shape, declaredRange),
      );
  const range =
    outOfRangeShapes.length > 0
      ? widenRange(declaredRange, computeEnclosingRange(outOfRangeShapes))
      : declaredRange;
  if (range[0] < declaredRange[0] || range[1] > declaredRange[1]) {
    notes.addInfo(
      'range-widened',
      `${name} now runs from ${range[0]} to ${range[1]}, to take in all its terms.`,
      importedVariable.line,
    );
  }

  const convertedShapes = shapes.map((shape, termIndex): Shape | undefined => {
    if (!shape || isValidInRange(shape, range)) return shape && simplifyShape(shape, ...range);
    const { name: termName, line } = importedVariable.terms[termIndex];
    const bound = range.find((x) => computeShapeMembership(shape, x) > 0);
    if (bound === undefined || termUseCounts[termIndex] === 0) {
      notes.addInfo(
        'term-left-out',
        `Term ${termName} of ${name} holds nowhere in its range, so it is left out.`,
        line,
      );
      return undefined;
    }
    if (computeShapeMembership(shape, bound) === 1) return { kind: 'number', parameters: [bound] };
    throw new InputError(
      `Term ${termName} of ${name} holds only in part, and only at ${bound}. Widen the range.`,
      line,
    );
  });
  return createConvertedVariable(context, range, convertedShapes);
}
