// With `match = 0` the fired value is exact up to the border of a gap, so the gap's side must meet it. Just outside,
// the terms are widened until the nearest rule fires as far inside its border as the observation lies outside.
// That value fades out over a fraction of a term's side.
import { computeMedian } from '../../collections/arrays';
import type { Conjunction } from '../../fuzzy/operators';
import type { TermGeometry } from '../../fuzzy/term-geometry';
import { clamp } from '../../math';
import type { ConcludeOptions } from '../conclusion';
import type { Mixture } from '../interpolation-trace';
import type { OutputRules } from '../output-rules';
import type { VariableValue } from '../variable-values';
import type { Literal } from './condition-evaluator';
import { Defuzzification } from './defuzzification';
import type { DynamicWeights } from './dynamic-weights';
import { FiringEvaluator } from './firing-evaluator';
import { createFiringTrace } from './trace';

/** With these t-norms, a conjunction is positive exactly where all of its operands are. */
const POSITIVE_CONJUNCTIONS: readonly Conjunction[] = ['min', 'product', 'einstein', 'hamacher'];
/** Widens the terms enough for a rule to fire when the observation is exactly on its border. */
const MIN_WIDENING = 1e-9;

/**
 * The fade width, as a fraction of the median width of the sides of a variable's terms. A rule says little about its
 * own border, so a longer fade is less accurate.
 */
const FADE_FRACTION = 0.2;

/** A literal whose terms all have sloping sides. */
interface SlopingLiteral {
  /** The distance from a border at which the fired value has faded out. */
  fadeWidth: number;
  /** The values at which its degree leaves 0. */
  borders: number[];
  /** The values at which its degree may have a maximum. */
  peaks: number[];
}

/** True if a border value exists: firing has no `threshold` or networks, and `and` keeps the rules' regions. */
export function canFadeFromBorder(
  { settings, variable }: OutputRules,
  dynamicWeights: DynamicWeights,
): boolean {
  return (
    variable.scale === 'numeric' &&
    settings.threshold === 0 &&
    dynamicWeights.networkInputs.length === 0 &&
    POSITIVE_CONJUNCTIONS.includes(settings.and)
  );
}

export class BorderFiring {
  private readonly firing: FiringEvaluator;
  private readonly defuzzification: Defuzzification;
  /** By literal index. */
  private readonly slopingLiterals: (SlopingLiteral | undefined)[];
  private readonly literalValues: Float64Array;

  constructor(
    private readonly outputRules: OutputRules,
    private readonly dynamicWeights: DynamicWeights,
  ) {
    this.firing = new FiringEvaluator(outputRules);
    this.defuzzification = new Defuzzification(outputRules, this.firing, dynamicWeights);
    this.slopingLiterals = this.firing.conditionEvaluator.literals.map((literal) =>
      this.describeLiteral(literal),
    );
    this.literalValues = new Float64Array(this.slopingLiterals.length);
  }

  /** Returns the value at the nearest border and its share, or `undefined` if no border is within the fade width. */
  computeMixture(values: readonly VariableValue[], options: ConcludeOptions): Mixture | undefined {
    const { firing, defuzzification, literalValues, outputRules } = this;
    const { literals } = firing.conditionEvaluator;
    for (let index = 0; index < literals.length; index++)
      literalValues[index] = this.computeCloseness(index, values[literals[index].variable]);
    const firedShare = firing.findMaxCloseness(literalValues, options.without);
    if (firedShare === 0) return undefined;

    const widening = 2 * (1 - firedShare) + MIN_WIDENING;
    for (let index = 0; index < literals.length; index++)
      literalValues[index] = this.computeWidenedDegree(index, values[literals[index].variable], widening);
    if (outputRules.antecedentVariables.length === 1)
      this.excludeOuterLiterals(values[outputRules.antecedentVariables[0]]);
    firing.fireWithDegrees(literalValues, options.without);
    const value = firing.activeEntries.length > 0 ? (defuzzification.computeValue(values).value ?? NaN) : NaN;
    if (Number.isNaN(value)) return undefined;
    const mixture: Mixture = {
      kind: 'border',
      firedValue: clamp(value, outputRules.variable.min, outputRules.variable.max),
      firedShare,
    };
    if (options.trace) {
      mixture.firing = createFiringTrace(
        outputRules,
        firing,
        defuzzification,
        this.dynamicWeights,
        true,
        values,
      );
      mixture.aggregate = defuzzification.getAggregatedSet()?.slice();
    }
    return mixture;
  }

  /** With one input, only the neighbour on each side of the gap may fire. Zeroes the other `literalValues`. */
  private excludeOuterLiterals(value: VariableValue): void {
    if (typeof value !== 'number') return;
    const allBorders = this.slopingLiterals.flatMap((sloping) => sloping?.borders ?? []);
    const lowerBorder = Math.max(...allBorders.filter((border) => border <= value));
    const upperBorder = Math.min(...allBorders.filter((border) => border >= value));
    this.slopingLiterals.forEach((sloping, index) => {
      if (sloping && !sloping.borders.includes(lowerBorder) && !sloping.borders.includes(upperBorder))
        this.literalValues[index] = 0;
    });
  }

  /** Returns 1 if the literal holds at all, falling to 0 at the fade width from its border. */
  private computeCloseness(literalIndex: number, value: VariableValue): number {
    const { conditionEvaluator } = this.firing;
    if (conditionEvaluator.computeLiteralDegree(conditionEvaluator.literals[literalIndex], value) > 0)
      return 1;
    const sloping = this.slopingLiterals[literalIndex];
    if (!sloping || typeof value !== 'number') return 0;
    let closeness = 0;
    for (const border of sloping.borders)
      closeness = Math.max(closeness, 1 - Math.abs(value - border) / sloping.fadeWidth);
    return closeness;
  }

  /** Returns the literal's maximum degree within `widening` fade widths of `value`. */
  private computeWidenedDegree(literalIndex: number, value: VariableValue, widening: number): number {
    const { conditionEvaluator } = this.firing;
    const literal = conditionEvaluator.literals[literalIndex];
    const sloping = this.slopingLiterals[literalIndex];
    if (!sloping || typeof value !== 'number') return conditionEvaluator.computeLiteralDegree(literal, value);
    const radius = widening * sloping.fadeWidth;
    let degree = 0;
    for (const peak of sloping.peaks)
      degree = Math.max(
        degree,
        conditionEvaluator.computeLiteralDegree(literal, clamp(peak, value - radius, value + radius)),
      );
    return degree;
  }

  private describeLiteral({ variable, terms, negated }: Literal): SlopingLiteral | undefined {
    const { variables, geometries } = this.outputRules.termTable;
    const { min, max } = variables[variable];
    const isInside = (x: number): boolean => x > min && x < max;
    const hasVerticalSide = ({ trapezoid: [a, b, c, d], isFitted }: TermGeometry): boolean =>
      !isFitted && ((a === b && a > min) || (c === d && d < max));
    const sideWidths = geometries[variable]
      .flatMap(({ trapezoid: [a, b, c, d] }) => [b - a, d - c])
      .filter((width) => width > 0);
    if (!terms || terms.some(hasVerticalSide) || sideWidths.length === 0) return undefined;
    const findBorders = (term: TermGeometry): number[] =>
      negated
        ? term.vertices.flatMap(([x, y]) =>
            y === 1 && (isInside(x) || term.trapezoid[1] === term.trapezoid[2]) ? [x] : [],
          )
        : term.getSupportIntervals().flat();
    const findPeaks = ({ vertices }: TermGeometry): number[] =>
      vertices.flatMap(([x, y], index) =>
        y > (vertices[index - 1]?.[1] ?? 0) && y >= (vertices[index + 1]?.[1] ?? 0) ? [x] : [],
      );
    return {
      fadeWidth: FADE_FRACTION * computeMedian(sideWidths),
      borders: terms.flatMap(findBorders),
      peaks: negated ? [min, max] : terms.flatMap(findPeaks),
    };
  }
}
