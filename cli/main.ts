#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { VERSION } from '../shared/version';
import { EXIT_CODE, reportFailure } from './messages';

interface CommandModule {
  default(program: Command): void;
}

const COMMANDS = import.meta.glob<CommandModule>(['./commands/*.ts', '!**/*.test.ts']);

async function runCli(): Promise<void> {
  const program = new Command('lacuna')
    .description('Write sparse fuzzy rules, get a conclusion in the gaps, and audit it.')
    .version(VERSION)
    .showHelpAfterError('Add --help to see how it is used.')
    .exitOverride();
  // Import only the requested command, to minimise startup time.
  const requestedLoader = COMMANDS[`./commands/${process.argv[2]}.ts`];
  for (const loadCommand of requestedLoader ? [requestedLoader] : Object.values(COMMANDS))
    (await loadCommand()).default(program);
  await program.parseAsync();
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // EPIPE is not a failure: a consumer such as `head` has closed the pipe.
  if (error.code !== 'EPIPE') reportFailure(error, 'standard output');
  process.exit();
});

runCli().catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT_CODE.usage;
  else reportFailure(error);
});
