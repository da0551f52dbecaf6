import type { Remote } from 'comlink';
import { createSerialQueue } from '../../shared/app/serial-queue';
import { JobWorker } from '../engine/job-worker';
import { showErrorNotice } from '../shell/notices';
import type { LanguageServices } from './language.worker';
import type { editor } from './monaco';

const worker = new JobWorker<LanguageServices>(
  () => new Worker(new URL('./language.worker.ts', import.meta.url), { type: 'module' }),
);
const enqueueQuery = createSerialQueue();

/**
 * Runs `query` in the language worker on the current text of `model`. Resolves to `undefined` if the text
 * changes in the meantime, or the query fails. Queries are queued here, so that stale ones are never sent.
 */
export function queryLanguageWorker<Result>(
  model: editor.ITextModel,
  query: (services: Remote<LanguageServices>, text: string) => Promise<Result>,
): Promise<Result | undefined> {
  const version = model.getVersionId();
  const isStale = (): boolean => model.isDisposed() || model.getVersionId() !== version;
  return enqueueQuery(async () => {
    if (isStale()) return undefined;
    const text = model.getValue();
    const result = await worker.call((services) => query(services, text));
    return isStale() ? undefined : result;
  }).catch((error: unknown) => void showErrorNotice(error));
}
