/** Appends `operation` to the queue, and returns a promise of its result. */
export type Enqueue = <Result>(operation: () => Result | Promise<Result>) => Promise<Result>;

/**
 * Creates a FIFO queue that starts each operation after the previous one settles. A failed operation rejects
 * only its own promise.
 */
export function createSerialQueue(): Enqueue {
  let queueTail: Promise<unknown> = Promise.resolve();
  return (operation) => {
    const result = queueTail.then(operation);
    queueTail = result.catch(() => undefined);
    return result;
  };
}
