// Computes the values of one variable that satisfy a single proposition.
import { getKnotsInRange } from '../fuzzy/curve';
import { DISJUNCTIONS, type Disjunction } from '../fuzzy/operators';
import { SHAPES } from '../fuzzy/shapes';
import type { TermGeometry } from '../fuzzy/term-geometry';
import type { Proposition, Variable } from '../rule-base';
import { getReferencedTerms } from '../logic/dnf';
import { getKnownDomain } from './domain';
import { computeAlphaCut, type AlphaLevel, type MembershipProfile } from './alpha-cut';
import {
  intersectValueSets,
  getNextFloat,
  createPointInterval,
  unionValueSets,
  UNKNOWN,
  type ValueSet,
} from './value-set';

const KNOTS_PER_SEGMENT = 8;
/**
 * A smooth term may only approach 1, so it counts as holding fully at this fraction of its peak degree. A
 * peak below `MIN_PEAK_DEGREE` is taken to be `MIN_PEAK_DEGREE`.
 */
const NEAR_PEAK_FRACTION = 0.999;
const MIN_PEAK_DEGREE = 0.9;

/** Returns the variable's `min` and `max` and the breakpoints of `terms` between them, sorted. */
export function getTermBreakpoints(
  { min, max }: Variable,
  terms: readonly Pick<TermGeometry, 'shape'>[],
): number[] {
  return getKnotsInRange(
    terms.flatMap(({ shape }) => SHAPES[shape.kind].getBreakpoints(shape.parameters)),
    min,
    max,
  );
}

const isSmooth = ({ shape }: TermGeometry): boolean => SHAPES[shape.kind].isSmooth;

/** Returns the membership function of the disjunction of `terms` under the operator `or`. */
function createMembershipProfile(
  variable: Variable,
  terms: readonly TermGeometry[],
  or: Disjunction,
): MembershipProfile {
  const breakpoints = getTermBreakpoints(variable, terms);
  const subdivisionCount = terms.length > 1 || isSmooth(terms[0]) ? KNOTS_PER_SEGMENT : 1;
  const knots = breakpoints.flatMap((x, breakpointIndex) =>
    breakpointIndex === breakpoints.length - 1
      ? [x]
      : Array.from(
          { length: subdivisionCount },
          (_, subdivisionIndex) =>
            x + ((breakpoints[breakpointIndex + 1] - x) * subdivisionIndex) / subdivisionCount,
        ),
  );
  return {
    knots: [...new Set(knots)],
    getDegree: (x) => terms.reduce((degree, term) => DISJUNCTIONS[or](degree, term.computeDegree(x)), 0),
  };
}

interface AlphaCutOptions {
  level: AlphaLevel;
  or: Disjunction;
  /** If true, degrees near the peak of a smooth term count as 1. */
  allowNearPeak: boolean;
}

function computeTermsAlphaCut(
  variable: Variable,
  terms: readonly TermGeometry[],
  options: AlphaCutOptions,
): ValueSet {
  const profile = createMembershipProfile(variable, terms, options.or);
  if (!options.allowNearPeak || !terms.some(isSmooth))
    return computeAlphaCut(variable, profile, options.level);
  const peakDegree = profile.knots.reduce((max, x) => Math.max(max, profile.getDegree(x)), MIN_PEAK_DEGREE);
  return computeAlphaCut(variable, profile, { degree: NEAR_PEAK_FRACTION * peakDegree, inclusive: true });
}

/** Returns the values of `variable` at which the degree of `proposition` passes `options.level`. */
export function computePassingValues(
  variable: Variable,
  terms: readonly TermGeometry[],
  proposition: Proposition,
  options: AlphaCutOptions,
): ValueSet {
  if (proposition.kind === 'unknown') return createPointInterval(UNKNOWN);
  const domain = getKnownDomain(variable);
  if (proposition.kind === 'compare') {
    const isEdgeAtValue = proposition.comparison === '<' || proposition.comparison === '>=';
    const numericEdge = isEdgeAtValue ? proposition.value : getNextFloat(proposition.value);
    const edge = variable.scale === 'numeric' ? numericEdge : Math.ceil(numericEdge);
    return intersectValueSets(
      domain,
      proposition.comparison.startsWith('<') ? [-Infinity, edge] : [edge, Infinity],
    );
  }
  const termIndices = getReferencedTerms(proposition, terms);
  if (variable.scale !== 'numeric') return unionValueSets(termIndices.map((label) => [label, label + 1]));
  if (options.or !== 'max')
    return computeTermsAlphaCut(
      variable,
      termIndices.map((term) => terms[term]),
      options,
    );
  return unionValueSets(termIndices.map((term) => computeTermsAlphaCut(variable, [terms[term]], options)));
}
