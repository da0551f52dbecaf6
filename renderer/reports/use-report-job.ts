import { onBeforeUnmount } from 'vue';
import { createJob, type Job } from '../engine/job';
import { JobWorker } from '../engine/job-worker';
import type { ReportsApi } from './reports.worker';

const worker = new JobWorker<ReportsApi>(
  () => new Worker(new URL('./reports.worker.ts', import.meta.url), { type: 'module' }),
);

/** Creates a job on the reports worker that is cancelled when the calling component unmounts. */
export function useReportJob<Result>(): Job<ReportsApi, Result> {
  const job = createJob<ReportsApi, Result>(worker);
  onBeforeUnmount(job.cancel);
  return job;
}
