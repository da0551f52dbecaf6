// The ids of all commands. The menus, `registerCommand` and `runCommand` accept no others.

export const VIEW_IDS = ['try', 'table', 'map', 'audit', 'batch', 'learn'] as const;
export type ViewId = (typeof VIEW_IDS)[number];

export const THEME_CHOICES = ['system', 'light', 'dark'] as const;

export const COMMAND_IDS = [
  'file.new',
  'file.open',
  'file.open-recent',
  'file.clear-recent',
  'file.open-example',
  'file.save',
  'file.save-as',
  'rule-base.export',
  'report.html',
  'report.pdf',
  'report.verify',
  'compare.saved',
  'compare.file',
  'edit.undo',
  'edit.redo',
  'edit.select-all',
  'edit.find',
  'edit.replace',
  'edit.outline',
  'edit.definition',
  'edit.references',
  'edit.rename',
  'edit.quick-fix',
  'edit.comment',
  'edit.format',
  'view.editor',
  ...VIEW_IDS.map((id) => `view.${id}` as const),
  ...THEME_CHOICES.map((choice) => `theme.${choice}` as const),
  'help.tutorial',
  'help.language',
  'help.manual',
] as const;
export type CommandId = (typeof COMMAND_IDS)[number];

export interface CommandInvocation {
  command: CommandId;
  argument?: string;
}
