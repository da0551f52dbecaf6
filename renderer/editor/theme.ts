import type { HighlightKind } from '../../shared/language/services/highlight';
import { getThemeColour } from '../charts/theme';
import { toTokenScope } from './language';
import { editor } from './monaco';

const HIGHLIGHT_COLOURS: Record<HighlightKind, string> = {
  keyword: '--accent',
  variable: '--text',
  term: '--status-otherwise',
  name: '--text',
  shape: '--status-incomplete',
  number: '--warn',
  text: '--good',
  sign: '--text-muted',
  comment: '--text-muted',
};
const FONT_STYLES: Partial<Record<HighlightKind, string>> = { name: 'bold' };

/** Design token and opacity for each Monaco colour id. */
const EDITOR_COLOURS: Record<string, [token: string, alpha?: number]> = {
  foreground: ['--text'],
  focusBorder: ['--accent'],
  'editor.background': ['--surface'],
  'editor.foreground': ['--text'],
  'editor.lineHighlightBackground': ['--text', 0.035],
  'editor.selectionBackground': ['--accent', 0.25],
  'editor.inactiveSelectionBackground': ['--accent', 0.12],
  'editor.wordHighlightBackground': ['--accent', 0.1],
  'editor.foldBackground': ['--text', 0.04],
  'editorCursor.foreground': ['--text'],
  'editorLineNumber.foreground': ['--text-muted'],
  'editorLineNumber.activeForeground': ['--text'],
  'editorError.foreground': ['--bad'],
  'editorWarning.foreground': ['--warn'],
  'editorInfo.foreground': ['--info'],
  'editorWidget.background': ['--surface-raised'],
  'editorWidget.border': ['--border-strong'],
  'editorSuggestWidget.selectedBackground': ['--accent-soft'],
  'editorSuggestWidget.selectedForeground': ['--text'],
  'editorSuggestWidget.selectedIconForeground': ['--accent'],
  'list.activeSelectionBackground': ['--accent-soft'],
  'list.activeSelectionForeground': ['--text'],
  'list.highlightForeground': ['--accent'],
  'list.focusHighlightForeground': ['--accent'],
  'list.hoverBackground': ['--surface-hover'],
  'input.background': ['--surface'],
  'input.border': ['--border-strong'],
  'menu.background': ['--surface-raised'],
  'peekView.border': ['--accent'],
  'peekViewTitle.background': ['--surface-sunken'],
  'peekViewEditor.background': ['--surface-sunken'],
  'peekViewEditor.matchHighlightBackground': ['--accent', 0.25],
  'peekViewResult.matchHighlightBackground': ['--accent', 0.25],
  'peekViewResult.background': ['--surface-raised'],
  'scrollbarSlider.background': ['--text', 0.14],
  'editorLineNumber.dimmedForeground': ['--text-muted'],
  'scrollbar.shadow': ['--border', 0],
  'textLink.foreground': ['--accent'],
};

/** Defines and activates a Monaco theme from the current design tokens. */
export function applyEditorTheme(isDark: boolean): void {
  editor.defineTheme('lacuna', {
    base: isDark ? 'vs-dark' : 'vs',
    inherit: true,
    rules: Object.entries(HIGHLIGHT_COLOURS).map(([kind, token]) => ({
      token: toTokenScope(kind),
      foreground: getThemeColour(token),
      fontStyle: FONT_STYLES[kind as HighlightKind],
    })),
    colors: Object.fromEntries(
      Object.entries(EDITOR_COLOURS).map(([name, colour]) => [name, getThemeColour(...colour)]),
    ),
  });
  editor.setTheme('lacuna');
}
