import { wrap, type Remote } from 'comlink';

export type WorkerTask<Api, Result> = (api: Remote<Api>) => Promise<Result>;

interface PendingCall<Api> {
  start(api: Remote<Api>): void;
  fail(reason: Error): void;
  crashCount: number;
}

/**
 * A comlink worker that starts on first use, and may be terminated or crash at any time. Pending calls are
 * then retried on a new worker, so each call must be self-contained.
 */
export class JobWorker<Api> {
  private connection?: { worker: Worker; api: Remote<Api> };
  private readonly pendingCalls = new Set<PendingCall<Api>>();

  constructor(private readonly createWorker: () => Worker) {}

  /**
   * Runs `task` in the worker. Aborting `signal` restarts the worker, because nothing else can interrupt a
   * computation.
   */
  async call<Result>(task: WorkerTask<Api, Result>, signal?: AbortSignal): Promise<Result> {
    const { promise, resolve, reject } = Promise.withResolvers<Result>();
    const call: PendingCall<Api> = {
      start: (api) =>
        void task(api)
          .finally(() => this.pendingCalls.delete(call))
          .then(resolve, reject),
      fail: (reason) => {
        this.pendingCalls.delete(call);
        reject(reason);
      },
      crashCount: 0,
    };
    signal?.addEventListener('abort', () => {
      if (!this.pendingCalls.has(call)) return;
      call.fail(new Error('The calculation was stopped.'));
      this.restartWorker();
    });
    this.pendingCalls.add(call);
    call.start(this.ensureConnection());
    return promise;
  }

  private ensureConnection(): Remote<Api> {
    if (!this.connection) {
      const worker = this.createWorker();
      worker.addEventListener('error', (event) => {
        event.preventDefault();
        if (this.connection?.worker === worker) this.handleCrash();
      });
      this.connection = { worker, api: wrap<Api>(worker) };
    }
    return this.connection.api;
  }

  /** Rejects the calls that have crashed twice, and retries the others on a new worker. */
  private handleCrash(): void {
    for (const call of this.pendingCalls) {
      if (++call.crashCount > 1) call.fail(new Error('The calculation crashed twice. Your text is safe.'));
    }
    this.restartWorker();
  }

  private restartWorker(): void {
    this.connection?.worker.terminate();
    this.connection = undefined;
    for (const call of this.pendingCalls) call.start(this.ensureConnection());
  }
}
