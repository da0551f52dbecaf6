import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runLacuna, createTempDirectory } from '../testing/run-lacuna';

const RULES = `input Heat from 0 to 50  Cool = triangle(0, 0, 20)  Hot = triangle(30, 50, 50)
output Water from 0 to 40
rule cool: if Heat is Cool then Water = 4
rule hot: if Heat is Hot then Water = 36`;
const FILES = {
  'a.frb': RULES,
  'b.frb': RULES.replace('36', '28'),
  'a.csv': 'Field,Owner,Heat\nNorth,Secret,25\nSouth,Secret,5\n',
};

test('a report verifies until a figure in it is edited', () => {
  const cwd = createTempDirectory(FILES);
  expect(runLacuna(['report', 'a.frb', 'a.csv', '-o', 'r.html'], { cwd }).status).toBe(0);
  expect(runLacuna(['verify', 'r.html'], { cwd })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('not who made it'),
  });
  const html = readFileSync(join(cwd, 'r.html'), 'utf8');
  expect([html.includes('>North</span></h2>'), html.includes('Secret')]).toEqual([true, false]);
  writeFileSync(join(cwd, 'r.html'), html.replace('Water: 20<', 'Water: 30<'));
  expect(runLacuna(['verify', 'r.html'], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^r\.html:\d+:\d+: Conclusions › 1 +North › Conclusion: .*"Water: 30"/),
  });
});

test('an invalid row is included in the report, with exit status 1', () => {
  const cwd = createTempDirectory({ ...FILES, 'a.csv': 'Heat\n25\nwarm\n' });
  expect(runLacuna(['report', 'a.frb', 'a.csv'], { cwd })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Line 3, column 1'),
  });
});

test('diff lists the changed rule and the rows whose conclusions change', () => {
  const { status, stdout } = runLacuna(['diff', 'a.frb', 'b.frb', 'a.csv'], {
    cwd: createTempDirectory(FILES),
  });
  expect(status).toBe(0);
  expect(stdout).toContain('Rule hot: changed');
  expect(stdout).toContain('1 of 2 rows.\n  Row 1 (line 2): Water 20 (interpolated) → 16 (interpolated)');
});

test('verify says what it checked, and lists a correction without failing', () => {
  const releasedHtml = readFileSync(
    new URL('../../shared/report/fixtures/0.1.0/single-report.html', import.meta.url),
    'utf8',
  );
  const cwd = createTempDirectory({
    'r.html': releasedHtml.replaceAll('This rests on Wear', 'It needs Wear'),
  });
  expect(runLacuna(['verify', 'r.html'], { cwd })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(
      /Corrected since\n {2}Row 1 › Action › notes.*\nChecked\n.*directed.*\nNot checked\n.*charts/s,
    ),
  });
  expect(JSON.parse(runLacuna(['verify', 'r.html', '--json'], { cwd }).stdout)).toMatchObject({
    verified: true,
    differences: [],
    corrections: [{ where: 'Row 1 › Action › notes' }],
  });
});
