import { JobWorker } from '../../engine/job-worker';
import type { LearnSession } from './learn-session';

const createWorker = (): Worker =>
  new Worker(new URL('./learn.worker.ts', import.meta.url), { type: 'module' });

// Each kind of slow job has a separate worker, so that none blocks another. Workers start on first use.
// `previewWorker` also scores the open rule base.
export const previewWorker = new JobWorker<LearnSession>(createWorker);
export const learningWorker = new JobWorker<LearnSession>(createWorker);
export const sizeSweepWorker = new JobWorker<LearnSession>(createWorker);
