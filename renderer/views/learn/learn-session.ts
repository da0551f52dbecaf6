// The API of the Learn view's workers.
import { matchColumns, createVariableNamePredicate } from '../../../shared/batch/column-matching';
import { isMissing, type DataTable } from '../../../shared/data-files/data-table';
import { readDataTable } from '../../../shared/data-files/read';
import { printCondition, printConsequent } from '../../../shared/language/print';
import { guessPlan } from '../../../shared/learning/columns/guess';
import { collectLabels } from '../../../shared/learning/columns/read-column';
import { getRowCount } from '../../../shared/learning/dataset';
import { evaluate } from '../../../shared/learning/evaluation';
import { evaluateModel } from '../../../shared/learning/expert/model-evaluation';
import { readExamples, getScorableOutputs } from '../../../shared/learning/expert/examples';
import {
  createExtensionEdits,
  describeChangedRows,
  learnExtension,
  crossValidateExtension,
} from '../../../shared/learning/expert/extension';
import { learnRuleBase, printLearnedRuleBase } from '../../../shared/learning/learned-file';
import type { LearningMethod } from '../../../shared/learning/learner';
import { findMethodByName, METHODS } from '../../../shared/learning/methods';
import { formatPrimaryMetric, getPrimaryMetric } from '../../../shared/learning/format-metrics';
import { formatEvidenceCells, type RuleEvidence } from '../../../shared/learning/rule-evidence';
import { studyOf, selectTrainingRows } from '../../../shared/learning/training-data';
import { TSK_METHODS } from '../../../shared/learning/tsk/methods';
import type { Rule, RuleBase } from '../../../shared/rule-base';
import { prefixLineNumber } from '../../data/prefix-line-number';
import { getCachedModel } from '../../engine/model-cache';
import { throttleProgress, type ProgressCallback } from '../../engine/progress';
import type {
  ScoreRequest,
  ScoreResult,
  ColumnSummary,
  DataSource,
  ExtensionResult,
  LearnRequest,
  LearnResult,
  DataPreview,
  RuleEvidenceRow,
  SizeSweepPoint,
} from './learn-api';

const SAMPLE_VALUE_COUNT = 6;
const MAX_ORDERABLE_LABELS = 50;

let cachedTable: { key: string; table: DataTable } | undefined;

/**
 * Parses a data source, caching the last table. The variable names of `ruleBase`, if passed, guide header and
 * sheet detection.
 */
async function loadTable({ id, data, decimal, sheet }: DataSource, ruleBase?: RuleBase): Promise<DataTable> {
  const key = JSON.stringify([id, decimal, sheet, ruleBase?.variables.map(({ name }) => name)]);
  if (cachedTable?.key !== key) {
    const bytes = new Uint8Array(await data.arrayBuffer());
    cachedTable = {
      key,
      table: await readDataTable(bytes, {
        decimal,
        sheet,
        isWanted: ruleBase && createVariableNamePredicate(ruleBase),
      }),
    };
  }
  return cachedTable.table;
}

/** Runs `operation`, and rethrows an InputError with its line number in the message. */
async function runWithLineInErrors<Result>(operation: () => Promise<Result>): Promise<Result> {
  try {
    return await operation();
  } catch (error) {
    throw prefixLineNumber(error);
  }
}

function summariseColumn(table: DataTable, columnIndex: number, name: string): ColumnSummary {
  const distinctValues = new Set<string>();
  let missingCount = 0;
  for (const { cells } of table.rows) {
    if (isMissing(cells[columnIndex])) missingCount++;
    else if (distinctValues.size <= MAX_ORDERABLE_LABELS) distinctValues.add(cells[columnIndex]);
  }
  const labels =
    distinctValues.size <= MAX_ORDERABLE_LABELS ? collectLabels(table, columnIndex, name) : undefined;
  return {
    samples: [...distinctValues].slice(0, SAMPLE_VALUE_COUNT).map((cell) => cell.slice(0, 60)),
    missingCount,
    labels,
  };
}

function createEvidenceRow(
  ruleBase: RuleBase,
  { condition, consequents, weight }: Rule,
  evidence: RuleEvidence,
  totalRowCount: number,
): RuleEvidenceRow {
  const conclusions = consequents.map((consequent) => printConsequent(ruleBase, consequent)).join(' and ');
  const ruleText = `if ${printCondition(ruleBase, condition)} then ${conclusions}${weight < 1 ? ` with ${weight}` : ''}`;
  return { ruleIndex: evidence.rule, ruleText, cells: formatEvidenceCells(evidence, totalRowCount) };
}

const getRequestedMethod = (request: LearnRequest): LearningMethod =>
  findMethodByName(request.method) ?? METHODS[0];

export const learnSession = {
  previewData: (source: DataSource, target?: number): Promise<DataPreview> =>
    runWithLineInErrors(async () => {
      const table = await loadTable(source);
      const plan = guessPlan(table, target === undefined ? undefined : () => target);
      const columns = plan.columns.map(({ name }, columnIndex) => summariseColumn(table, columnIndex, name));
      const notes = table.notes.map((note) => ({ ...note, severity: 'info' as const }));
      return { rowCount: table.rows.length, plan, columns, notes, sheets: table.sheets, sheet: table.sheet };
    }),

  learnRules: (request: LearnRequest, reportProgress: ProgressCallback): Promise<LearnResult> =>
    runWithLineInErrors(async () => {
      const trainingData = studyOf(await loadTable(request.source), request.trainingDataOptions);
      const [method, reportThrottled] = [getRequestedMethod(request), throttleProgress(reportProgress)];
      const trainingSet = selectTrainingRows(trainingData);
      const learningFraction = trainingData.split ? 1 / 2 : 1 / 8;
      const { base, evidence, caution } = learnRuleBase(trainingSet, method, {
        ...request,
        progress: (fraction) => reportThrottled(learningFraction * fraction, 'Learning'),
      });
      const evaluation = evaluate(trainingData.dataset, method, {
        ...request,
        split: trainingData.split,
        progress: (fraction) =>
          reportThrottled(learningFraction + (1 - learningFraction) * fraction, 'Testing on held-out rows'),
      });
      return {
        request,
        text: printLearnedRuleBase(base, method, request),
        target: trainingSet.target.name,
        evaluation,
        rules: evidence.map((ruleEvidence) =>
          createEvidenceRow(base, base.rules[ruleEvidence.rule], ruleEvidence, getRowCount(trainingSet)),
        ),
        notes: trainingData.notes.filter(({ severity }) => severity !== 'info'),
        caution,
        training: TSK_METHODS.includes(method)
          ? { dataset: trainingSet, lines: trainingData.lines.slice(0, getRowCount(trainingSet)) }
          : undefined,
      };
    }),

  async evaluateRuleLimit(
    request: LearnRequest,
    ruleLimit: number,
    reportProgress: ProgressCallback,
  ): Promise<SizeSweepPoint> {
    const { dataset, split } = studyOf(await loadTable(request.source), request.trainingDataOptions);
    const parameters = { ...request.parameters, rules: ruleLimit };
    const { rules, score } = evaluate(dataset, getRequestedMethod(request), {
      ...request,
      parameters,
      split,
      progress: throttleProgress(reportProgress),
    });
    return {
      ruleLimit,
      meanRuleCount: rules,
      score: getPrimaryMetric(score),
      formattedScore: formatPrimaryMetric(score),
    };
  },

  scoreRules: (request: ScoreRequest): Promise<ScoreResult> =>
    runWithLineInErrors(async () => {
      const model = getCachedModel(request.text);
      const { base } = model;
      const table = await loadTable(request.source, base);
      const matches = matchColumns(base, table.columns);
      const targets = getScorableOutputs(model, matches).map((output) => base.variables[output].name);
      const { examples, notes } = readExamples(
        model,
        table,
        targets.find((name) => name === request.target),
        matches,
      );
      const { evidence, ...metrics } = evaluateModel(model, examples);
      const rules = evidence.map((ruleEvidence) =>
        createEvidenceRow(base, base.rules[ruleEvidence.rule], ruleEvidence, examples.targets.length),
      );
      return { request, target: base.variables[examples.output].name, targets, metrics, rules, notes };
    }),

  learnGapRules: (
    request: ScoreRequest,
    seed: number,
    reportProgress: ProgressCallback,
  ): Promise<ExtensionResult> =>
    runWithLineInErrors(async () => {
      const model = getCachedModel(request.text);
      const { examples } = readExamples(model, await loadTable(request.source, model.base), request.target);
      const { gapRowCount, changedRowCount, rules, evidence } = learnExtension(model, examples, {
        seed,
        parameters: {},
      });
      return {
        request,
        gapRowCount,
        changedRowsText: describeChangedRows(changedRowCount),
        rules: rules.map((rule, ruleIndex) =>
          createEvidenceRow(model.base, rule, evidence[ruleIndex], examples.targets.length),
        ),
        metrics: crossValidateExtension(model, examples, {
          seed,
          parameters: {},
          progress: throttleProgress(reportProgress),
        }),
        edits: createExtensionEdits(request.text, rules),
      };
    }),
};

export type LearnSession = typeof learnSession;
