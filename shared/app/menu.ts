// The single definition of the menus. It is the source of Electron's native menu bar, the browser fallback's
// menu bar, and the keyboard shortcuts.
import { VIEW_IDS, type CommandId, type CommandInvocation, type ViewId } from './commands';
import type { MenuState } from './host';

export interface MenuCommand extends CommandInvocation {
  label: string;
  /** In Electron's notation. */
  shortcut?: string;
  /** The focused editor or text field handles the shortcut itself. */
  isEditingKey?: boolean;
  checked?: boolean;
}

/**
 * A native Electron menu role. The browser fallback omits these items, because browsers provide equivalents.
 */
interface MenuRole {
  role: 'cut' | 'copy' | 'paste' | 'zoomIn' | 'zoomOut' | 'resetZoom' | 'togglefullscreen' | 'quit';
}

export interface Submenu {
  label: string;
  /** Separators are drawn between the groups. */
  groups: MenuEntry[][];
}

export type MenuEntry = MenuCommand | MenuRole | Submenu;

const VIEW_LABELS: Record<ViewId, string> = {
  try: 'Try',
  table: 'Table',
  map: 'Map',
  audit: 'Audit',
  batch: 'Batch',
  learn: 'Learn',
};

function createItem(label: string, command: CommandId, shortcut?: string): MenuCommand {
  return { label, command, shortcut };
}

function createEditingItem(label: string, command: CommandId, shortcut?: string): MenuCommand {
  return { label, command, shortcut, isEditingKey: true };
}

function createSubmenu(label: string, ...groups: MenuEntry[][]): Submenu {
  return { label, groups: groups.filter((group) => group.length > 0) };
}

function createFileMenu({ recent, examples }: MenuState, isMac: boolean): Submenu {
  const recentItems = recent.map(({ id, name, folder: directory }): MenuCommand => ({
    label: directory ? `${name} — ${directory}` : name,
    command: 'file.open-recent',
    argument: id,
  }));
  const exampleItems = examples.map((name): MenuCommand => ({
    label: name,
    command: 'file.open-example',
    argument: name,
  }));
  return createSubmenu(
    'File',
    [
      createItem('New…', 'file.new', 'CmdOrCtrl+N'),
      createItem('Open…', 'file.open', 'CmdOrCtrl+O'),
      createSubmenu(
        'Open Recent',
        recentItems,
        recent.length > 0 ? [createItem('Clear List', 'file.clear-recent')] : [],
      ),
      createSubmenu('Open Example', exampleItems),
    ],
    [
      createItem('Save', 'file.save', 'CmdOrCtrl+S'),
      createItem('Save As…', 'file.save-as', 'CmdOrCtrl+Shift+S'),
    ],
    [
      createItem('Export Rule Base…', 'rule-base.export'),
      createItem('Save Report as HTML…', 'report.html'),
      createItem('Save Report as PDF…', 'report.pdf', 'CmdOrCtrl+P'),
      createItem('Verify a Report…', 'report.verify'),
    ],
    [
      createItem('Compare with Saved', 'compare.saved'),
      createItem('Compare with Another File…', 'compare.file'),
    ],
    isMac ? [] : [{ role: 'quit' }],
  );
}

function createEditMenu(isMac: boolean): Submenu {
  return createSubmenu(
    'Edit',
    [
      createEditingItem('Undo', 'edit.undo', 'CmdOrCtrl+Z'),
      createEditingItem('Redo', 'edit.redo', isMac ? 'CmdOrCtrl+Shift+Z' : 'CmdOrCtrl+Y'),
    ],
    [
      { role: 'cut' },
      { role: 'copy' },
      { role: 'paste' },
      createEditingItem('Select All', 'edit.select-all', 'CmdOrCtrl+A'),
    ],
    [
      createEditingItem('Find', 'edit.find', 'CmdOrCtrl+F'),
      createEditingItem('Replace', 'edit.replace', isMac ? 'CmdOrCtrl+Alt+F' : 'CmdOrCtrl+H'),
    ],
    [
      createEditingItem('Go to…', 'edit.outline', 'CmdOrCtrl+Shift+O'),
      createEditingItem('Go to Definition', 'edit.definition', 'F12'),
      createEditingItem('Find Uses', 'edit.references', 'Shift+F12'),
      createEditingItem('Rename', 'edit.rename', 'F2'),
      createEditingItem('Quick Fix', 'edit.quick-fix', 'CmdOrCtrl+.'),
    ],
    [
      createEditingItem('Comment Lines', 'edit.comment', 'CmdOrCtrl+/'),
      createItem('Format Document', 'edit.format', 'CmdOrCtrl+Shift+F'),
    ],
  );
}

function createViewMenu({ checkedCommands }: MenuState): Submenu {
  const toRadioItem = (entry: MenuCommand): MenuCommand => ({
    ...entry,
    checked: checkedCommands.includes(entry.command),
  });
  const themes = [
    createItem('Like the System', 'theme.system'),
    createItem('Light', 'theme.light'),
    createItem('Dark', 'theme.dark'),
  ];
  return createSubmenu(
    'View',
    [createItem('Rule Text', 'view.editor', 'CmdOrCtrl+E')],
    VIEW_IDS.map((id, index) =>
      toRadioItem(createItem(VIEW_LABELS[id], `view.${id}`, `CmdOrCtrl+${index + 1}`)),
    ),
    [createSubmenu('Theme', themes.map(toRadioItem))],
    [{ role: 'zoomIn' }, { role: 'zoomOut' }, { role: 'resetZoom' }, { role: 'togglefullscreen' }],
  );
}

export function createMenus(state: MenuState, isMac: boolean): Submenu[] {
  const helpMenu = createSubmenu('Help', [
    createItem('Five-Minute Tutorial', 'help.tutorial'),
    createItem('Language Reference', 'help.language', 'Shift+F1'),
    createItem('Manual', 'help.manual'),
  ]);
  return [createFileMenu(state, isMac), createEditMenu(isMac), createViewMenu(state), helpMenu];
}

/** Returns the command items of `entry` and of all its submenus. */
export function collectMenuCommands(entry: MenuEntry): MenuCommand[] {
  if ('groups' in entry) return entry.groups.flat().flatMap(collectMenuCommands);
  return 'command' in entry ? [entry] : [];
}
