// Sensitivity analysis: how a conclusion changes when one input varies and the others are fixed.
import { findBoundary, getKnotsInRange } from '../fuzzy/curve';

import { createTermGeometry } from '../fuzzy/term-geometry';
import { createPointTrapezoid } from '../fuzzy/trapezoid';
import type { ConcludeOptions, Conclusion } from '../inference/conclusion';
import type { Model } from '../inference/model';
import type { Observation, RuleBase, Status } from '../rule-base';
import { formatValue, roundForSpan } from '../text/numbers';
import { describeObservedValue } from './explain';
import { collectVariableBreakpoints } from '../inference/sampling/sample-points';

const CURVE_STEP_COUNT = 120;
const SEARCH_STEP_COUNT = 400;
/** An input with more breakpoints than this is sampled only at uniform steps. */
const MAX_BREAKPOINTS = 200;
/** Offset of the samples on each side of a breakpoint, as a fraction of the input's range. */
const BREAKPOINT_OFFSET_FRACTION = 1e-6;

export interface WhatIfPoint {
  x: number;
  value: number | null;
  status: Status;
  /** As `Conclusion.interval`: present only where `continuous` interpolation had a part. */
  interval?: Conclusion['interval'];
}

export interface LabelChange {
  input: number;
  /** The input's new value, and the index of the resulting label. */
  to: number;
  label: number;
  /** The change as a fraction of the input's range. A change of a `one of` label counts as 1. */
  size: number;
  text: string;
}

/**
 * Returns the values at which to sample an input: every label index or, for a numeric input, `stepCount`
 * uniform steps plus each breakpoint and a value on each side of it, so that no discontinuity or narrow term
 * is missed.
 */
function getSampleValues(ruleBase: RuleBase, inputIndex: number, stepCount: number): number[] {
  const { scale, min, max, terms } = ruleBase.variables[inputIndex];
  if (scale !== 'numeric') return [...terms.keys()];
  const breakpoints = collectVariableBreakpoints(ruleBase);
  const offset = BREAKPOINT_OFFSET_FRACTION * (max - min);
  const uniformValues = Array.from(
    { length: stepCount },
    (_, step) => min + ((max - min) * step) / stepCount,
  );
  const inputBreakpoints = breakpoints[inputIndex].length > MAX_BREAKPOINTS ? [] : breakpoints[inputIndex];
  return getKnotsInRange(
    [...uniformValues, ...inputBreakpoints.flatMap((x) => [x - offset, x, x + offset])],
    min,
    max,
  );
}

/** Returns a function that evaluates the output with the input at `inputIndex` set to `x`. */
function createInputSweep(
  model: Model,
  outputIndex: number,
  observation: Observation,
  inputIndex: number,
  options?: ConcludeOptions,
): (x: number) => Conclusion {
  const modifiedObservation = [...observation];
  return (x) => {
    modifiedObservation[inputIndex] = x;
    return model.concludeOutput(outputIndex, modifiedObservation, options);
  };
}

/**
 * Samples the output's value, status and interval over the range of the input at `inputIndex`, with the other
 * inputs fixed.
 */
export function whatIfCurve(
  model: Model,
  outputIndex: number,
  observation: Observation,
  inputIndex: number,
): WhatIfPoint[] {
  const evaluateOutput = createInputSweep(model, outputIndex, observation, inputIndex);
  return getSampleValues(model.base, inputIndex, CURVE_STEP_COUNT).map((x) => {
    const { value, status, interval } = evaluateOutput(x);
    return { x, value, status, ...(interval && { interval }) };
  });
}

/**
 * Returns the nearest value of the input, in each direction, at which the output's label differs from
 * `currentLabel`.
 */
function findLabelChanges(
  model: Model,
  outputIndex: number,
  observation: Observation,
  inputIndex: number,
  currentLabel: number,
): LabelChange[] {
  const variable = model.base.variables[inputIndex];
  const { scale, min, max } = variable;
  const observed = observation[inputIndex] ?? null;
  if (observed === null) return [];
  const currentValue =
    typeof observed === 'number' ? observed : createTermGeometry(observed, min, max, 0).representativeValue;
  const evaluateOutput = createInputSweep(model, outputIndex, observation, inputIndex, { valuesOnly: true });
  const changesLabel = (x: number): boolean => (evaluateOutput(x).value ?? currentLabel) !== currentLabel;
  const sampleValues = getSampleValues(model.base, inputIndex, SEARCH_STEP_COUNT);

  return [
    sampleValues.filter((x) => x < currentValue).reverse(),
    sampleValues.filter((x) => x > currentValue),
  ].flatMap((orderedValues) => {
    const firstChangeIndex = orderedValues.findIndex(changesLabel);
    if (firstChangeIndex === -1) return [];
    let newValue = orderedValues[firstChangeIndex];
    if (scale === 'numeric') {
      const boundary = findBoundary(
        changesLabel,
        newValue,
        orderedValues[firstChangeIndex - 1] ?? currentValue,
      );
      const signedSpan = Math.sign(newValue - currentValue) * (max - min);
      // Prefer the value with the fewest digits that is just past `boundary` and also changes the label.
      const roundedValues = [3, 4, 5, 6].flatMap((digits) =>
        [0, 0.5, 1, 2].map((stepCount) =>
          roundForSpan(boundary + stepCount * signedSpan * 10 ** -digits, max - min, digits),
        ),
      );
      newValue = roundedValues.find((x) => x >= min && x <= max && changesLabel(x)) ?? newValue;
    }
    const newLabel = evaluateOutput(newValue).value ?? currentLabel;
    const outputVariable = model.base.variables[outputIndex];
    const text = `If ${variable.name} were ${describeObservedValue(variable, createPointTrapezoid(newValue))}, ${outputVariable.name} would be ${formatValue(outputVariable, newLabel)}.`;
    return [
      {
        input: inputIndex,
        to: newValue,
        label: newLabel,
        size: scale === 'nominal' ? 1 : Math.abs(newValue - currentValue) / (max - min),
        text,
      },
    ];
  });
}

/**
 * Returns the smallest label-changing adjustment of each known input that can change the label by itself, in
 * ascending order of `size`.
 */
export function smallestChanges(model: Model, outputIndex: number, observation: Observation): LabelChange[] {
  const { value } = model.concludeOutput(outputIndex, observation, { valuesOnly: true });
  if (value === null || model.base.variables[outputIndex].scale === 'numeric') return [];
  const compareBySize = (a: LabelChange, b: LabelChange): number => a.size - b.size;
  return model
    .inputsOf(outputIndex)
    .flatMap((inputIndex) =>
      findLabelChanges(model, outputIndex, observation, inputIndex, value).sort(compareBySize).slice(0, 1),
    )
    .sort(compareBySize);
}
