// The options that `learn` and `evaluate` share.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { suggestName } from '../../shared/language/names';
import type { LearningMethod, MethodParameter } from '../../shared/learning/learner';
import { findMethodByName, METHODS } from '../../shared/learning/methods';
import { getParameterError } from '../../shared/learning/parameters';
import { formatList } from '../../shared/text/words';
import { addDataOptions, type DataFlags } from '../infer/data-options';
import { UsageError } from '../messages';
import { createNumberParser, collectValues } from '../option-values';

export interface TrainingFlags extends DataFlags {
  target?: string;
  seed: number;
  numbers?: string[];
  labels?: string[];
  ordered?: string[];
  ignore?: string[];
  lag?: string[];
  difference?: string[];
  trainRows?: number;
  method?: LearningMethod[];
}

/**
 * Options that control how a data file is read or learned from. They conflict with --base and --extend, where
 * the rule base determines this.
 */
export const NEW_RULE_BASE_OPTIONS = [
  'method',
  'numbers',
  'labels',
  'ordered',
  'ignore',
  'lag',
  'difference',
  'trainRows',
];

const METHOD_NAMES = METHODS.map(({ name }) => name);
const PARAMETERS = Map.groupBy(
  METHODS.flatMap(({ parameters }) => parameters),
  ({ name }) => name,
)
  .values()
  .map(([firstDeclaration]) => firstDeclaration)
  .toArray();

/** Parses a comma-separated --method value, and appends it to `previousMethods` without duplicates. */
function parseMethods(text: string, previousMethods: LearningMethod[] = []): LearningMethod[] {
  const methods = text.split(',').map((name) => {
    const method = findMethodByName(name.trim().toLowerCase());
    if (method) return method;
    const suggestion = suggestName(name, METHOD_NAMES);
    throw new InvalidArgumentError(
      suggestion ? `Did you mean ${suggestion}?` : `Choose ${formatList(METHOD_NAMES, 'or')}.`,
    );
  });
  return [...new Set([...previousMethods, ...methods])];
}

function getMethodNamesWithParameter({ name }: MethodParameter): string[] {
  return METHODS.filter(({ parameters }) => parameters.some((candidate) => candidate.name === name)).map(
    (method) => method.name,
  );
}

export function addTrainingOptions(command: Command, methodHelp: string): Command {
  command
    .option(
      '--method <name>',
      `${methodHelp}: ${METHOD_NAMES.join(', ')} (default: ${METHOD_NAMES[0]})`,
      parseMethods,
    )
    .option('--target <column>', 'the column to predict, by name or number (default: the last usable one)')
    .option('--seed <number>', 'the same seed gives the same result', createNumberParser(0, 2 ** 31 - 1), 1)
    .optionsGroup('Reading the data (column options may be repeated):')
    .option('--numbers <column>', 'use this column, as numbers', collectValues)
    .option('--labels <column>', 'use this column, as labels with no order', collectValues)
    .option('--ordered <column[=a,b,c]>', 'use this column, as labels in this order', collectValues)
    .option('--ignore <column>', 'leave this column out', collectValues)
    .option('--lag <column[:rows]>', "add this column's value from 1 or more rows earlier", collectValues)
    .option(
      '--difference <column[:rows]>',
      "add this column's change, as of 0 or more rows earlier",
      collectValues,
    )
    .option(
      '--train-rows <count>',
      'learn from the first rows only, and test on the rest',
      createNumberParser(2, 1e9),
    );
  addDataOptions(command).optionsGroup(
    'Settings of the methods (chosen from the training rows unless given):',
  );
  for (const parameter of PARAMETERS) {
    const help = `${parameter.description[0].toLowerCase()}${parameter.description.slice(1)} (${getMethodNamesWithParameter(parameter).join(', ')})`;
    command.addOption(
      new Option(`--${parameter.name} <number>`, help).argParser(createNumberParser(0, 1e12, false)),
    );
  }
  return command;
}

/**
 * Returns the method parameters set in `flags`. Throws a `UsageError` unless each belongs to one of `methods`
 * and is in range for all that declare it.
 */
export function getMethodParameters(
  flags: TrainingFlags,
  methods: readonly LearningMethod[],
): Record<string, number> {
  const flagValues = new Map<string, unknown>(Object.entries(flags));
  const values: Record<string, number> = {};
  for (const parameter of PARAMETERS) {
    const value = flagValues.get(new Option(`--${parameter.name}`).attributeName());
    if (typeof value !== 'number') continue;
    const declarations = methods.flatMap(({ parameters }) =>
      parameters.filter(({ name }) => name === parameter.name),
    );
    if (declarations.length === 0)
      throw new UsageError(
        `--${parameter.name} is for --method ${formatList(getMethodNamesWithParameter(parameter), 'or')}.`,
      );
    const errorMessage = declarations
      .map((declaration) => getParameterError(declaration, value))
      .find(Boolean);
    if (errorMessage) throw new UsageError(`--${errorMessage}`);
    values[parameter.name] = value;
  }
  return values;
}
