// Options of every command that reads a data file. Separate from the reader module, which is slow to load.
import { Option, type Command } from 'commander';
import { DECIMAL_MARKS, type DataOptions } from '../../shared/data-files/data-table';
import { collectValues } from '../option-values';

export const DECIMAL_ADVICE = ' Add --decimal point or --decimal comma.';

export type DataFlags = Pick<DataOptions, 'decimal' | 'sheet'>;

export interface ObservationFlags extends DataFlags {
  map?: string[];
}

export interface InferFlags extends ObservationFlags {
  output?: string;
  json?: boolean;
  trace?: boolean;
}

export function addDataOptions(command: Command): Command {
  return command
    .addOption(new Option('--decimal <mark>', 'the decimal mark, which settles 1,234').choices(DECIMAL_MARKS))
    .option('--sheet <name>', 'the sheet of a workbook to read');
}

/** Adds the data options and --map, for commands that run inference on the rows. */
export function addObservationOptions(command: Command): Command {
  return addDataOptions(command).option(
    '--map <input=column>',
    'read an input from this column, by name or number, or ? for unknown throughout (repeatable)',
    collectValues,
  );
}
