// A data file with the user's parsing options. The data is a `Blob`, so posting it to a worker is cheap.
import { splitIntoChunks } from '../data-files/bytes';
import type { DataOptions, DataTable } from '../data-files/data-table';
import { collectTable, openDataStream } from '../data-files/read';
import type { Model } from '../inference/model';
import type { RuleBase } from '../rule-base';
import { matchColumns, createVariableNamePredicate, type ColumnMatch } from './column-matching';
import { observationsOf, type RowReading } from './observations';

export interface BatchSource extends Pick<DataOptions, 'decimal' | 'sheet'> {
  name: string;
  data: Blob;
  /**
   * Column indices keyed by variable name, so that they stay valid when the rules are edited. `null` means no
   * column.
   */
  choices: ReadonlyMap<string, number | null>;
}

const SLICE_BYTES = 2 ** 23;

/** Reads the source as a table. `onProgress` is awaited for each chunk, with the fraction read. */
export async function readBatchSource(
  ruleBase: RuleBase,
  { data, decimal, sheet }: BatchSource,
  onProgress?: (fraction: number) => Promise<void>,
): Promise<DataTable> {
  async function* readChunks(): AsyncGenerator<Uint8Array> {
    for (let offset = 0; offset < data.size; offset += SLICE_BYTES) {
      for (const chunk of splitIntoChunks(
        new Uint8Array(await data.slice(offset, offset + SLICE_BYTES).arrayBuffer()),
      )) {
        await onProgress?.((offset + chunk.byteOffset) / data.size);
        yield chunk;
      }
    }
  }
  return collectTable(
    await openDataStream(readChunks(), { decimal, sheet, isWanted: createVariableNamePredicate(ruleBase) }),
  );
}

export function matchSourceColumns(
  ruleBase: RuleBase,
  table: DataTable,
  { choices }: BatchSource,
): ColumnMatch[] {
  const choiceEntries = ruleBase.variables.flatMap(({ name }, variableIndex) => {
    const column = choices.get(name);
    return column === undefined ? [] : [[variableIndex, column] as const];
  });
  return matchColumns(ruleBase, table.columns, new Map(choiceEntries));
}

/**
 * Returns the table and the parse result of each row. Throws an `InputError` if a required input has no
 * column.
 */
export async function readSourceObservations(
  model: Model,
  source: BatchSource,
): Promise<{ table: DataTable; parsedRows: RowReading[] }> {
  const table = await readBatchSource(model.base, source);
  return { table, parsedRows: observationsOf(model, table, matchSourceColumns(model.base, table, source)) };
}
