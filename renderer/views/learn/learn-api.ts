// Request and result types exchanged between the Learn view and its workers.
import type { DataOptions } from '../../../shared/data-files/data-table';
import type { DatasetPlan } from '../../../shared/learning/columns/plan';
import type { Evaluation, PredictionMetrics } from '../../../shared/learning/evaluation';
import type { Dataset } from '../../../shared/learning/learner';
import type { TrainingDataNote } from '../../../shared/learning/notes';
import type { TrainingDataOptions } from '../../../shared/learning/training-data';
import type { TextEdit } from '../../../shared/problem';

/**
 * A data file. Every request includes it, because cancelling a job restarts the worker. Posting a Blob
 * doesn't copy its bytes.
 */
export interface DataSource extends Pick<DataOptions, 'decimal' | 'sheet'> {
  /** Unique to each opened file. */
  id: number;
  name: string;
  data: Blob;
}

export interface ColumnSummary {
  samples: string[];
  missingCount: number;
  /** The distinct labels. Undefined if there are too many to order manually. */
  labels?: string[];
}

export interface DataPreview {
  rowCount: number;
  plan: DatasetPlan;
  columns: ColumnSummary[];
  notes: TrainingDataNote[];
  sheets?: string[];
  sheet?: string;
}

export interface LearnRequest {
  source: DataSource;
  trainingDataOptions: TrainingDataOptions;
  method: string;
  seed: number;
  parameters: Record<string, number>;
  folds?: number;
}

export interface RuleEvidenceRow {
  /** The rule's index in its rule base. */
  ruleIndex: number;
  ruleText: string;
  cells: string[];
}

export interface LearnResult {
  request: LearnRequest;
  text: string;
  target: string;
  evaluation: Evaluation;
  rules: RuleEvidenceRow[];
  notes: TrainingDataNote[];
  caution?: string;
  /** The training rows and their line numbers. Set only for TSK methods, whose panels need them. */
  training?: { dataset: Dataset; lines: number[] };
}

export interface SizeSweepPoint {
  /** The requested maximum rule count. */
  ruleLimit: number;
  meanRuleCount: number;
  score: number;
  formattedScore: string;
}

/** A request to score the rule base `text` against `source`. */
export interface ScoreRequest {
  source: DataSource;
  text: string;
  target?: string;
}

export interface ScoreResult {
  request: ScoreRequest;
  target: string;
  /** Names of the outputs that have a column in the data. */
  targets: string[];
  metrics: PredictionMetrics;
  rules: RuleEvidenceRow[];
  notes: TrainingDataNote[];
}

/** Rules learned from the rows where no existing rule fires, with the text edits that add them. */
export interface ExtensionResult {
  request: ScoreRequest;
  gapRowCount: number;
  /** A sentence on the weak matches whose value the rules change, or ''. */
  changedRowsText: string;
  rules: RuleEvidenceRow[];
  /** Measured on held-out rows. */
  metrics: PredictionMetrics;
  edits: TextEdit[];
}
