import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { WATERING } from '../../shared/batch/testing/watering';
import { readDataTable } from '../../shared/data-files/read';
import { LACUNA_PATH, runLacuna, createTempDirectory } from '../testing/run-lacuna';

const HEADER = 'Moisture,Soil type\n';

function createProject(data: string | Uint8Array = `${HEADER}10,Clay\n30,Clay\n`) {
  const cwd = createTempDirectory({ 'rules.frb': WATERING, 'data.csv': data });
  const runInfer = (...args: string[]) => runLacuna(['infer', 'rules.frb', ...args], { cwd, input: data });
  return { cwd, runInfer };
}

const parseWaterValues = (stdout: string) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).conclusions.Water.value?.toFixed(3));

describe('a data file', () => {
  test('produces the same CSV from a file, from standard input and to a file', () => {
    const { cwd, runInfer } = createProject();
    const { status, stdout, stderr } = runInfer('data.csv');
    expect([status, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(
      /^Moisture,Soil type,Water,Water status,.*\n10,Clay,35,matched,.*\n30,Clay,20,interpolated,/,
    );
    expect(runInfer('-', '-o', 'out.csv').stdout).toBe('');
    expect(readFileSync(join(cwd, 'out.csv'), 'utf8')).toBe(stdout);
  });

  test('is written as a workbook that can be read back', async () => {
    const { cwd, runInfer } = createProject();
    runInfer('data.csv', '-o', 'out.xlsx');
    expect((await readDataTable(readFileSync(join(cwd, 'out.xlsx')))).rows[1].cells[3]).toBe('interpolated');
    expect(parseWaterValues(runInfer('out.xlsx', '--json').stdout)).toEqual(['35.000', '20.000']);
  });

  test('with an invalid cell is processed in full, and fails with the line and column', () => {
    const { status, stdout, stderr } = createProject(`${HEADER}10,Clay\n30,Caly\n50,Clay\n`).runInfer(
      'data.csv',
      '--json',
    );
    expect([status, parseWaterValues(stdout)]).toEqual([1, ['35.000', undefined, '5.000']]);
    expect(stderr).toMatch(/^data\.csv:3:2: .*Did you mean Clay\?\ndata\.csv: 1 row could not be read/);
  });

  test('with an ambiguous number suggests --decimal', () => {
    const { runInfer } = createProject('Moisture;Soil type\n10,000;Clay\n');
    expect(runInfer('data.csv').stderr).toMatch(/^data\.csv:2:1: .*"10,000" could mean.*--decimal comma/);
    expect(parseWaterValues(runInfer('data.csv', '--json', '--decimal', 'comma').stdout)).toEqual(['35.000']);
  });

  test('with no column for an input writes no output, and suggests --map', () => {
    const { cwd, runInfer } = createProject('Moistrue,id\n10,1\n');
    const { status, stderr } = runInfer('data.csv', '-o', 'out.csv');
    expect([status, existsSync(join(cwd, 'out.csv'))]).toEqual([1, false]);
    expect(stderr).toMatch(/^data\.csv:1:1: There is no column for Moisture\..*--map Moisture=Moistrue/m);
    expect(stderr).toContain('--map "Soil type=?"');
    expect(
      parseWaterValues(runInfer('data.csv', '--json', '--map', 'moisture=1', '--map', 'Soil type=?').stdout),
    ).toEqual(['35.000']);
  });

  test('is never overwritten by the output', () => {
    const { status, stderr } = createProject().runInfer('data.csv', '-o', './data.csv');
    expect([status, stderr]).toEqual([2, expect.stringContaining('would replace data.csv')]);
  });

  test('that does not exist is named in the error', () => {
    const { status, stderr } = createProject().runInfer('absent.csv');
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^absent\.csv: There is no such file.*\n$/)]);
  });
});

describe('one observation', () => {
  test('is explained as text, or printed as JSON', () => {
    const { runInfer } = createProject();
    const { status, stdout } = runInfer('moisture=30', 'Soil type=coarse sand');
    expect(status).toBe(0);
    expect(stdout).toMatch(
      /^Water: 20 mm \(interpolated\); likely [\d.]+ to [\d.]+ mm\n {2}Caution: Weak\. .*\n {2}.*Moisture = 30.*\n[^]*\nAction: Irrigate \(matched\)/,
    );
    expect(parseWaterValues(runInfer('Moisture=50', '--json').stdout)).toEqual(['5.000']);
  });

  test.each([
    [['Moistrue=3'], 1, 'Did you mean Moisture?'],
    [['Moisture=soggy'], 1, 'Moisture=soggy: '],
    [['Water=3'], 1, 'is an output'],
    [['Moisture=3', 'MOISTURE=4'], 2, 'given twice'],
    [['Moisture=3', 'Clay'], 2, '"Clay" is not written as Name=value'],
  ])('with arguments %j is rejected', (args, status, message) => {
    expect(createProject().runInfer(...args)).toEqual({
      status,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });
});

test('--trace implies --json, and gives the same trace for one observation as for its row in a file', () => {
  const { runInfer } = createProject(`${HEADER}30,Clay\n`);
  const { stdout } = runInfer('Moisture=30', 'Soil type=Clay', '--json', '--trace');
  expect(runInfer('data.csv', '--trace').stdout).toBe(stdout);
  expect(JSON.parse(stdout).conclusions).toMatchObject({
    Water: { cautions: ['weak'], trace: { interpolation: { inputs: [{ variable: 'Moisture' }] } } },
    Action: { trace: { strengths: [{ rule: 'sandy', strength: 0 }] } },
  });
  expect(runInfer('data.csv', '--json').stdout).not.toContain('trace');
  expect(runInfer('data.csv', '--trace', '-o', 'out.xlsx').status).toBe(2);
});

describe.skipIf(process.platform === 'win32')('an interrupted run', () => {
  /** Standard input stays open, so the command cannot finish by itself. */
  function spawnInfer(args: string[] = [], input = HEADER + '30,Clay\n'.repeat(20_000)) {
    const { cwd } = createProject();
    const child = spawn(process.execPath, [LACUNA_PATH, 'infer', 'rules.frb', '-', ...args], { cwd });
    onTestFinished(() => void child.kill());
    let stderr = '';
    child.stderr.on('data', (chunk) => (stderr += chunk));
    child.stdin.on('error', () => {}).write(input);
    return { cwd, child, closed: once(child, 'close').then(([status]) => ({ status, stderr })) };
  }

  test('by Ctrl+C leaves no file', async () => {
    const { cwd, child, closed } = spawnInfer(['-o', 'out.csv']);
    await vi.waitFor(() => expect(readdirSync(cwd)).toHaveLength(3), 30_000);
    child.kill('SIGINT');
    expect(await closed).toEqual({ status: 130, stderr: '' });
    expect(readdirSync(cwd).sort()).toEqual(['data.csv', 'rules.frb']);
  });

  test('by a closed pipe exits with 0 after streaming some output', async () => {
    const { child, closed } = spawnInfer();
    await once(child.stdout, 'data');
    child.stdout.destroy();
    expect(await closed).toEqual({ status: 0, stderr: '' });
  });

  test.skipIf(!existsSync('/dev/full'))(
    'by a full disk reports the error without waiting for more input',
    async () => {
      const { status, stderr } = await spawnInfer(['-o', '/dev/full']).closed;
      expect([status, stderr]).toEqual([1, expect.stringMatching(/^\/dev\/full: The disk is full.*\n$/)]);
    },
  );

  // Just over `SAMPLE_ROWS`, so that the command has consumed all of its input when it fails.
  const ROWS = '30,Clay\n'.repeat(1100);
  test.each([
    ['a missing output directory', ['-o', 'absent/out.csv'], HEADER + ROWS, /^absent\/out\.csv: /],
    ['a missing column', [], `Heat,Soil type\n${ROWS}`, /There is no column for Moisture/],
    ['an unsupported format', [], '\0\0\0\n'.repeat(200), /^standard input:1: This is not a table/],
  ])('by %s exits without waiting for more input', async (_, args, input, message) => {
    expect(await spawnInfer(args, input).closed).toEqual({
      status: 1,
      stderr: expect.stringMatching(message),
    });
  });
});

test('an input name in a pair may contain an equals sign, and an ambiguous number suggests --decimal', () => {
  const cwd = createTempDirectory({
    'rules.frb':
      'input "Dose (1=low)" from 0 to 5000 output Y from 0 to 9 if "Dose (1=low)" > 1000 then Y = 7',
  });
  const runInfer = (...args: string[]) =>
    runLacuna(['infer', 'rules.frb', 'Dose (1=low)=1,234', ...args], { cwd });
  expect(runInfer()).toMatchObject({ status: 1, stderr: expect.stringContaining('Add --decimal point') });
  expect(runInfer('--decimal', 'point').stdout).toMatch(/^Y: 7 \(matched\)/);
});

test('data before the rule base is a usage error', () => {
  expect(runLacuna(['infer', 'data.csv', 'rules.frb'], { cwd: createProject().cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Name the rule base first'),
  });
});
