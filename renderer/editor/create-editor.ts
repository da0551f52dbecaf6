import { editor } from './monaco';

const FONT = "'JetBrains Mono Variable', ui-monospace, monospace";

export function createEditor(container: HTMLElement): editor.IStandaloneCodeEditor {
  // Monaco measures its font once, possibly before the font has loaded.
  void document.fonts.load(`12px ${FONT}`).then(() => editor.remeasureFonts());
  return editor.create(container, {
    model: null,
    ariaLabel: 'Rule text',
    automaticLayout: true,
    fontFamily: FONT,
    fontSize: 12,
    lineHeight: 20,
    // Notices overlay the bottom of the editor, where new rules and cases are appended.
    padding: { top: 10, bottom: 120 },
    lineNumbersMinChars: 3,
    // Space for each rule's firing strength.
    lineDecorationsWidth: 38,
    minimap: { enabled: false },
    overviewRulerBorder: false,
    scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10 },
    scrollBeyondLastLine: false,
    guides: { indentation: false },
    wordWrap: 'on',
    // Never wrap inside a number or before a comma.
    wordWrapBreakAfterCharacters: ' \t、。，',
    wordWrapBreakBeforeCharacters: '',
    wrappingIndent: 'deepIndent',
    fixedOverflowWidgets: true,
    // Indentation is not significant, so Tab moves the focus, as in the rest of the window.
    tabFocusMode: true,
    // Enter starts a new line unless a suggestion would change the word.
    acceptSuggestionOnEnter: 'smart',
    acceptSuggestionOnCommitCharacter: false,
    wordBasedSuggestions: 'off',
    suggest: { snippetsPreventQuickSuggestions: false, showWords: false, matchOnWordStartOnly: true },
    foldingImportsByDefault: true,
    foldingMaximumRegions: 65_000,
    dropIntoEditor: { enabled: false },
  });
}
