import { lstatSync, mkdtempDisposableSync, readFileSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readFileBytes, writeFileAtomically } from './file-io';

test.skipIf(process.platform === 'win32')(
  'writing through a dangling symlink preserves the symlink',
  async () => {
    using directory = mkdtempDisposableSync(join(tmpdir(), 'lacuna-'));
    symlinkSync('real.frb', join(directory.path, 'link.frb'));
    await writeFileAtomically(join(directory.path, 'link.frb'), 'back');
    expect(lstatSync(join(directory.path, 'link.frb')).isSymbolicLink()).toBe(true);
    expect(readFileSync(join(directory.path, 'real.frb'), 'utf8')).toBe('back');
  },
);

test('reading or overwriting a directory is rejected', async () => {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'lacuna-'));
  await expect(readFileBytes(directory.path)).rejects.toThrow('This is a folder or a device. Choose a file.');
  await expect(writeFileAtomically(directory.path, '')).rejects.toThrow(
    'A folder or a device has this name. Choose another.',
  );
});
