// Parses the terms of an FML variable.
import { getKnotsInRange, sampleCurve } from '../../fuzzy/curve';
import { CONJUNCTIONS, DISJUNCTIONS } from '../../fuzzy/operators';
import { computeShapeMembership, SHAPES, type Shape } from '../../fuzzy/shapes';
import { InputError } from '../../problem';
import type { Formula } from '../../rule-base';
import { FML_OPERATORS } from '../dialects/operator-names';
import { FML_SHAPES } from '../dialects/shape-names';
import { createConstantFormula } from '../formulas';
import {
  parseImportedNumber,
  resolveOperator,
  type ImportedTerm,
  type ImportedVariable,
} from './imported-rule-base';
import { requireOperator } from './operator-settings';
import { mapMemberships, convertCoefficientsToFormula, importShape } from './term-definitions';
import { hasVerticalEdge } from './normalize-shape';
import { requireChildElement, type XmlElement } from './xml';

export interface FmlTerm extends ImportedTerm {
  /**
   * True for a complement that no shape can represent: the term keeps its original shape, and each reference
   * to it is negated.
   */
  isInverted?: boolean;
}

/**
 * Parses a term element; errors are deferred to `parseDefinition`. `variable` holds the preceding terms, and
 * `variables` will hold all variables by the time `parseDefinition` is called.
 */
export function parseFmlTerm(
  element: XmlElement,
  variable: ImportedVariable,
  variables: readonly ImportedVariable[],
): FmlTerm {
  const { attributes, children, line } = element;
  const name = attributes.get('name') ?? '';
  if (element.tag === 'tskterm')
    return { name, line, parseDefinition: () => parseTskTerm(element, variables) };
  try {
    if (children.length !== 1) throw new InputError('It needs exactly one shape.');
    const shape =
      children[0].tag === 'circulardefinition'
        ? sampleCircularDefinition(children[0], variable)
        : parseFmlShape(children[0]);
    const finalShape =
      attributes.get('complement')?.toLowerCase() === 'true' ? computeComplement(shape, variable) : shape;
    return finalShape
      ? { name, line, parseDefinition: () => finalShape }
      : { name, line, parseDefinition: () => shape, isInverted: true, displayName: `opposite of ${name}` };
  } catch (error) {
    const parseDefinition = (): never => {
      throw error;
    };
    return { name, line, parseDefinition };
  }
}

/**
 * Returns the complement of `shape`, or undefined if it is a smooth curve or has a vertical edge inside the
 * range. At a vertical edge a shape takes the higher membership, whereas its complement needs the lower.
 */
function computeComplement(shape: Shape, { min, max }: ImportedVariable): Shape | undefined {
  const points = mapMemberships(shape, (degree) => 1 - degree)?.parameters;
  if (!points) return undefined;
  const startIndex = points[0] === points[2] && points[0] <= min ? 2 : 0;
  const endIndex = points.at(-2) === points.at(-4) && points[points.length - 2] >= max ? -2 : points.length;
  const complement: Shape = { kind: 'points', parameters: points.slice(startIndex, endIndex) };
  return hasVerticalEdge(complement) ? undefined : complement;
}

function parseFmlShape({ sourceTag, attributes, children, line }: XmlElement): Shape {
  const method = attributes.get('interpolationmethod') ?? 'linear';
  if (method.toLowerCase() !== 'linear')
    throw new InputError(`Its points are joined by ${method} curves, not straight lines.`);
  const points = children.map((point) =>
    ['x', 'y'].map((key) => parseImportedNumber(point.attributes.get(key) ?? '', point.line)),
  );
  const parameters = [1, 2, 3, 4]
    .flatMap((parameterNumber) => attributes.get(`param${parameterNumber}`) ?? [])
    .map((word) => parseImportedNumber(word, line));
  return importShape(FML_SHAPES, sourceTag, [...parameters, ...points.sort((a, b) => a[0] - b[0]).flat()]);
}

/** Samples, as points, a term that is defined as an `and` or `or` of earlier terms. */
function sampleCircularDefinition(definition: XmlElement, { terms, min, max }: ImportedVariable): Shape {
  const breakpoints: number[] = [];
  const createMembershipFunction = (element: XmlElement): ((x: number) => number) => {
    const { tag, attributes, children, text, line } = element;
    if (tag !== 'termname') {
      const applyOperator =
        tag === 'and'
          ? CONJUNCTIONS[
              requireOperator(
                resolveOperator(FML_OPERATORS.conjunctions, attributes.get('t-norm') ?? 'MIN', line),
                '"and"',
                line,
              )
            ]
          : DISJUNCTIONS[
              requireOperator(
                resolveOperator(FML_OPERATORS.disjunctions, attributes.get('t-conorm') ?? 'MAX', line),
                '"or"',
                line,
              )
            ];
      const curves = children.map(createMembershipFunction);
      return (x) => curves.reduce((degree, curve) => applyOperator(degree, curve(x)), tag === 'and' ? 1 : 0);
    }
    const term: FmlTerm | undefined = terms.find(({ name }) => name === text);
    const shape = term?.parseDefinition();
    if (!shape || !('kind' in shape))
      throw new InputError(`It is built from "${text}", which isn't a term before it.`, line);
    for (const x of SHAPES[shape.kind].getBreakpoints(shape.parameters)) breakpoints.push(x);
    return (x) => Math.abs(Number(term?.isInverted ?? 0) - computeShapeMembership(shape, x));
  };
  const curve = createMembershipFunction(requireChildElement(definition, 'or', 'and'));
  if (!(min < max && Number.isFinite(max - min))) throw new InputError('Its variable needs a range.');
  const vertices = sampleCurve(curve, getKnotsInRange(breakpoints, min, max));
  return {
    kind: 'points',
    parameters: vertices.flatMap(([x, y]) => [Number(x.toPrecision(12)), Number(y.toFixed(9))]),
  };
}

/** Parses a TSK term. FML lists the constant before the coefficients. */
function parseTskTerm(
  { attributes, children, line }: XmlElement,
  variables: readonly ImportedVariable[],
): Formula {
  const [constant = parseImportedNumber('', line), ...factors] = children.map((value) =>
    parseImportedNumber(value.text, value.line),
  );
  return attributes.get('order') === '0'
    ? createConstantFormula(constant)
    : convertCoefficientsToFormula([...factors, constant], variables);
}
