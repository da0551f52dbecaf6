import { expect, test } from 'vitest';
import { COMMAND_IDS } from './commands';
import { collectMenuCommands, createMenus } from './menu';

const STATE = { recent: [{ id: '1', name: 'a.frb' }], examples: ['b.frb'], checkedCommands: [] };

test.each([true, false])('each command has one menu item, and no shortcut is reused (isMac: %s)', (isMac) => {
  const items = createMenus(STATE, isMac).flatMap(collectMenuCommands);
  expect(items.map(({ command }) => command).toSorted()).toEqual(COMMAND_IDS.toSorted());
  const shortcuts = items.flatMap(({ shortcut }) => shortcut ?? []);
  expect(shortcuts).toEqual([...new Set(shortcuts)]);
});
