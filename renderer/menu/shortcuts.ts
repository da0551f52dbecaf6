// Shortcuts are written in Electron's notation, such as "CmdOrCtrl+Shift+S".
type KeyState = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'shiftKey' | 'altKey'>;

const MAC_MODIFIER_SYMBOLS: Record<string, string> = { CmdOrCtrl: '⌘', Shift: '⇧', Alt: '⌥' };

/**
 * Returns the key's name in a shortcut. Uses the physical key `code` where the layout produces no Latin
 * letter or digit, as in Russian or French.
 */
function getKeyName({ key, code }: KeyState): string {
  if (code.startsWith('Digit')) return code.slice('Digit'.length);
  const isLatin = /^[\x20-\x7e]+$/.test(key);
  return !isLatin && code.startsWith('Key') ? code.slice('Key'.length) : key.toUpperCase();
}

export function matchesShortcut(shortcut: string, event: KeyState, isMac: boolean): boolean {
  const keyNames = shortcut.split('+');
  const [isPrimaryModifierDown, isSecondaryModifierDown] = isMac
    ? [event.metaKey, event.ctrlKey]
    : [event.ctrlKey, event.metaKey];
  return (
    !isSecondaryModifierDown &&
    isPrimaryModifierDown === keyNames.includes('CmdOrCtrl') &&
    event.shiftKey === keyNames.includes('Shift') &&
    event.altKey === keyNames.includes('Alt') &&
    getKeyName(event) === keyNames[keyNames.length - 1]
  );
}

export function formatShortcut(shortcut: string, isMac: boolean): string {
  if (!isMac) return shortcut.replace('CmdOrCtrl', 'Ctrl');
  return shortcut
    .split('+')
    .map((keyName) => MAC_MODIFIER_SYMBOLS[keyName] ?? keyName)
    .join('');
}
