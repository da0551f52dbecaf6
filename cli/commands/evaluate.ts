import { Option, type Command } from 'commander';
import { evaluateRuleBase } from '../learning/evaluate-rule-base';
import { evaluateMethods, type EvaluateFlags } from '../learning/evaluate-methods';
import { evaluatePaper } from '../learning/evaluate-paper';
import { addTrainingOptions, NEW_RULE_BASE_OPTIONS } from '../learning/options';
import { createNumberParser } from '../option-values';

export default function registerEvaluateCommand(program: Command): void {
  const command = program
    .command('evaluate')
    .description('test a way of learning rules, or your own rules, on data')
    .argument('<data...>', 'data files: CSV, TSV, xlsx, KEEL or ARFF')
    .addOption(
      new Option('--folds <count>', 'folds of cross-validation (default: 10 for labels, 5 for numbers)')
        .argParser(createNumberParser(2, 1e6))
        .conflicts(['test', 'trainRows']),
    )
    .option(
      '--repeats <count>',
      'times to repeat it with other folds (default: 1)',
      createNumberParser(1, 1000),
    )
    .option(
      '--drop <part>',
      'throw away this part of the learned rules, such as 0.1',
      createNumberParser(0, 0.99, false),
    )
    .addOption(new Option('--test <data>', 'test on this file, in place of folds').conflicts('trainRows'))
    .addOption(
      new Option(
        '--paper',
        'the published experiment: grid rules with firing alone, unweighted and weighted T-FRI, and continuous',
      ).conflicts('method'),
    )
    .addOption(
      new Option('--base <file>', 'score this rule base, rule by rule, and learn nothing').conflicts([
        ...NEW_RULE_BASE_OPTIONS,
        ...['paper', 'folds', 'repeats', 'drop', 'test', 'rules'],
      ]),
    )
    .option('--json', 'print a line of JSON for each data file and method');
  addTrainingOptions(command, 'one method, or several with commas').action(runEvaluate);
}

async function runEvaluate(
  paths: string[],
  flags: EvaluateFlags & { paper?: boolean; base?: string },
): Promise<void> {
  if (flags.base === undefined) return (flags.paper ? evaluatePaper : evaluateMethods)(paths, flags);
  for (const path of paths) await evaluateRuleBase(flags.base, path, flags);
}
