import { readFile } from 'node:fs/promises';
import { Option, type Command } from 'commander';
import { DECIMAL_MARKS } from '../../shared/data-files/data-table';
import { createTermsToLabelsEdits, createRemoveDefaultsEdits } from '../../shared/formats/import-adjustments';
import { isToolTarget, type ExportTarget } from '../../shared/formats/export/targets';
import type { ImportOptions } from '../../shared/formats/import/import';
import { getFileExtension, openRuleBase } from '../../shared/formats/open';
import { applyEdits } from '../../shared/language/edits/text-edits';
import { readRuleBase } from '../../shared/language/read';
import { InputError, type Problem } from '../../shared/problem';
import type { RuleBase } from '../../shared/rule-base';
import { formatList } from '../../shared/text/words';
import { assertOutputIsNotInput } from '../infer/overwrite';
import { withFileErrors, ReportedError, reportProblem, UsageError } from '../messages';
import { resolveOutputOption, collectValues } from '../option-values';
import { writeOutput } from '../output';

const OUTPUT_FORMATS = ['frb', 'fis', 'fll', 'fcl', 'csv', 'xlsx'] as const;

interface ConvertOptions extends ImportOptions {
  output?: string;
  to?: string;
  interpolate?: boolean;
  labels?: string[];
  fillGaps?: boolean;
  only?: string;
}

export default function registerConvertCommand(program: Command): void {
  program
    .command('convert')
    .description("read another tool's rule base, or write one for it")
    .argument('<file>', 'a .frb, .fis, .fll, .fcl, FML (.xml), .csv or .xlsx file')
    .option('-o, --output <file>', 'its extension chooses the format (default: .frb to standard output)')
    .addOption(new Option('--to <format>', 'the format, whatever the extension').choices(OUTPUT_FORMATS))
    .option('--interpolate', 'drop the defaults ("otherwise"), and interpolate where no rule fires')
    .option('--labels <variable>', 'turn its terms into "one of" labels; may be repeated', collectValues)
    .option('--fill-gaps', 'add rules that give what Lacuna interpolates (.fis, .fll and .fcl)')
    .option('--only <output>', 'export just this output (.fis, .fll and .fcl)')
    .addOption(
      new Option(
        '--dialect <tool>',
        'whose FCL to read or write (default: read by its signs, write for fuzzylite)',
      ).choices(['fuzzylite', 'jfuzzylogic', 'standard']),
    )
    .option('--sheet <name>', 'the worksheet that holds the rules')
    .addOption(
      new Option('--decimal <mark>', "a spreadsheet's decimal mark, where 1,234 is unclear").choices(
        DECIMAL_MARKS,
      ),
    )
    .action(runConvert);
}

/**
 * Selects the target from --to or the extension of --output. Throws a `UsageError` for an unsupported format
 * or option combination.
 */
function getExportTarget({ output, to, dialect, fillGaps, only }: ConvertOptions): ExportTarget | 'frb' {
  const extension = to ?? (output === undefined || output === '-' ? 'frb' : getFileExtension(output));
  const format = OUTPUT_FORMATS.find((candidate) => candidate === extension);
  if (!format)
    throw new UsageError(
      `Lacuna writes ${formatList(OUTPUT_FORMATS.map((name) => `.${name}`))}. End the output's name in one of these, or add --to.`,
    );
  const fclTarget = (dialect ?? 'fuzzylite') === 'fuzzylite' ? 'fcl-fuzzylite' : 'fcl-jfuzzylogic';
  const target = format === 'fcl' ? fclTarget : format;
  if ((fillGaps || only) && (target === 'frb' || !isToolTarget(target)))
    throw new UsageError('--fill-gaps and --only are for .fis, .fll and .fcl.');
  return target;
}

async function runConvert(file: string, options: ConvertOptions): Promise<void> {
  const target = getExportTarget(options);
  // When the target is FCL, --dialect applies to the output, and the dialect of the input is detected.
  const dialect = target.startsWith('fcl') ? undefined : options.dialect;
  const openedRuleBase = await withFileErrors(file, async () =>
    openRuleBase(await readFile(file), file, { ...options, dialect }),
  );
  if (openedRuleBase.imported || target !== 'frb') assertOutputIsNotInput(options.output, [file]);
  for (const note of openedRuleBase.notes) reportProblem(file, { ...note, column: undefined });

  // From here on, line numbers of an imported file refer to the converted text, which the user has not seen,
  // so they are omitted.
  const printProblem = (problem: Problem): void =>
    reportProblem(file, {
      ...problem,
      line: (!openedRuleBase.imported && problem.line) || undefined,
      column: problem.end > 0 ? problem.column : undefined,
    });
  const content = await withFileErrors(file, async () => {
    try {
      let { text } = openedRuleBase;
      let ruleBase = openedRuleBase.reading?.base ?? parseOrReport(text, printProblem);
      if (options.interpolate) text = applyEdits(text, createRemoveDefaultsEdits(text));
      for (const name of options.labels ?? []) text = applyEdits(text, createTermsToLabelsEdits(text, name));
      if (target === 'frb') return text;
      if (text !== openedRuleBase.text) ruleBase = parseOrReport(text, printProblem);
      const { exportRuleBase } = await import('../../shared/formats/export/export');
      const exported = await exportRuleBase(ruleBase, target, {
        fillGaps: options.fillGaps,
        only: resolveOutputOption(ruleBase, options.only),
      });
      exported.notes.forEach(printProblem);
      return exported.content;
    } catch (error) {
      if (!(error instanceof InputError && openedRuleBase.imported && error.line)) throw error;
      throw new InputError(
        `${error.message} (That is line ${error.line} once the file is converted to .frb.)`,
      );
    }
  });
  await writeOutput(options.output, content);
}

/** Parses `text`. If it has errors, passes each to `printProblem` and throws `ReportedError`. */
function parseOrReport(text: string, printProblem: (problem: Problem) => void): RuleBase {
  const { base, problems } = readRuleBase(text);
  if (base) return base;
  problems.filter(({ severity }) => severity === 'error').forEach(printProblem);
  throw new ReportedError();
}
