import { clamp } from '../math';
import { createSeededRandom } from '../random';
import { formatPercent } from '../text/numbers';
import { sampleValue } from '../regions/domain';
import { findUncoveredSubBox, computeUncoveredFraction } from '../regions/uncovered';
import type { OutputAuditContext } from './audit-context';
import { StepBudget } from '../step-budget';

export interface Coverage {
  output: number;
  /**
   * Fraction of the input space in which a rule fires, with every input known and uniformly distributed over
   * its range.
   */
  share: number;
  /**
   * Present if `share` is a Monte Carlo estimate: the sample count, and the half-width of its 95% confidence
   * interval.
   */
  sampled?: { situations: number; margin: number };
  /** True if `share` is 1 but some single values are uncovered. */
  pinholes?: boolean;
  /** True if the rules reference upstream outputs, and so count only where those outputs' rules also fire. */
  chained?: boolean;
  /** True if the output has an `otherwise`, which applies to the uncovered fraction. */
  otherwise: boolean;
}

const BASE_STEP_BUDGET = 150_000;
const STEPS_PER_BOX = 100;
const MAX_SAMPLE_COUNT = 10_000;
const RULE_EVALUATION_BUDGET = 1e6;
const MIN_SAMPLE_COUNT = 1000;

/** Estimates coverage from `sampleCount` seeded uniform random points. */
function estimateCoverage(
  context: OutputAuditContext,
  sampleCount: number,
  isCovered: (point: number[]) => boolean,
): Coverage {
  const random = createSeededRandom(1);
  let hitCount = 0;
  for (let sampleIndex = 0; sampleIndex < sampleCount; sampleIndex++) {
    if (isCovered(context.ruleBase.variables.map((variable) => sampleValue(variable, random)))) hitCount++;
  }
  // Agresti–Coull interval, whose width stays above 0 when all samples have the same result.
  const centre = (hitCount + 2) / (sampleCount + 4);
  const margin = 1.96 * Math.sqrt((centre * (1 - centre)) / (sampleCount + 4));
  const { output, chained, hasOtherwise: otherwise } = context;
  return {
    output,
    share: hitCount / sampleCount,
    sampled: { situations: sampleCount, margin },
    chained,
    otherwise,
  };
}

/**
 * Computes the output's coverage exactly from its firing regions. Falls back to sampling if the rules are
 * chained, a region is inexact, or the step budget runs out.
 */
export function measureCoverage(context: OutputAuditContext): Coverage {
  const { model, output, rules } = context;
  if (context.chained || rules.some(({ firing }) => !firing.exact)) {
    const sampleCount = clamp(
      Math.floor(RULE_EVALUATION_BUDGET / context.ruleBase.rules.length),
      MIN_SAMPLE_COUNT,
      MAX_SAMPLE_COUNT,
    );
    return estimateCoverage(
      context,
      sampleCount,
      (point) => model.concludeOutput(output, point, { firingOnly: true }).rules.length > 0,
    );
  }
  const boxes = rules.flatMap(({ firing }) => firing.boxes);
  const { variables } = context.ruleBase;
  const createBudget = (): StepBudget => new StepBudget(BASE_STEP_BUDGET + STEPS_PER_BOX * boxes.length);
  const uncoveredFraction = computeUncoveredFraction(variables, boxes, createBudget());
  if (uncoveredFraction === undefined)
    return estimateCoverage(context, MAX_SAMPLE_COUNT, (point) => context.firingIndex.containsPoint(point));
  // Rounds off the floating-point error accumulated by summing many slices.
  const coveredFraction = Math.max(0, Number((1 - uncoveredFraction).toFixed(12)));
  const hasPointGaps =
    coveredFraction === 1 && findUncoveredSubBox(variables, boxes, [], createBudget()) !== undefined;
  return {
    output,
    share: coveredFraction,
    otherwise: context.hasOtherwise,
    ...(hasPointGaps && { pinholes: true }),
  };
}

/** As in "31%" or "about 31%". */
export function formatCoverage({ share, sampled, pinholes }: Coverage): string {
  const percent = pinholes ? '>99%' : formatPercent(Math.max(share, Number.MIN_VALUE));
  return sampled && !/^[<>]/.test(percent) ? `about ${percent}` : percent;
}

/**
 * Returns the entry with the lowest `share`, preferring outputs without an `otherwise`. Used where only one
 * figure is displayed.
 */
export function findLowestCoverage(coverage: readonly Coverage[]): Coverage | undefined {
  return coverage.toSorted((a, b) => Number(a.otherwise) - Number(b.otherwise) || a.share - b.share).at(0);
}
