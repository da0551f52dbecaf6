import { basename } from 'node:path';
import type { Command } from 'commander';
import { compile, type Model } from '../../shared/inference/model';
import {
  createReportRowConverter,
  newSubject,
  validateReportRowCount,
  subjectRow,
  DEFAULT_DETAILED_ROW_COUNT,
  type ReportInputRow,
} from '../../shared/report/report-input';
import { addObservationOptions, type ObservationFlags } from '../infer/data-options';
import { openObservationFile } from '../infer/observation-file';
import { assertOutputIsNotInput } from '../infer/overwrite';
import { arePairArguments, parseObservationPairs } from '../infer/pairs';
import { loadRuleBase } from '../load-rule-base';
import { withFileErrors, getDisplayName, UsageError } from '../messages';
import { createNumberParser } from '../option-values';
import { writeOutput } from '../output';
import { startProgress } from '../progress';

interface ReportFlags extends ObservationFlags {
  output?: string;
  details: number;
}

async function readReportRows(model: Model, path: string, flags: ReportFlags): Promise<ReportInputRow[]> {
  using observationFile = await openObservationFile(model, path, flags);
  const { file, parseRow, reportRowFaults } = observationFile;
  const toReportRow = createReportRowConverter(model.base, file.columns);
  const rows: ReportInputRow[] = [];
  for await (const batch of file.batches) {
    for (const row of batch) rows.push(toReportRow(row, parseRow(row)));
    await withFileErrors(file.name, () => validateReportRowCount(rows.length));
  }
  reportRowFaults();
  return rows;
}

async function runReport(file: string, dataArguments: string[], flags: ReportFlags): Promise<void> {
  if (/\.pdf$/i.test(flags.output ?? '')) {
    throw new UsageError(
      'The command line writes HTML. For a PDF, print that from a browser, or use the app.',
    );
  }
  const hasPairs = arePairArguments(dataArguments);
  assertOutputIsNotInput(flags.output, hasPairs ? [file] : [file, dataArguments[0]]);
  const { text, base } = await loadRuleBase(file);
  const reportInput = newSubject({
    file: basename(file),
    text,
    data: hasPairs ? undefined : basename(getDisplayName(dataArguments[0])),
    rows: hasPairs
      ? [subjectRow(base, parseObservationPairs(base, dataArguments, flags))]
      : await readReportRows(compile(base), dataArguments[0], flags),
    details: hasPairs ? 1 : flags.details,
  });
  const { writeReport } = await import('../../shared/report/render-report');
  const renderHtml = (): string => {
    using progress = startProgress('Writing the report');
    return writeReport(reportInput, progress.update);
  };
  await writeOutput(flags.output, renderHtml());
}

export default function registerReportCommand(program: Command): void {
  const command = program
    .command('report')
    .description('write an audit report as one HTML file')
    .argument('<file>', 'the rule base')
    .argument('<data...>', 'a data file, - for standard input, or Name=value pairs')
    .option('-o, --output <file>', 'write to this file')
    .option(
      '--details <rows>',
      'how many rows get charts and full working',
      createNumberParser(0, 1e9),
      DEFAULT_DETAILED_ROW_COUNT,
    );
  addObservationOptions(command).action(runReport);
}
