import { expect, test } from 'vitest';
import { matchesShortcut, formatShortcut } from './shortcuts';

const createKeyEvent = (key, code, modifiers) => ({
  key,
  code,
  ctrlKey: false,
  metaKey: false,
  shiftKey: false,
  altKey: false,
  ...modifiers,
});

test('CmdOrCtrl is Command on macOS, and all other modifiers must match', () => {
  expect(matchesShortcut('CmdOrCtrl+S', createKeyEvent('s', 'KeyS', { ctrlKey: true }), false)).toBe(true);
  expect(matchesShortcut('CmdOrCtrl+S', createKeyEvent('s', 'KeyS', { ctrlKey: true }), true)).toBe(false);
  expect(matchesShortcut('CmdOrCtrl+S', createKeyEvent('s', 'KeyS', { metaKey: true }), true)).toBe(true);
  expect(
    matchesShortcut('CmdOrCtrl+S', createKeyEvent('S', 'KeyS', { ctrlKey: true, shiftKey: true }), false),
  ).toBe(false);
});

test('matches on non-US keyboard layouts, and ignores AltGr characters', () => {
  const controlModifier = { ctrlKey: true };
  expect(matchesShortcut('CmdOrCtrl+S', createKeyEvent('ы', 'KeyS', controlModifier), false)).toBe(true);
  expect(matchesShortcut('CmdOrCtrl+1', createKeyEvent('&', 'Digit1', controlModifier), false)).toBe(true);
  expect(matchesShortcut('CmdOrCtrl+Z', createKeyEvent('z', 'KeyY', controlModifier), false)).toBe(true);
  expect(
    matchesShortcut('CmdOrCtrl+S', createKeyEvent('ś', 'KeyS', { ...controlModifier, altKey: true }), false),
  ).toBe(false);
});

test('formats shortcuts in the notation of the platform', () => {
  expect(formatShortcut('CmdOrCtrl+Shift+S', false)).toBe('Ctrl+Shift+S');
  expect(formatShortcut('CmdOrCtrl+Shift+S', true)).toBe('⌘⇧S');
});
