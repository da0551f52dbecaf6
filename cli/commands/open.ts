import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import type { Command } from 'commander';

export default function registerOpenCommand(program: Command): void {
  const command = program
    .command('open', { isDefault: true })
    .description('open the app; this is what `lacuna` and `lacuna FILE` do')
    .argument('[file]', 'a rule base, in any format that Lacuna reads')
    .option('--browser', 'use a browser, and leave Electron alone')
    .allowExcessArguments()
    .action(async (file: string | undefined, options: { browser?: boolean }) => {
      if (file !== undefined && !extname(file) && !existsSync(file)) {
        const commandNames = program.commands.map((subcommand) => subcommand.name()).join(', ');
        command.error(`error: '${file}' is neither a file nor a command. The commands are ${commandNames}.`);
      }
      if (command.args.length > 1) command.error('error: the app opens one file at a time.');
      const { openApp } = await import('../app/open-app');
      await openApp(file, options.browser ?? false);
    });
}
