import { defineStore } from 'pinia';
import { computed } from 'vue';
import type { CommandId, CommandInvocation } from '../../shared/app/commands';
import type { HostRequests, MenuState } from '../../shared/app/host';
import { createMenus } from '../../shared/app/menu';
import { EXAMPLE_NAMES } from '../files/examples';
import { useFileStore } from '../files/file-store';
import { host } from '../host/host';
import { runCommand } from '../shell/commands';
import { dialogs } from '../shell/dialogs';
import { useLayoutStore } from '../state/layout';
import { useThemeStore } from '../state/theme';

export const IS_MAC = navigator.userAgent.includes('Macintosh');

const NATIVE_EDIT_ACTIONS: Partial<Record<CommandId, Parameters<HostRequests['runNativeEdit']>[0]>> = {
  'edit.undo': 'undo',
  'edit.redo': 'redo',
  'edit.select-all': 'selectAll',
};

/**
 * True if the focus is in a text field with a separate undo history: in a view, a dialog or the editor's Find
 * widget.
 */
export function isTextFieldFocused(): boolean {
  const fieldSelector = 'textarea:not(.inputarea), input:not([type=range], [type=checkbox], [type=radio])';
  return document.activeElement?.matches(fieldSelector) ?? false;
}

export function runMenuAction({ command, argument }: CommandInvocation): void {
  const nativeAction = NATIVE_EDIT_ACTIONS[command];
  if (nativeAction && isTextFieldFocused()) void host.runNativeEdit(nativeAction);
  // Commands are ignored while a dialog is open, because its prompt refers to the current state of the
  // document.
  else if (dialogs.value.length === 0) void runCommand(command, argument);
}

export const useMenuStore = defineStore('menu', () => {
  const [fileStore, layout, theme] = [useFileStore(), useLayoutStore(), useThemeStore()];
  const state = computed((): MenuState => ({
    recent: fileStore.recentFiles,
    examples: EXAMPLE_NAMES,
    checkedCommands: [`view.${layout.view}`, `theme.${theme.choice}`],
  }));
  const menus = computed(() => createMenus(state.value, IS_MAC));
  return { state, menus };
});
