import { Option, type Command } from 'commander';
import { applyEdits } from '../../shared/language/edits/text-edits';
import { COMPACT_METHOD } from '../../shared/learning/compact/compact';
import { getRowCount } from '../../shared/learning/dataset';
import {
  createExtensionEdits,
  describeChangedRows,
  learnExtension,
} from '../../shared/learning/expert/extension';
import { learnRuleBase, printLearnedRuleBase } from '../../shared/learning/learned-file';
import { METHODS } from '../../shared/learning/methods';
import { selectTrainingRows } from '../../shared/learning/training-data';
import { formatCount } from '../../shared/text/words';
import { assertOutputIsNotInput } from '../infer/overwrite';
import { loadExamples, loadTrainingData } from '../learning/load-training-data';
import {
  addTrainingOptions,
  NEW_RULE_BASE_OPTIONS,
  getMethodParameters,
  type TrainingFlags,
} from '../learning/options';
import { runWithProgress } from '../learning/run-with-progress';
import { sanitizeForTerminal, UsageError } from '../messages';
import { writeOutput } from '../output';

interface LearnFlags extends TrainingFlags {
  output?: string;
  extend?: string;
}

interface LearnResult {
  text: string;
  summary: string;
}

export default function registerLearnCommand(program: Command): void {
  const command = program
    .command('learn')
    .description('learn a rule base from data')
    .argument('<data>', 'a CSV, TSV, xlsx, KEEL or ARFF file, or - for standard input')
    .option('-o, --output <file>', 'the .frb file to write (default: standard output)')
    .addOption(
      new Option('--extend <file>', 'add rules to this rule base, only where it has gaps').conflicts(
        NEW_RULE_BASE_OPTIONS,
      ),
    );
  addTrainingOptions(command, 'how to learn').action(runLearn);
}

async function runLearn(dataPath: string, flags: LearnFlags): Promise<void> {
  assertOutputIsNotInput(flags.output, [dataPath]);
  const { text, summary } = await (flags.extend === undefined
    ? learnNewRuleBase(dataPath, flags)
    : extendRuleBase(flags.extend, dataPath, flags));
  await writeOutput(flags.output, text);
  process.stderr.write(`${sanitizeForTerminal(summary)}\n`);
}

async function learnNewRuleBase(dataPath: string, flags: LearnFlags): Promise<LearnResult> {
  const [method, ...extraMethods] = flags.method ?? [METHODS[0]];
  if (extraMethods.length > 0)
    throw new UsageError('Learn with one method at a time. To compare several, use lacuna evaluate.');
  const options = { seed: flags.seed, parameters: getMethodParameters(flags, [method]) };
  const training = selectTrainingRows(await loadTrainingData(dataPath, flags));
  const { base, evidence, caution } = await runWithProgress(dataPath, 'Learning', (progress) =>
    learnRuleBase(training, method, { ...options, progress }),
  );
  const { name, scale, labels } = training.target;
  const targetDescription = `${name} (${scale === 'numeric' ? 'a number' : formatCount(labels.length, 'label')}) from ${formatCount(getRowCount(training), 'row')}`;
  const advice = caution ?? 'lacuna evaluate tells how well such rules do on new rows.';
  const summary = `Learned ${formatCount(evidence.length, 'rule')} for ${targetDescription}. ${advice}`;
  return { text: printLearnedRuleBase(base, method, options), summary };
}

/** Appends rules to the rule base at `rulesPath`, learned from the rows on which none of its rules fires. */
async function extendRuleBase(rulesPath: string, dataPath: string, flags: LearnFlags): Promise<LearnResult> {
  const options = { seed: flags.seed, parameters: getMethodParameters(flags, [COMPACT_METHOD]) };
  const { text, model, examples } = await loadExamples(rulesPath, dataPath, flags);
  const { gapRowCount, changedRowCount, rules } = await runWithProgress(dataPath, 'Learning', (progress) =>
    learnExtension(model, examples, { ...options, progress }),
  );
  const { name } = model.base.variables[examples.output];
  const gapSummary = `No rule for ${name} fired on ${gapRowCount} of ${formatCount(examples.targets.length, 'row')}.`;
  return {
    text: applyEdits(text, createExtensionEdits(text, rules)),
    summary:
      `${gapSummary} Added ${formatCount(rules.length, 'rule')}. ${describeChangedRows(changedRowCount)}`.trimEnd(),
  };
}
