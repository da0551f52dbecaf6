import { computed, type ComputedRef } from 'vue';
import type { TableSummary } from '../../../shared/decision-table/decision-table';
import { watchWhileActive } from '../../components/watch-while-active';
import type { CutGains } from '../../engine/cut-gains';
import type { EngineApi } from '../../engine/engine.worker';
import { createJob } from '../../engine/job';
import { engineWorker } from '../../engine/workers';
import { useAnalysisStore } from '../../state/analysis';

interface NamedSummary extends TableSummary {
  /** The variable name of each column. */
  names: string[];
  cutGains: CutGains | undefined;
}

export interface TableSummaryState {
  summary: ComputedRef<NamedSummary | undefined>;
  /** True while a job is running; `summary`, if defined, is then for an earlier text. */
  isPending: ComputedRef<boolean>;
  error: ComputedRef<string | undefined>;
}

/**
 * Fetches the decision table summary of an output. Uses the inference worker, so that both share one sampling
 * run.
 */
export function useTableSummary(getOutputIndex: () => number): TableSummaryState {
  const analysis = useAnalysisStore();
  const job = createJob<EngineApi, NamedSummary | undefined>(engineWorker, { staleTimeoutMs: 800 });
  watchWhileActive(
    () => [analysis.text, getOutputIndex()],
    () =>
      job.run(async (engine) => {
        const { text, variables } = analysis;
        const summary = text ? await engine.getDecisionTable(text, getOutputIndex()) : undefined;
        return (
          summary && { ...summary, names: summary.columns.map(({ variable }) => variables[variable].name) }
        );
      }),
  );
  return {
    summary: computed(() => job.result),
    isPending: computed(() => job.running),
    error: computed(() => job.error),
  };
}
