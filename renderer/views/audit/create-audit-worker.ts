import { JobWorker } from '../../engine/job-worker';
import type { AuditApi } from './audit.worker';

/** The status bar and the Audit view each create a worker, so that neither blocks the other. */
export function createAuditWorker(): JobWorker<AuditApi> {
  return new JobWorker(() => new Worker(new URL('./audit.worker.ts', import.meta.url), { type: 'module' }));
}
