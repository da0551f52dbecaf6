import { JobWorker } from '../../engine/job-worker';
import type { RowsApi } from './rows.worker';

/** Number of rows prefetched above and below the visible range. */
export const OVERSCAN_ROWS = 20;

export const rowsWorker = new JobWorker<RowsApi>(
  () => new Worker(new URL('./rows.worker.ts', import.meta.url), { type: 'module' }),
);
