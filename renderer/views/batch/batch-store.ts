import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import type { BatchSource } from '../../../shared/batch/batch-source';
import { createJob } from '../../engine/job';
import { JobWorker } from '../../engine/job-worker';
import { useAnalysisStore } from '../../state/analysis';
import { useLayoutStore } from '../../state/layout';
import type { BatchRequest, BatchSummary } from './batch-api';
import type { BatchSession } from './batch-session';

/**
 * A run is cancelled cooperatively, so the timeout is long: terminating the worker would mean reading the
 * file again.
 */
const JOB_OPTIONS = { staleTimeoutMs: 2000 };

export const batchWorker = new JobWorker<BatchSession>(
  () => new Worker(new URL('./batch.worker.ts', import.meta.url), { type: 'module' }),
);

/** The loaded observations and their conclusions. */
export const useBatchStore = defineStore('batch', () => {
  const analysis = useAnalysisStore();
  const layout = useLayoutStore();
  const job = createJob<BatchSession, BatchSummary>(batchWorker, JOB_OPTIONS);
  const source = shallowRef<BatchSource>();
  /** The latest request sent to the worker. */
  const request = shallowRef<BatchRequest>();
  let loadCount = 0;
  let runCount = 0;

  function runBatch(): void {
    const { text } = analysis;
    if (!source.value || text === undefined) return;
    const newRequest = (request.value = { id: ++runCount, text, source: source.value, loadId: loadCount });
    if (job.running) void batchWorker.call((session) => session.cancelRun());
    void job.run((session, reportProgress) => session.run(newRequest, reportProgress));
  }

  function loadData(name: string, content: Uint8Array | string): void {
    loadCount++;
    job.result = undefined;
    source.value = { name, data: new Blob([content as BlobPart]), choices: new Map() };
  }

  function closeData(): void {
    job.clear();
    source.value = request.value = undefined;
    void batchWorker.call((session) => session.reset());
  }

  function updateSource(changes: Partial<BatchSource>): void {
    if (source.value) source.value = { ...source.value, ...changes };
  }

  function selectColumn(variableName: string, columnIndex: number | null): void {
    updateSource({ choices: new Map(source.value?.choices).set(variableName, columnIndex) });
  }

  // Rerun only while the view is visible, so that typing in another view never triggers inference on a
  // million rows.
  watch([source, () => analysis.text, () => layout.view], () => {
    const lastRequest = request.value;
    if (
      layout.view === 'batch' &&
      (lastRequest?.source !== source.value || lastRequest?.text !== analysis.text)
    )
      runBatch();
  });

  const isUpToDate = computed(() => job.result !== undefined && job.result.id === request.value?.id);
  return {
    source: computed(() => source.value),
    request: computed(() => request.value),
    job,
    /** While a new run is in progress, this is the summary of the previous run. */
    summary: computed(() => (isUpToDate.value || job.running ? job.result : undefined)),
    isUpToDate,
    runBatch,
    loadData,
    closeData,
    updateSource,
    selectColumn,
  };
});
