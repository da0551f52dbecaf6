import type { Model } from '../../inference/model';
import type { Condition, Variable } from '../../rule-base';
import { computeValueRange } from '../dataset';
import type { LabelledExamples } from '../prediction';
import { findRoundestNumber } from '../../math';
import { getUsableInputs, getInputValues } from './gap-columns';

const MAX_BOUNDS = 4;
/** How far rounding may move a bound outwards, as a fraction of the input's range. */
const ROUNDING_TOLERANCE = 0.02;

interface InputBound {
  condition: Condition;
  excludesValue(value: number): boolean;
}

/** Returns the bounds on `variable` that enclose all `gapValues`. */
function createInputBounds(
  variable: number,
  { scale, ...range }: Variable,
  gapValues: Float64Array,
): InputBound[] {
  const { min, max } = computeValueRange(gapValues);
  if (min > max) return [];
  if (scale !== 'numeric' && min === max) {
    return [
      {
        condition: { kind: 'is', variable, term: min },
        excludesValue: (value) => value < min || value > max,
      },
    ];
  }
  if (scale === 'nominal') return [];
  if (scale === 'ordered') {
    return [
      { condition: { kind: 'at least', variable, term: min }, excludesValue: (value) => value < min },
      { condition: { kind: 'at most', variable, term: max }, excludesValue: (value) => value > max },
    ];
  }
  const tolerance = ROUNDING_TOLERANCE * (range.max - range.min);
  const [low, high] = [
    findRoundestNumber(min - tolerance, min, min),
    findRoundestNumber(max, max + tolerance, max),
  ];
  return [
    {
      condition: { kind: 'compare', variable, comparison: '>=', value: low },
      excludesValue: (value) => value < low,
    },
    {
      condition: { kind: 'compare', variable, comparison: '<=', value: high },
      excludesValue: (value) => value > high,
    },
  ];
}

/**
 * Returns up to MAX_BOUNDS conditions that enclose `gapExamples` and exclude the most rows of `allExamples`.
 */
export function findBoundingConditions(
  model: Model,
  gapExamples: LabelledExamples,
  allExamples: LabelledExamples,
): Condition[] {
  const bounds = getUsableInputs(model, gapExamples.output).flatMap((input) => {
    const values = getInputValues(allExamples, input);
    return createInputBounds(input, model.base.variables[input], getInputValues(gapExamples, input)).map(
      ({ condition, excludesValue }) => ({
        condition,
        excludedCount: values.filter(excludesValue).length,
      }),
    );
  });
  const bestBounds = bounds.toSorted((a, b) => b.excludedCount - a.excludedCount).slice(0, MAX_BOUNDS);
  // If every row is a gap row, no bound excludes any row, and only the first bound is used.
  const selectedBounds = bestBounds.filter(
    ({ excludedCount }, index) => index === 0 || excludedCount > bestBounds[0].excludedCount / 4,
  );
  return bounds.filter((bound) => selectedBounds.includes(bound)).map(({ condition }) => condition);
}
