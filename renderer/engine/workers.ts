import type { EngineApi } from './engine.worker';
import { JobWorker } from './job-worker';
import type { ParserApi } from './parser.worker';

export const parserWorker = new JobWorker<ParserApi>(
  () => new Worker(new URL('./parser.worker.ts', import.meta.url), { type: 'module' }),
);

export const engineWorker = new JobWorker<EngineApi>(
  () => new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module' }),
);
