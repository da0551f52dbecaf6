import { expose } from 'comlink';
import type { Dataset, LearnOptions } from '../../../../shared/learning/learner';
import { computeDecisionGraph, type DecisionGraph } from '../../../../shared/learning/tsk/decision-graph';
import {
  evaluateNetworkCounts,
  type ErrorByNetworkCount,
} from '../../../../shared/learning/tsk/error-by-network-count';
import { getCachedModel } from '../../../engine/model-cache';
import { throttleProgress, type ProgressCallback } from '../../../engine/progress';

const api = {
  computeDecisionGraph: (text: string, dataset: Dataset): DecisionGraph =>
    computeDecisionGraph(getCachedModel(text), dataset),

  streamErrorByNetworks(
    dataset: Dataset,
    form: 'default' | 'published',
    networkCount: number,
    options: LearnOptions,
    reportProgress: ProgressCallback,
    onPartialResult: (partialResult: ErrorByNetworkCount) => void,
  ): void {
    for (const partialResult of evaluateNetworkCounts(dataset, form, networkCount, {
      ...options,
      progress: throttleProgress(reportProgress),
    }))
      onPartialResult(partialResult);
  },
};

export type TskApi = typeof api;

expose(api);
