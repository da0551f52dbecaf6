// Reads a data file as observations for a rule base, and reports each `RowFault` with its line and column.
import { createVariableNamePredicate } from '../../shared/batch/column-matching';
import { findNameIndex } from '../../shared/batch/named-observation';
import { isFault, createRowParser, type RowFault, type RowParser } from '../../shared/batch/observations';
import type { Model } from '../../shared/inference/model';
import { formatCount } from '../../shared/text/words';
import { EXIT_CODE, printDiagnostic } from '../messages';
import { openDataFile, type DataFile } from './data-file';
import { DECIMAL_ADVICE, type ObservationFlags } from './data-options';
import { matchColumnsOrReport } from './column-mapping';
import { parsePairs } from './pairs';

const MAX_PRINTED_FAULTS = 20;

/** Disposal closes `file`. */
export interface ObservationFile extends Disposable {
  file: DataFile;
  parseRow: RowParser;
  /**
   * Creates a parser of the same rows for another `model`, using the --map entries that name its variables.
   */
  createParser(model: Model): RowParser;
  /** Prints the row faults found so far. If there are any, sets the exit status to 1. */
  reportRowFaults(): void;
}

export async function openObservationFile(
  model: Model,
  path: string,
  flags: ObservationFlags,
): Promise<ObservationFile> {
  const pairs = [...parsePairs(model.base, flags.map ?? [])];
  const mapping = new Map(
    pairs.map(([input, columnSpecifier]) => [model.base.variables[input].name, columnSpecifier]),
  );
  const mappedNames = [...mapping.values()].filter((columnSpecifier) => !/^(\d+|\?)$/.test(columnSpecifier));
  const isVariableName = createVariableNamePredicate(model.base);
  const isExpectedName = (name: string): boolean =>
    isVariableName(name) || findNameIndex(mappedNames, name) >= 0;
  using resources = new DisposableStack();
  const file = resources.use(
    await openDataFile(path, { decimal: flags.decimal, sheet: flags.sheet, isWanted: isExpectedName }),
  );

  const firstFaults: RowFault[] = [];
  let faultCount = 0;
  let lastFaultyLine = 0;

  function createParser(targetModel: Model): RowParser {
    const parseRow = createRowParser(targetModel, file, matchColumnsOrReport(targetModel, file, mapping));
    return (row) => {
      const result = parseRow(row);
      if (isFault(result) && row.line !== lastFaultyLine) {
        lastFaultyLine = row.line;
        if (++faultCount <= MAX_PRINTED_FAULTS) firstFaults.push(result);
      }
      return result;
    };
  }

  function reportRowFaults(): void {
    if (faultCount === 0) return;
    process.exitCode = EXIT_CODE.failed;
    for (const fault of firstFaults)
      printDiagnostic(file.name, fault.message + (fault.unclear ? DECIMAL_ADVICE : ''), fault);
    const truncationNote =
      faultCount > firstFaults.length ? ` The first ${firstFaults.length} are listed above.` : '';
    const verb = faultCount === 1 ? 'is' : 'are';
    printDiagnostic(
      file.name,
      `${formatCount(faultCount, 'row')} could not be read, and ${verb} undecided.${truncationNote}`,
    );
  }

  const parseRow = createParser(model);
  const fileResources = resources.move();
  return { file, parseRow, createParser, reportRowFaults, [Symbol.dispose]: () => fileResources.dispose() };
}
