import { JobWorker } from '../../engine/job-worker';
import type { WhatIfApi } from './what-if.worker';

export const whatIfWorker = new JobWorker<WhatIfApi>(
  () => new Worker(new URL('./what-if.worker.ts', import.meta.url), { type: 'module' }),
);
