// Conversion steps shared by imported inputs and outputs.
import { SHAPES, type Shape } from '../../fuzzy/shapes';
import { InputError } from '../../problem';
import type { Formula, Variable } from '../../rule-base';
import type { ConversionNotes } from '../conversion-notes';
import { UniqueNameAllocator } from '../unique-names';
import type { ImportedTerm, ImportedVariable } from './imported-rule-base';
import type { NumericRange } from '../ranges';
import { normalizeShape } from './normalize-shape';

export interface VariableConversionContext {
  importedVariable: ImportedVariable;
  /** The variable's unique name in Lacuna. */
  name: string;
  /** The number of rule references to each term. */
  termUseCounts: number[];
  notes: ConversionNotes;
}

export interface ConvertedVariable {
  variable: Variable;
  /**
   * For each imported term: its index in `variable.terms`, the formula that replaces it, or undefined if it
   * was dropped.
   */
  termMappings: (number | Formula | undefined)[];
}

/** Larger than any real quantity, and small enough that squares do not overflow. */
const MAX_MAGNITUDE = 1e100;

export const isShape = (definition: Shape | Formula | undefined): definition is Shape =>
  !!definition && 'kind' in definition;
export const isWithinMagnitudeLimit = (value: number): boolean => Math.abs(value) <= MAX_MAGNITUDE;

/** Returns `definition` with its shape normalised. Throws `InputError` if a parameter is invalid. */
function validateDefinition(definition: Shape | Formula): Shape | Formula {
  const shape = isShape(definition) ? normalizeShape(definition) : undefined;
  const numbers = isShape(definition)
    ? (shape?.parameters ?? [])
    : [definition.constant, ...definition.parts.map(({ factor }) => factor)];
  const isOpenShoulder = (value: number, index: number): boolean =>
    shape?.kind === 'gaussian2' && value === [-Infinity, NaN, Infinity, NaN][index];
  const invalidNumbers = numbers.filter(
    (value, index) => !isWithinMagnitudeLimit(value) && !isOpenShoulder(value, index),
  );
  if (invalidNumbers.length > 0)
    throw new InputError(`It has ${invalidNumbers[0]} where an ordinary number belongs.`);
  const validationError = shape && SHAPES[shape.kind].validateParameters(shape.parameters);
  if (validationError) throw new InputError(`I${validationError.slice(1)}.`);
  return shape ?? definition;
}

/**
 * Parses and validates each term, and maps it through `convert`. An unsupported term throws `InputError` if a
 * rule uses it; otherwise it gets a note and an undefined entry.
 */
export function parseTermDefinitions<Definition>(
  { importedVariable, name, termUseCounts, notes }: VariableConversionContext,
  convert: (definition: Shape | Formula, term: ImportedTerm) => Definition,
): (Definition | undefined)[] {
  return importedVariable.terms.map((term, termIndex) => {
    try {
      return convert(validateDefinition(term.parseDefinition()), term);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const termLabel = `Term ${term.name} of ${name}`;
      if (termUseCounts[termIndex] > 0)
        throw new InputError(`${termLabel} can't be imported. ${error.message}`, error.line ?? term.line);
      notes.addInfo(
        'term-left-out',
        `${termLabel} is left out, and no rule uses it. ${error.message}`,
        term.line,
      );
      return undefined;
    }
  });
}

/** Returns the range that the file declares, and takes any missing or invalid bound from `inferRange`. */
export function resolveDeclaredRange(
  { importedVariable, name, notes }: VariableConversionContext,
  inferRange: () => NumericRange,
): NumericRange {
  const { min, max, line } = importedVariable;
  if (min > max) throw new InputError(`The range of ${name} runs backwards, from ${min} to ${max}.`, line);
  if (isWithinMagnitudeLimit(min) && isWithinMagnitudeLimit(max) && min < max) return [min, max];
  const [inferredMin, inferredMax] = inferRange();
  const range: NumericRange = [
    isWithinMagnitudeLimit(min) && min < inferredMax ? min : inferredMin,
    isWithinMagnitudeLimit(max) && max > inferredMin && max > min ? max : inferredMax,
  ];
  if (!(range[0] < range[1] && range.every(isWithinMagnitudeLimit)))
    throw new InputError(`${name} needs a range. Give it one.`, line);
  notes.addInfo(
    'range-inferred',
    'Where the file gives no range, one is chosen to suit the terms. Check the ranges, since Lacuna keeps values within them.',
    line,
  );
  return range;
}

/** Builds the variable from the shapes in `definitions`, with unique term names. */
export function createConvertedVariable(
  { importedVariable, name, notes }: VariableConversionContext,
  [min, max]: NumericRange,
  definitions: readonly (Shape | Formula | undefined)[],
): ConvertedVariable {
  const variable: Variable = {
    name,
    role: importedVariable.role,
    scale: 'numeric',
    min,
    max,
    unit: importedVariable.unit,
    terms: [],
  };
  const uniqueNames = new UniqueNameAllocator();
  const termMappings = definitions.map((definition, termIndex) => {
    if (!isShape(definition)) return definition;
    const { displayName, name: sourceName, line } = importedVariable.terms[termIndex];
    const termName = uniqueNames.allocate(displayName ?? sourceName, `term ${termIndex + 1}`);
    if (termName !== sourceName.trim()) {
      notes.addInfo(
        'renamed',
        `Term ${termIndex + 1} of ${name}, "${sourceName}", is called "${termName}" here.`,
        line,
      );
    }
    return variable.terms.push({ name: termName, shape: definition }) - 1;
  });
  return { variable, termMappings };
}
