import { createReadStream } from 'node:fs';
import type { DataOptions, DataRow, DataStream, DataTable } from '../../shared/data-files/data-table';
import { collectTable, openDataStream } from '../../shared/data-files/read';
import { withFileErrors, getDisplayName, reportProblem } from '../messages';

const CHUNK_BYTES = 2 ** 16;

/** Disposal closes the source. Otherwise an open standard input keeps the process alive after an error. */
export interface DataFile extends DataStream, Disposable {
  /** The display name, for messages. */
  name: string;
  getBytesRead(): number;
}

/** Opens the file at `path`, or standard input for `-`. Prints the reader's notes and any errors. */
export async function openDataFile(path: string, options: DataOptions): Promise<DataFile> {
  const name = getDisplayName(path);
  const byteStream = path === '-' ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES });
  using resources = new DisposableStack();
  resources.defer(() => byteStream.destroy());
  const stream = await withFileErrors(name, () => openDataStream(byteStream, options));
  for (const note of stream.notes) reportProblem(name, { severity: 'info', ...note });

  async function* readBatches(): AsyncGenerator<DataRow[]> {
    const iterator = stream.batches[Symbol.asyncIterator]();
    for (;;) {
      const next = await withFileErrors(name, () => iterator.next());
      if (next.done) return;
      yield next.value;
    }
  }
  const fileResources = resources.move();
  return {
    ...stream,
    name,
    batches: readBatches(),
    getBytesRead: () => byteStream.bytesRead,
    [Symbol.dispose]: () => fileResources.dispose(),
  };
}

export async function loadDataTable(path: string, options: DataOptions): Promise<DataTable> {
  using file = await openDataFile(path, options);
  return await collectTable(file);
}
