// Formats a comparison of several methods, several data sets, or both.
import { computeMean } from '../../shared/collections/arrays';
import { formatRate } from '../../shared/batch/format-rate';
import { getScoreError, type Evaluation } from '../../shared/learning/evaluation';
import { formatErr } from '../../shared/learning/format-metrics';
import { rankMethods, SIGNIFICANCE_LEVEL, type Ranking } from '../../shared/learning/ranking';
import { formatCount } from '../../shared/text/words';
import { alignColumns } from '../align-columns';
import { formatPValue } from './format-outcome';

/** Indexed as `results[datasetIndex][methodIndex]`. */
type EvaluationMatrix = Evaluation[][];

/** Ranks the methods by error. Returns `undefined` for fewer than two data sets or two methods. */
export function computeRanking(results: EvaluationMatrix): Ranking | undefined {
  if (results.length < 2 || results[0].length < 2) return undefined;
  return rankMethods(results.map((row) => row.map(({ score }) => getScoreError(score))));
}

/** Formats the mean accuracy, or the geometric mean Err, followed by the mean rule count. */
function formatScoreCell(evaluations: Evaluation[]): string {
  const errors = evaluations.map(({ score }) => getScoreError(score));
  const isClassification = evaluations[0].score.kind === 'labels';
  const scoreText = isClassification
    ? formatRate(1 - computeMean(errors))
    : formatErr(Math.exp(computeMean(errors.map(Math.log))));
  return `${scoreText} (${computeMean(evaluations.map(({ rules }) => rules)).toFixed(1)})`;
}

function formatRanking({ meanRanks, best, friedman, holm }: Ranking, methodNames: string[]): string[] {
  const verdict = friedman.significant ? 'The methods differ' : 'The methods are not shown to differ';
  const testSummary = `χ² = ${friedman.statistic.toFixed(2)} with ${formatCount(friedman.freedom, 'degree')} of freedom, p ${friedman.p < 0.001 ? '' : '= '}${formatPValue(friedman.p)}`;
  const holmRows = holm
    .toReversed()
    .map(({ method, z, p, level, significant }) => [
      methodNames[method],
      meanRanks[method].toFixed(2),
      z.toFixed(2),
      formatPValue(p),
      level.toFixed(4),
      significant ? 'yes' : 'not shown',
    ]);
  return [
    `Friedman's test: ${testSummary}. ${verdict} at ${SIGNIFICANCE_LEVEL}.`,
    `Holm's test against ${methodNames[best]}, which ranks best:`,
    ...alignColumns([
      ['method', 'mean rank', 'z', 'p', 'level', 'worse'],
      [methodNames[best], meanRanks[best].toFixed(2), '', '', '', ''],
      ...holmRows,
    ]),
  ];
}

export function formatComparison(
  results: EvaluationMatrix,
  datasetNames: string[],
  methodNames: string[],
): string[] {
  const rows = results.map((row, datasetIndex) => [
    datasetNames[datasetIndex],
    ...row.map((evaluation) => formatScoreCell([evaluation])),
  ]);
  const captions: string[] = [];
  for (const [kind, caption, average] of [
    ['labels', 'accuracy', 'mean'],
    ['numbers', 'Err', 'geometric mean'],
  ]) {
    const sameKindResults = results.filter(([{ score }]) => score.kind === kind);
    if (sameKindResults.length > 0) captions.push(caption);
    if (sameKindResults.length > 1)
      rows.push([
        average,
        ...methodNames.map((_, methodIndex) =>
          formatScoreCell(sameKindResults.map((row) => row[methodIndex])),
        ),
      ]);
  }
  const ranking = computeRanking(results);
  return [
    `Held-out ${captions.join(' or ')} (and the mean number of rules)`,
    ...alignColumns([['', ...methodNames], ...rows]),
    ...(ranking ? ['', ...formatRanking(ranking, methodNames)] : []),
  ];
}
