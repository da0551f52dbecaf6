import { defineAsyncComponent, watchEffect } from 'vue';
import { collectMenuCommands } from '../../shared/app/menu';
import { host } from '../host/host';
import { addToShellSlot } from '../shell/slots';
import { IS_MAC, isTextFieldFocused, runMenuAction, useMenuStore } from './menu-store';
import { matchesShortcut } from './shortcuts';

export default function setUpMenus(): void {
  const menu = useMenuStore();

  function runShortcut(event: KeyboardEvent, isEditingKey: boolean): void {
    const matchedCommand = menu.menus
      .flatMap(collectMenuCommands)
      .find(({ shortcut }) => shortcut && matchesShortcut(shortcut, event, IS_MAC));
    if (!matchedCommand || Boolean(matchedCommand.isEditingKey) !== isEditingKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (isEditingKey || !event.repeat) runMenuAction(matchedCommand);
  }

  // App shortcuts are handled in the capture phase, before the editor. Editing shortcuts are handled in the
  // bubble phase, if the focused element ignores them, so that Undo in a view reverts that view's edit.
  addEventListener('keydown', (event) => event.code && runShortcut(event, false), { capture: true });
  addEventListener('keydown', (event) => {
    if (event.code && !event.defaultPrevented && !isTextFieldFocused()) runShortcut(event, true);
  });

  if (host.kind === 'browser') {
    addToShellSlot(
      'menu',
      defineAsyncComponent(() => import('./MenuBar.vue')),
    );
    return;
  }
  host.onEvent((event) => event.kind === 'command' && runMenuAction(event));
  watchEffect(() => void host.setMenuState(menu.state));
}
