import { proxy, type Remote } from 'comlink';
import { markRaw, shallowReactive } from 'vue';
import { getErrorMessage } from '../../shared/problem';
import type { JobWorker } from './job-worker';
import type { ProgressCallback } from './progress';

type ReportingTask<Api, Result> = (api: Remote<Api>, reportProgress: ProgressCallback) => Promise<Result>;

export interface JobState {
  running: boolean;
  /** From 0 to 1. Undefined until the task reports progress. */
  progress: number | undefined;
  note: string | undefined;
  error: string | undefined;
  cancel(): void;
}

export interface Job<Api, Result> extends JobState {
  /** Result of the last completed run. It is retained during the next run. */
  result: Result | undefined;
  /** Resolves to `undefined` if the run is superseded, is cancelled or fails. */
  run(task: ReportingTask<Api, Result>): Promise<Result | undefined>;
  /** Cancels the run, and resets `result` and `error`. */
  clear(): void;
}

export interface JobOptions {
  /**
   * Time that a superseded run may continue before its worker is restarted, which discards the worker's
   * caches.
   */
  staleTimeoutMs?: number;
  /**
   * Publishes a superseded result until the latest one arrives, so that a view updates during a continuous
   * drag.
   */
  publishStaleResults?: boolean;
}

interface JobRun<Api, Result> {
  task: ReportingTask<Api, Result>;
  settle(result: Result | undefined): void;
}

/**
 * Creates a reactive job in which the latest request supersedes earlier ones: one run is active, and at most
 * one is queued.
 */
export function createJob<Api, Result>(
  worker: JobWorker<Api>,
  { staleTimeoutMs = 300, publishStaleResults = false }: JobOptions = {},
): Job<Api, Result> {
  let activeController: AbortController | undefined;
  let queuedRun: JobRun<Api, Result> | undefined;
  let abortTimer: ReturnType<typeof setTimeout> | undefined;

  async function executeRun({ task, settle }: JobRun<Api, Result>): Promise<void> {
    const controller = (activeController = new AbortController());
    const isCurrent = (): boolean => !queuedRun && !controller.signal.aborted;
    const reportProgress: ProgressCallback = (progress, note) => {
      if (activeController === controller && isCurrent()) Object.assign(job, { progress, note });
    };
    try {
      const result = await worker.call((api) => task(api, proxy(reportProgress)), controller.signal);
      if (isCurrent() || (publishStaleResults && !controller.signal.aborted)) job.result = result;
      settle(isCurrent() ? result : undefined);
    } catch (error) {
      if (isCurrent()) job.error = getErrorMessage(error);
      settle(undefined);
    }
    clearTimeout(abortTimer);
    const nextRun = queuedRun;
    activeController = queuedRun = abortTimer = undefined;
    if (nextRun) void executeRun(nextRun);
    else job.running = false;
  }

  const job: Job<Api, Result> = shallowReactive({
    result: undefined,
    running: false,
    progress: undefined,
    note: undefined,
    error: undefined,
    run: (task) =>
      new Promise((settle) => {
        Object.assign(job, { running: true, progress: undefined, note: undefined, error: undefined });
        if (!activeController) return void executeRun({ task, settle });
        queuedRun?.settle(undefined);
        queuedRun = { task, settle };
        if (staleTimeoutMs < Infinity)
          abortTimer ??= setTimeout(() => activeController?.abort(), staleTimeoutMs);
      }),
    cancel() {
      queuedRun?.settle(undefined);
      queuedRun = undefined;
      activeController?.abort();
      job.running = false;
    },
    clear() {
      job.cancel();
      job.result = job.error = undefined;
    },
  });
  return markRaw(job);
}
