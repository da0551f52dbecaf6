import type { CommandId } from '../../shared/app/commands';
import { showErrorNotice } from './notices';

type CommandHandler = (argument?: string) => unknown;

const handlers = new Map<CommandId, CommandHandler>();

/**
 * Registers `handler` for the command `id`, which menus, shortcuts and buttons invoke through `runCommand`.
 */
export function registerCommand(id: CommandId, handler: CommandHandler): void {
  handlers.set(id, handler);
}

/**
 * Runs the handler of `id`, and reports any error as a notice. The editor's commands do nothing until the
 * editor has loaded and registered them.
 */
export async function runCommand(id: CommandId, argument?: string): Promise<void> {
  try {
    await handlers.get(id)?.(argument);
  } catch (error) {
    showErrorNotice(error);
  }
}
