import { readFileSync } from 'node:fs';
import { getConfig, validateConfiguration } from 'app-builder-lib/out/util/config/config';
import { DebugLogger } from 'builder-util';
import { describe, expect, test } from 'vitest';
import manifest from '../package.json';

const config = await getConfig(process.cwd(), 'electron-builder.yml', null);
const validateConfig = (candidate) => validateConfiguration(candidate, new DebugLogger(false));

describe('electron-builder.yml', () => {
  test('matches the electron-builder schema, which rejects a misspelt fuse', async () => {
    await validateConfig(config);
    await expect(validateConfig({ ...config, electronFuses: { runAsNod: false } })).rejects.toThrow(
      /electronFuses/,
    );
  });

  test('includes the entry point of package.json', () => {
    expect(JSON.stringify(config.files)).toContain(`"${manifest.main.replace(/\/[^/]+$/, '')}"`);
  });

  test('specifies a square PNG icon that is large enough for macOS', () => {
    const png = readFileSync(config.icon);
    expect(png.toString('latin1', 1, 4)).toBe('PNG');
    expect(png.readUInt32BE(16)).toBeGreaterThanOrEqual(512);
    expect(png.readUInt32BE(20)).toBe(png.readUInt32BE(16));
  });
});
