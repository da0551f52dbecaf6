// Outlier scores cluster near 0 with a long negative tail, so their axes use an asinh scale: linear near 0
// and logarithmic beyond.
import type { LinearScaleOptions, Scale } from 'chart.js';
import { findRoundestNumber } from '../../../../shared/math';
import { createAxisStyle } from '../../../charts/theme';

export const scoreToCoordinate = Math.asinh;

export interface AxisRange {
  min: number;
  max: number;
}

/**
 * Returns the score at an axis `coordinate`, rounded to about three digits, as it is written to the rule
 * base.
 */
export function coordinateToScore(coordinate: number): number {
  const score = Math.sinh(coordinate);
  return Number(Math.abs(score) < 1 ? score.toFixed(2) : score.toPrecision(3)) + 0;
}

/** Returns the coordinate range that spans `scores`, padded at both ends. */
export function computeAxisRange(scores: readonly number[]): AxisRange {
  const min = scoreToCoordinate(scores.reduce((minScore, score) => Math.min(minScore, score)));
  const max = scoreToCoordinate(scores.reduce((maxScore, score) => Math.max(maxScore, score)));
  const padding = Math.max(0.1, (max - min) / 16);
  return { min: min - padding, max: max + padding };
}

/** Sets one tick per sixth of `scale`, at the roundest score in the middle 70% of that sixth. */
function setRoundTicks(scale: Scale): void {
  const getScoreAtSixths = (sixths: number): number =>
    Math.sinh(scale.min + (sixths * (scale.max - scale.min)) / 6);
  scale.ticks = [0, 1, 2, 3, 4, 5].map((sixth) => ({
    value: scoreToCoordinate(
      findRoundestNumber(getScoreAtSixths(sixth + 0.15), getScoreAtSixths(sixth + 0.85)),
    ),
  }));
}

/** Returns Chart.js options for an asinh axis over `range`, with ticks labelled by score. */
export function createScoreAxis(
  title: string,
  range: AxisRange,
): ReturnType<typeof createAxisStyle> & AxisRange & Pick<LinearScaleOptions, 'afterBuildTicks'> {
  const baseAxis = createAxisStyle(title);
  const ticks = {
    ...baseAxis.ticks,
    callback: (coordinate: number | string) => String(coordinateToScore(Number(coordinate))),
  };
  return { ...baseAxis, ...range, ticks, afterBuildTicks: setRoundTicks };
}
