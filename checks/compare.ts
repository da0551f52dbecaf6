// Compares Lacuna's output values with fuzzylite's.
import { compile } from '../shared/inference/model';
import type { RuleBase } from '../shared/rule-base';
import { evaluateWithFuzzylite, getOutputRangeWidths } from './fuzzylite';
import { convertPointToObservation, createSamplePoints } from './sample-points';

const SAMPLE_POINT_COUNT = 100;
const TOLERANCE = 1e-3;
/** fuzzylite treats a firing strength below this value as 0. */
const FUZZYLITE_STRENGTH_EPSILON = 1e-6;

/** Counts of compared output values, by result. */
export interface ComparisonStats {
  /** fuzzylite returned a number, and Lacuna's value is within `TOLERANCE` of it. */
  agreedCount: number;
  /** The values agreed once Lacuna also ignored rules weaker than `FUZZYLITE_STRENGTH_EPSILON`. */
  agreedWithThresholdCount: number;
  /** fuzzylite returned NaN and Lacuna returned a value or a note, or Lacuna reported a tie. */
  answeredCount: number;
  /** Lacuna interpolated, and a gap-filling rule made fuzzylite return a number. */
  filledCount: number;
  /** The maximum difference among the agreeing values, as a fraction of the output's range. */
  maxDifference: number;
  failures: string[];
}

export function sumComparisonStats(statsList: readonly ComparisonStats[]): ComparisonStats {
  const sumCounts = (
    key: 'agreedCount' | 'agreedWithThresholdCount' | 'answeredCount' | 'filledCount',
  ): number => statsList.reduce((total, stats) => total + stats[key], 0);
  return {
    agreedCount: sumCounts('agreedCount'),
    agreedWithThresholdCount: sumCounts('agreedWithThresholdCount'),
    answeredCount: sumCounts('answeredCount'),
    filledCount: sumCounts('filledCount'),
    maxDifference: Math.max(0, ...statsList.map(({ maxDifference }) => maxDifference)),
    failures: statsList.flatMap(({ failures }) => failures),
  };
}

interface ComparisonOptions {
  /** If 'complete', fuzzylite must return a number wherever Lacuna does. */
  gapFilling?: 'complete' | 'partial';
  /** True if the export warned of weak matches. Otherwise Lacuna's value must be the fired one wherever a rule fires. */
  allowsWeakMatches?: boolean;
}

/**
 * Evaluates `ruleBase` in Lacuna and `engine` (FLL source) in fuzzylite at the same sample points, and counts
 * the results.
 */
export async function compareWithFuzzylite(
  directory: string,
  name: string,
  ruleBase: RuleBase,
  engine: string,
  { gapFilling, allowsWeakMatches }: ComparisonOptions = {},
): Promise<ComparisonStats> {
  const points = createSamplePoints(ruleBase, SAMPLE_POINT_COUNT);
  const fuzzyliteValues = await evaluateWithFuzzylite(directory, engine, points);
  const rangeWidths = getOutputRangeWidths(engine);
  const model = compile(ruleBase);
  const thresholdedModel = compile({
    ...ruleBase,
    settings: {
      ...ruleBase.settings,
      threshold: Math.max(FUZZYLITE_STRENGTH_EPSILON, ruleBase.settings.threshold),
    },
  });
  const stats = sumComparisonStats([]);
  points.forEach((point, rowIndex) => {
    const observation = convertPointToObservation(ruleBase, point);
    model.conclude(observation).forEach(({ output, value, notes }, columnIndex) => {
      const expected = fuzzyliteValues[rowIndex][columnIndex];
      const computeDifference = (actual: number | null): number =>
        actual === null ? Infinity : Math.abs(actual - expected) / rangeWidths[columnIndex];
      const firingOnlyResult = model.concludeOutput(output, observation, { firingOnly: true });
      const getThresholdedValue = (): number | null => {
        const conclusion = thresholdedModel.concludeOutput(output, observation, { firingOnly: true });
        return conclusion.rules.length > 0 ? conclusion.value : null;
      };
      const hasOnlyWeakRules = (): boolean =>
        firingOnlyResult.rules.length > 0 && getThresholdedValue() === null;
      if (firingOnlyResult.value !== null && value !== firingOnlyResult.value && !allowsWeakMatches) {
        return void stats.failures.push(
          `${name}: at ${point.join(' ')}, ${ruleBase.variables[output].name} is ${value}, but the fired value is ${firingOnlyResult.value}`,
        );
      }
      if (Number.isNaN(expected)) {
        const isMissed =
          getThresholdedValue() !== null ||
          (gapFilling === 'complete' && value !== null && !hasOnlyWeakRules());
        if (!isMissed && (value !== null || notes.length > 0)) return void stats.answeredCount++;
      } else if (notes.some(({ code }) => code === 'tie')) return void stats.answeredCount++;
      else if (gapFilling && firingOnlyResult.value === null) return void stats.filledCount++;
      else if (computeDifference(firingOnlyResult.value) <= TOLERANCE) {
        stats.maxDifference = Math.max(stats.maxDifference, computeDifference(firingOnlyResult.value));
        return void stats.agreedCount++;
      } else if (
        computeDifference(getThresholdedValue()) <= TOLERANCE ||
        (hasOnlyWeakRules() && ruleBase.otherwise.length > 0)
      )
        return void stats.agreedWithThresholdCount++;
      stats.failures.push(
        `${name}: at ${point.join(' ')}, ${ruleBase.variables[output].name} is ${expected} in fuzzylite and ${value} in Lacuna`,
      );
    });
  });
  return stats;
}
