import { expose } from 'comlink';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { createJob } from './job';
import { JobWorker } from './job-worker';

/** Creates a job on mock workers, whose calls stay pending until the test resolves or rejects them. */
function createFixture(options = {}) {
  const workers = [];
  const calls = [];
  const worker = new JobWorker(() => {
    const { port1, port2 } = new MessageChannel();
    expose(
      {
        work: (name) => new Promise((resolve, reject) => calls.push({ name, resolve, reject })),
      },
      port2,
    );
    workers.push(Object.assign(port1, { terminate: vi.fn(() => port1.close()) }));
    ports.push(port1);
    return port1;
  });
  const job = createJob(worker, options);
  const waitForCalls = (count) =>
    vi.waitFor(() => expect(calls).toHaveLength(count), { interval: 1, timeout: 10_000 });
  const crashWorker = () => workers.at(-1).dispatchEvent(new Event('error'));
  return {
    worker,
    workers,
    calls,
    job,
    waitForCalls,
    crashWorker,
    runJob: (name) => job.run((api) => api.work(name)),
  };
}

const ports = [];
afterEach(() => ports.splice(0).forEach((port) => port.close()));

describe('createJob', () => {
  it('runs only the latest of the requests queued during a run', async () => {
    const { job, calls, waitForCalls, runJob } = createFixture({ staleTimeoutMs: Infinity });
    const runs = ['a', 'b', 'c'].map(runJob);
    await waitForCalls(1);
    calls[0].resolve('A');
    await waitForCalls(2);
    expect(job).toMatchObject({ result: undefined, running: true });
    calls[1].resolve('C');
    expect(await Promise.all(runs)).toEqual([undefined, undefined, 'C']);
    expect(calls.map(({ name }) => name)).toEqual(['a', 'c']);
    expect(job).toMatchObject({ result: 'C', running: false });
  });

  it('publishes a superseded result with publishStaleResults', async () => {
    const { job, calls, waitForCalls, runJob } = createFixture({
      staleTimeoutMs: Infinity,
      publishStaleResults: true,
    });
    ['a', 'b'].forEach(runJob);
    await waitForCalls(1);
    calls[0].resolve('A');
    await waitForCalls(2);
    expect(job.result).toBe('A');
  });

  it('aborts a superseded run after staleTimeoutMs, and retries other pending calls', async () => {
    const { worker, workers, calls, waitForCalls, runJob } = createFixture({ staleTimeoutMs: 1 });
    void runJob('slow');
    const otherCall = worker.call((api) => api.work('other'));
    await waitForCalls(2);
    const latestRun = runJob('fresh');
    await waitForCalls(4);
    expect(workers[0].terminate).toHaveBeenCalledOnce();
    calls.slice(2).forEach(({ name, resolve }) => resolve(name));
    expect([await latestRun, await otherCall]).toEqual(['fresh', 'other']);
  });

  it('cancels without an error, and accepts a new run immediately', async () => {
    const { job, calls, waitForCalls, runJob } = createFixture();
    const cancelledRun = runJob('a');
    await waitForCalls(1);
    job.cancel();
    expect(job.running).toBe(false);
    const nextRun = runJob('b');
    await waitForCalls(2);
    calls[1].resolve('B');
    expect([await cancelledRun, await nextRun, job.error]).toEqual([undefined, 'B', undefined]);
  });

  it('retries after one crash, reports an error after two, and accepts a new run', async () => {
    const { job, calls, waitForCalls, crashWorker, runJob } = createFixture();
    const crashingRun = runJob('a');
    await waitForCalls(1);
    crashWorker();
    await waitForCalls(2);
    crashWorker();
    expect(await crashingRun).toBeUndefined();
    expect(job.error).toContain('crashed');
    const nextRun = runJob('b');
    await waitForCalls(3);
    calls[2].resolve('B');
    expect([await nextRun, job.error]).toEqual(['B', undefined]);
  });

  it('stores the error message of a failed run', async () => {
    const { job, calls, waitForCalls, runJob } = createFixture();
    const failingRun = runJob('a');
    await waitForCalls(1);
    calls[0].reject(new Error('Too many rules.'));
    await failingRun;
    expect(job).toMatchObject({ error: 'Too many rules.', running: false });
  });
});
