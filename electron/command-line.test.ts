import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { getFileArgument } from './command-line';

test('finds the file argument among switches, packaged or unpackaged', () => {
  expect(getFileArgument(['Lacuna.exe', '--updated', 'a.frb'], true)).toBe(resolve('a.frb'));
  expect(getFileArgument(['electron', '--inspect=0', '.', 'a.frb', '--no-sandbox'], false)).toBe(
    resolve('a.frb'),
  );
  expect(getFileArgument(['electron', '.'], false)).toBeUndefined();
});
