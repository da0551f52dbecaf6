import { evaluateModel } from '../../shared/learning/expert/model-evaluation';
import { formatEvidenceCells, getEvidenceHeadings } from '../../shared/learning/rule-evidence';
import { getRuleName } from '../../shared/rule-base';
import { formatCount } from '../../shared/text/words';
import { alignColumns } from '../align-columns';
import { getDisplayName, printLines } from '../messages';
import type { EvaluateFlags } from './evaluate-methods';
import { loadExamples } from './load-training-data';
import { toOutcomeJson, formatOutcome } from './format-outcome';
import { runWithProgress } from './run-with-progress';

/** Scores the rule base at `rulesPath` on the data at `dataPath`, overall and per rule. */
export async function evaluateRuleBase(
  rulesPath: string,
  dataPath: string,
  flags: EvaluateFlags,
): Promise<void> {
  const { model, examples } = await loadExamples(rulesPath, dataPath, flags);
  const { evidence, ...outcome } = await runWithProgress(dataPath, 'Scoring', () =>
    evaluateModel(model, examples),
  );
  const output = model.base.variables[examples.output];
  const rowCount = examples.targets.length;
  if (flags.json) {
    const byRule = evidence.map((ruleEvidence) => ({
      ...ruleEvidence,
      rule: getRuleName(model.base, ruleEvidence.rule),
    }));
    return printLines(
      JSON.stringify({
        data: getDisplayName(dataPath),
        target: output.name,
        ...toOutcomeJson(outcome),
        byRule,
      }),
    );
  }
  const table = evidence.map((ruleEvidence) => [
    getRuleName(model.base, ruleEvidence.rule),
    ...formatEvidenceCells(ruleEvidence, rowCount),
  ]);
  printLines(
    `${output.name} by ${rulesPath}, on ${formatCount(rowCount, 'row')}`,
    ...formatOutcome(outcome),
    '',
  );
  printLines(
    alignColumns([['Rule', ...getEvidenceHeadings(output.scale === 'numeric')], ...table]).join('\n'),
  );
}
