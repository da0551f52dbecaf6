import { Menu, type MenuItemConstructorOptions } from 'electron';
import type { CommandInvocation } from '../shared/app/commands';
import type { MenuState } from '../shared/app/host';
import { createMenus, type MenuEntry } from '../shared/app/menu';

const IS_MAC = process.platform === 'darwin';

/**
 * Sets the application menu. It replaces Electron's default menu, whose Reload would bypass the
 * unsaved-changes prompt.
 */
export function setNativeMenu(state: MenuState, sendAction: (action: CommandInvocation) => void): void {
  function toNativeMenuItem(entry: MenuEntry): MenuItemConstructorOptions {
    if ('role' in entry) return entry;
    // A single & would mark the next letter as the item's mnemonic.
    const label = entry.label.replaceAll('&', '&&');
    if ('groups' in entry) {
      const submenu = entry.groups.flatMap((group) => [
        { type: 'separator' } as const,
        ...group.map(toNativeMenuItem),
      ]);
      return { label, enabled: submenu.length > 0, submenu: submenu.slice(1) };
    }
    const { command, argument, shortcut, checked } = entry;
    return {
      label,
      accelerator: shortcut,
      // The renderer handles the shortcuts. macOS ignores this option, but triggers the menu only for key
      // events that the renderer did not handle.
      registerAccelerator: false,
      ...(checked !== undefined && { type: 'radio', checked }),
      click: () => sendAction({ command, argument }),
    };
  }

  const menus = createMenus(state, IS_MAC).map(toNativeMenuItem);
  const [file, edit, view, help] = menus;
  const template: MenuItemConstructorOptions[] = IS_MAC
    ? [{ role: 'appMenu' }, file, edit, view, { role: 'windowMenu' }, { ...help, role: 'help' }]
    : menus.map((menu) => ({ ...menu, label: `&${menu.label}` }));
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
