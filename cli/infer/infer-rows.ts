import { statSync } from 'node:fs';
import { extname } from 'node:path';
import { generateResultChunks, type ResultFormat } from '../../shared/batch/result-file';
import type { Model } from '../../shared/inference/model';
import { formatCount } from '../../shared/text/words';
import { sanitizeForTerminal, UsageError } from '../messages';
import { writeOutput } from '../output';
import { startProgress } from '../progress';
import type { InferFlags } from './data-options';
import { openObservationFile } from './observation-file';

const FORMAT_BY_EXTENSION = new Map<string, ResultFormat>([
  ['.tsv', 'tsv'],
  ['.xlsx', 'xlsx'],
  ['.json', 'json'],
  ['.jsonl', 'json'],
]);

function getResultFormat({ json, output = '' }: InferFlags): ResultFormat {
  const extension = extname(output).toLowerCase();
  if (extension === '.xls' || extension === '.ods' || (json && extension === '.xlsx')) {
    throw new UsageError(
      `${json ? 'JSON' : 'The output'} can't be written as ${extension}. Choose another name.`,
    );
  }
  return json ? 'json' : (FORMAT_BY_EXTENSION.get(extension) ?? 'csv');
}

async function* sanitizeChunks(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  for await (const chunk of chunks) yield sanitizeForTerminal(Buffer.from(chunk).toString());
}

/**
 * Streams the rows of the data file at `path`, with their conclusions, to the output that `flags` selects.
 */
export async function inferRows(model: Model, path: string, flags: InferFlags): Promise<void> {
  const format = getResultFormat(flags);
  using observationFile = await openObservationFile(model, path, flags);
  const { file, parseRow, reportRowFaults } = observationFile;
  const fileSize = path === '-' ? 0 : statSync(path).size;
  const isTerminalOutput = process.stdout.isTTY && (flags.output ?? '-') === '-';
  {
    using progress = startProgress('Concluding');
    const onProgress = (rowCount: number): void => {
      const fraction = file.getBytesRead() / fileSize;
      if (!isTerminalOutput)
        progress.update(
          formatCount(rowCount, 'row') + (fraction < 1 ? `, ${Math.floor(fraction * 100)}%` : ''),
        );
    };
    const chunks = generateResultChunks(
      { model, head: file, batches: file.batches, parseRow, includesTrace: flags.trace, onProgress },
      format,
    );
    await writeOutput(flags.output, isTerminalOutput ? sanitizeChunks(chunks) : chunks);
  }
  reportRowFaults();
}
