import { Option, type Command } from 'commander';
import { compile } from '../../shared/inference/model';
import { addObservationOptions, type InferFlags } from '../infer/data-options';
import { assertOutputIsNotInput } from '../infer/overwrite';
import { arePairArguments } from '../infer/pairs';
import { loadRuleBase } from '../load-rule-base';

const HELP_EXAMPLES = `
Examples:
  lacuna infer irrigation.frb fields.csv -o conclusions.xlsx
  lacuna infer irrigation.frb Heat=41 Soil=Loam "Moisture=22 +- 3"`;

async function runInfer(file: string, dataArguments: string[], flags: InferFlags): Promise<void> {
  const hasPairs = arePairArguments(dataArguments);
  assertOutputIsNotInput(flags.output, hasPairs ? [file] : [file, dataArguments[0]]);
  const model = compile((await loadRuleBase(file)).base);
  // Each mode imports only its own module, so that a single observation starts quickly.
  if (hasPairs)
    await (await import('../infer/infer-observation')).inferObservation(model, dataArguments, flags);
  else await (await import('../infer/infer-rows')).inferRows(model, dataArguments[0], flags);
}

export default function registerInferCommand(program: Command): void {
  const command = program
    .command('infer')
    .summary('conclude for a data file, or for one observation')
    .description('Conclude for each row of a data file, or for one observation with an explanation.')
    .argument('<file>', 'the rule base')
    .argument('<data...>', 'a CSV, TSV, xlsx, KEEL or ARFF file, - for standard input, or Name=value pairs')
    .option('-o, --output <file>', 'write to this file: CSV, or .tsv or .xlsx by its name')
    .option('--json', 'a line of JSON for each row, with the working')
    .addOption(
      new Option(
        '--trace',
        "JSON with every rule's strength, each output term's degree, the fired set and the interpolation",
      ).implies({ json: true }),
    );
  addObservationOptions(command).addHelpText('after', HELP_EXAMPLES).action(runInfer);
}
