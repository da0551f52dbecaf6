// Benchmarks of observation files: parsing, file-to-file `lacuna infer`, and the computation behind the Batch
// view.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BatchRun } from '../shared/batch/batch-run';
import { matchColumns } from '../shared/batch/column-matching';
import { sortRowIndices } from '../shared/batch/row-order';
import { readDataTable } from '../shared/data-files/read';
import { compile } from '../shared/inference/model';
import { printRuleBase } from '../shared/language/print';
import {
  profileBuiltCli,
  createBenchDirectory,
  createTimeMeasurement,
  measureMedianMs,
  type Measurement,
} from './measure';
import { generateRuleBase, writeRows } from './workloads';

const MILLION = 1_000_000;

export default async function measureBatch(): Promise<Measurement[]> {
  using tempDirectory = createBenchDirectory();
  const directory = tempDirectory.path;
  const ruleBase = generateRuleBase({ inputCount: 2, ruleCount: 'all' });
  const rulesPath = join(directory, 'rules.frb');
  writeFileSync(rulesPath, printRuleBase(ruleBase));
  const profileInfer = (dataPath: string, outputName: string): ReturnType<typeof profileBuiltCli> =>
    profileBuiltCli(['infer', rulesPath, dataPath, '-o', join(directory, outputName)]);

  const millionRowsPath = writeRows(join(directory, 'million.csv'), 2, MILLION);
  const millionRowsMs = await measureMedianMs(() => profileInfer(millionRowsPath, 'out.csv'));
  const tenMillionRowsUsage = profileInfer(
    writeRows(join(directory, 'ten-million.csv'), 2, 10 * MILLION),
    'out.csv',
  );
  const workbookUsage = profileInfer(writeRows(join(directory, 'sheet.csv'), 2, 100_000), 'out.xlsx');

  const bytes = readFileSync(millionRowsPath);
  const readMs = await measureMedianMs(() => readDataTable(bytes));
  const table = await readDataTable(bytes);
  const batchRun = new BatchRun(compile(ruleBase), table, matchColumns(ruleBase, table.columns));
  const inferenceMs = await measureMedianMs(() => batchRun.processRows(MILLION), 1);
  const sortMs = await measureMedianMs(() => sortRowIndices(batchRun.results[0].values, false));
  const workbookBytes = readFileSync(join(directory, 'out.xlsx'));

  return [
    createTimeMeasurement('infer, 1,000,000 rows, CSV to CSV', millionRowsMs, 2500),
    createTimeMeasurement(
      'infer, 10,000,000 rows, CSV to CSV',
      tenMillionRowsUsage.milliseconds,
      Math.round(11 * millionRowsMs),
    ),
    {
      name: 'infer, 10,000,000 rows, peak memory',
      value: tenMillionRowsUsage.megabytes,
      unit: 'MB',
      target: { maxValue: 300 },
    },
    createTimeMeasurement('infer, 100,000 rows, CSV to xlsx', workbookUsage.milliseconds),
    createTimeMeasurement(
      'read 100,000 rows of xlsx',
      await measureMedianMs(() => readDataTable(workbookBytes), 1),
    ),
    createTimeMeasurement('Batch view, read 1,000,000 rows', readMs),
    createTimeMeasurement('Batch view, conclude for 1,000,000 rows', inferenceMs),
    createTimeMeasurement('Batch view, sort 1,000,000 rows', sortMs),
  ];
}
