import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readSampleFile } from '../../shared/formats/testing/import-helpers';
import { runLacuna, createTempDirectory } from '../testing/run-lacuna';

function createProject(files: Record<string, string>) {
  const cwd = createTempDirectory(files);
  return {
    runConvert: (...args: string[]) => runLacuna(['convert', ...args], { cwd }),
    readFile: (name: string) => readFileSync(join(cwd, name), 'utf8'),
    hasFile: (name: string) => existsSync(join(cwd, name)),
  };
}

it('imports with --labels, and drops the default with --interpolate', () => {
  const { runConvert, readFile } = createProject({ 'fan.fcl': readSampleFile('fan.fcl') });
  const { status, stderr } = runConvert('fan.fcl', '--interpolate', '--labels', 'Speed', '-o', 'fan.frb');
  expect([status, stderr]).toEqual([
    0,
    expect.stringMatching(/^fan\.fcl:5: note: Where the file gives no range/),
  ]);
  expect(readFile('fan.frb')).toContain('output Speed one of slow, fast\n');
  expect(readFile('fan.frb')).not.toContain('otherwise');
});

it('selects the export format by extension, and warns that the target tool does not interpolate', () => {
  const { runConvert, readFile } = createProject({ 'fan.fis': readSampleFile('fan.fis') });
  expect(runConvert('fan.fis', '-o', 'fan.FLL').stderr).toMatch(
    /^fan\.fis: warning: fuzzylite won't interpolate/,
  );
  expect(readFile('fan.FLL')).toContain('rule: if Heat is hot or Damp is wet then Speed is fast with 0.5');
  const { stdout, stderr } = runConvert('fan.fis', '--to', 'fcl', '--dialect', 'jfuzzylogic', '--fill-gaps');
  expect(stderr).toContain('The gaps of Speed are filled with');
  expect(stdout).toMatch(/RULE 4 : IF Heat IS .* THEN Speed IS about_/);
});

it('writes no output on an error, and reports the line', () => {
  const { runConvert, hasFile } = createProject({
    'bad.fis': readSampleFile('fan.fis', { '2 2, 2': '9 2, 2' }),
    'bad.frb': 'output Y from 0 to 1\nif X is A then Y = 1',
  });
  expect(runConvert('bad.fis', '-o', 'out.frb')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^bad\.fis:37: This rule uses term 9/),
  });
  expect(runConvert('bad.frb', '-o', 'out.fis')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^bad\.frb:2:4: /),
  });
  expect(runConvert('bad.frb', '-o', 'out.xml')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Lacuna writes .frb, .fis'),
  });
  expect(['out.frb', 'out.fis', 'out.xml'].filter(hasFile)).toEqual([]);
});
