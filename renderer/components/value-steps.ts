// Step sizes for sliders and drag handles over a variable's range.
import { clamp } from '../../shared/math';
import type { Variable } from '../../shared/rule-base';
import { roundForSpan } from '../../shared/text/numbers';

const STEPS_BY_KEY: Record<string, number | undefined> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
};

/** Returns the smallest number of the form 1, 2 or 5 times a power of ten that is at least `minStep`. */
export function ceilToNiceStep(minStep: number): number {
  const power = 10 ** Math.floor(Math.log10(minStep));
  return Number(
    (power * ([1, 2, 5].find((multiplier) => multiplier * power >= minStep) ?? 10)).toPrecision(1),
  );
}

/** Returns a round step size that divides the variable's range into 100 to 250 steps. */
export function getSliderStep({ min, max }: Variable): number {
  return ceilToNiceStep((max - min) / 250);
}

/** Rounds `x` to the nearest multiple of the slider step, clamped to the variable's range. */
export function snapToStep(variable: Variable, x: number): number {
  const { min, max } = variable;
  const step = getSliderStep(variable);
  return x <= min || x >= max
    ? clamp(x, min, max)
    : clamp(roundForSpan(Math.round(x / step) * step, step), min, max);
}

/** Returns the signed step count of an arrow key: 1, or 10 with Shift. Returns 0 for other keys. */
export function getKeyStepCount({ key, shiftKey }: KeyboardEvent): number {
  return (STEPS_BY_KEY[key] ?? 0) * (shiftKey ? 10 : 1);
}
