import { onBeforeUnmount } from 'vue';
import { createJob, type Job } from '../../../engine/job';
import { JobWorker } from '../../../engine/job-worker';
import type { TskApi } from './tsk.worker';

const worker = new JobWorker<TskApi>(
  () => new Worker(new URL('./tsk.worker.ts', import.meta.url), { type: 'module' }),
);

/** Creates a job on the TSK worker that is cancelled when the calling component unmounts. */
export function useTskJob<Result>(): Job<TskApi, Result> {
  const job = createJob<TskApi, Result>(worker, { staleTimeoutMs: 0 });
  onBeforeUnmount(job.cancel);
  return job;
}
