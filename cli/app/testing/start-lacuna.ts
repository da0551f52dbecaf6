import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

/**
 * Spawns `command` and waits until it prints its URL. By default it has no display and uses an ephemeral
 * port; `env` overrides that.
 */
export async function startLacuna(command: string[], directory: string, env: Record<string, string> = {}) {
  const defaultEnv = {
    LACUNA_BROWSER: 'none',
    DISPLAY: '',
    WAYLAND_DISPLAY: '',
    LACUNA_PORT: '0',
    LACUNA_USER_DATA: directory,
  };
  const child = spawn(command[0], command.slice(1), {
    cwd: directory,
    env: { ...process.env, ...defaultEnv, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const stop = async (): Promise<unknown> => (child.kill(), exited);
  const lines: string[] = [];
  for await (const line of createInterface(child.stdout)) {
    lines.push(line);
    const address = /http:\S+/.exec(line)?.[0];
    if (address) return { address, lines, exited, stop };
  }
  throw new Error(`Lacuna printed no address:\n${lines.join('\n')}`);
}
