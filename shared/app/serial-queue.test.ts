import { setImmediate } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { createSerialQueue } from './serial-queue';

test('starts an operation only after the previous one settles', async () => {
  const enqueue = createSerialQueue();
  const { promise, resolve } = Promise.withResolvers();
  const secondOperation = vi.fn(() => 'second');
  const results = [enqueue(() => promise), enqueue(secondOperation)];
  await setImmediate();
  expect(secondOperation).not.toHaveBeenCalled();
  resolve('first');
  expect(await Promise.all(results)).toEqual(['first', 'second']);
});

test('rejects only the operation that throws', async () => {
  const enqueue = createSerialQueue();
  const failedResult = enqueue(() => {
    throw new Error('Disk full');
  });
  const nextResult = enqueue(() => 'next');
  await expect(failedResult).rejects.toThrow('Disk full');
  expect(await nextResult).toBe('next');
});

test('separate queues do not block each other', async () => {
  void createSerialQueue()(() => Promise.withResolvers().promise);
  expect(await createSerialQueue()(() => 'done')).toBe('done');
});
