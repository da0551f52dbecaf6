// Verifies stored reports with a release whose version, sentences, working and style all differ from their writer's.
import { describe, expect, test, vi } from 'vitest';
import { listDifferences, readFixture, readRecord, recomputeDigests, replaceOnce } from './testing/reports';
import { verifyReport } from './verify';

vi.mock(import('../version'), () => ({ VERSION: '10.0.0' }));
vi.mock(import('./style'), async (importOriginal) => ({
  ...(await importOriginal()),
  REPORT_CSS: 'body { font: 12px serif; }',
}));
vi.mock(import('../explain/explain'), async (importOriginal) => ({
  ...(await importOriginal()),
  explain: () => ['Reworded in 3 ways.'],
}));
vi.mock(import('../explain/calculation-steps'), async (importOriginal) => ({
  ...(await importOriginal()),
  createCalculationTables: () => [],
}));

const SINGLE_HTML = readFixture('0.1.0/single-report.html');
const BATCH_HTML = readFixture('0.1.0/batch-report.html');
const FORMAT_2_HTML = readFixture('0.2.0/batch-report.html');

describe('format 2', () => {
  test('verifies, and says what rests on its digests', () => {
    // Water is 4 + 32 · Heat / 50 at Heat 22.5 and 25. Rule hot matches at 45, and the last row is unreadable.
    const values = readRecord(FORMAT_2_HTML).figures.rows.map((row) => row.Water?.value);
    expect(values).toEqual([
      expect.closeTo(18.4, 9),
      expect.closeTo(20, 9),
      expect.closeTo(36, 9),
      undefined,
    ]);
    expect(verifyReport(FORMAT_2_HTML)).toMatchObject({
      differences: [],
      unchecked: expect.arrayContaining([
        expect.stringMatching(/the figures in \d+ passages/),
        expect.stringContaining('style sheet'),
      ]),
    });
  });

  test.each([
    ['a value', 'Water: 18.4 mm', 'Water: 21 mm', /shows "Water: 21 mm", but it should be "Water: 18.4 mm"/],
    ['a figure in a sentence', /(<\/h3>\n<p>[^<]*?)55%/, '$165%', /^Row 1: North › Water.*was edited/],
    ['a figure in the working', 'Hot (0.75)</td>', 'Hot (0.95)</td>', /^Row 3: .*was edited.*Hot \(0.95\)/],
    ['a removed row of working', /<tr><th scope="row">Heat<\/th><td>45.*\n/, '', /^Row 3: .*was removed/],
    ['the style sheet', '.muted,', 'h3 { color: #fff } .muted,', /^Style sheet: This was edited/],
    ['a stored note', '"notes":[]', '"notes":["Approved"]', /Stored figures › rows › 1 › Water › notes/],
  ])('names an edit to %s', (_, pattern, replacement, expected) => {
    expect(listDifferences(replaceOnce(FORMAT_2_HTML, pattern, replacement))).toMatch(expected);
  });

  test('reports a status that its writer gave differently as a correction', () => {
    const html = FORMAT_2_HTML.replace('"status":"matched"', '"status":"extrapolated"')
      .replaceAll('/status">matched<', '/status">extrapolated<')
      .replace('matched">1<', 'matched">0<')
      .replace('extrapolated">0<', 'extrapolated">1<');
    const { differences, corrections, summary } = verifyReport(recomputeDigests(html));
    expect(differences).toEqual([]);
    expect(corrections).toContainEqual({
      where: 'Row 3 › Water › status',
      message: 'The report has "extrapolated", and this release gives "matched".',
    });
    expect(summary).toMatch(
      /verifies.*written by Lacuna 0.2.0, and this is 10.0.0, which makes \d+ correction/,
    );
  });

  test('never reports a value as a correction', () => {
    const html = FORMAT_2_HTML.replaceAll('Water: 36 mm', 'Water: 30 mm').replace(
      /"value":3[56][\d.]*/,
      '"value":30',
    );
    expect(listDifferences(recomputeDigests(html))).toMatch(/Stored figures › rows › 3 › Water › value/);
  });
});

describe('format 1', () => {
  test.each(['single', 'batch', 'chained'])(
    'the %s report verifies with `directed`, and says what is unchecked',
    (name) => {
      const { differences, corrections, checked, unchecked } = verifyReport(
        readFixture(`0.1.0/${name}-report.html`),
      );
      expect([differences, corrections]).toEqual([[], []]);
      expect(checked[0]).toContain('directed');
      expect(unchecked[0]).toContain('the charts, the working');
    },
  );

  test.each([
    [
      'a headline',
      '<strong>Wear: 80 %',
      '<strong>Wear: 60 %',
      /shows "Wear: 60 %", but it should be "Wear: 80 %"/,
    ],
    ['a label', '<h3>Action: Stop', '<h3>Action: Monitor', /shows "Action: Monitor"/],
    [
      'a status',
      '>interpolated</span>',
      '>matched</span>',
      /shows "matched", but it should be "interpolated"/,
    ],
    ['a note', 'Monitor was overruled', 'Nothing was overruled', /but it should be "…Monitor was/],
    ['an observation', '8\u00a0mm/s', '3\u00a0mm/s', /shows "Vibration = 3 mm\/s/],
    ['a quoted rule', 'then Wear is Failing', 'then Wear is Sound', /"rule seizing.*the record doesn't have/],
    ['the rule text', /(<li>[^<]*)Wear is Failing/, '$1Wear is Sound', /^Rule text › line \d+: /],
    ['the SHA-256', '<code>c8e8', '<code>0000', /^SHA-256: /],
    ['a removed conclusion', /<h3>Wear.*<\/h3>/, '', /but it should be "Wear: 80 %"/],
    [
      'an added conclusion',
      '</header>',
      '<h3>Wear: 5 %</h3></header>',
      /"Wear: 5 %", which the record doesn't have/,
    ],
    ['a hidden conclusion', '<h3>', '<h3 hidden>', /"hidden" attribute/],
    ['the style sheet', '.muted,', 'h3 { color: #fff } .muted,', /^Style sheet: It was edited/],
    ['a stored value', /"value":[\d.]+/, '"value":60', /^Stored figures › rows › 1 › Wear › value/],
    ['a stored trace', '"span":12', '"span":13', /^Stored figures › .* › trace › .* › span/],
    ['a stored status', '"status":"interpolated"', '"status":"matched"', /shows "interpolated"/],
    ['the stored observation', '"values":["8"', '"values":["3"', /shows "Vibration = 8 mm\/s/],
    ['the stored rule text', /("text":".*?)Shaking/, '$1Rattling', /^SHA-256: /],
  ])('names an edit to %s of a single report', (_, pattern, replacement, expected) => {
    expect(listDifferences(replaceOnce(SINGLE_HTML, pattern, replacement))).toMatch(expected);
  });

  test.each([
    [
      'a listed conclusion',
      'Water: 26.5 mm',
      'Water: 36.5 mm',
      /^Conclusions › 1 North slope › Conclusion: .*"Water: 36.5 mm"/,
    ],
    [
      'a detailed conclusion',
      '<h3>Water: 9.7 mm',
      '<h3>Water: 9.9 mm',
      /^Row 5: River bend › .*"Water: 9.9 mm"/,
    ],
    ['an observation', 'Heat unknown', 'Heat = 20 °C', /^Conclusions › 7 Old vineyard › Observation/],
    ['a row name', 'Orchard', 'Garden', /shows "Garden", but it should be "Orchard"/],
    ['a count', '<td class="figure">3<', '<td class="figure">4<', /Water › Matched/],
    ['a removed row', /<tr><th scope="row"><a href="#row-2".*\n/, '', /shows "3", but it should be "2"/],
    ['the rule text', '<li>  Moist = triangle(22', '<li>  Moist = triangle(20', /^Rule text › line 9/],
  ])('names an edit to %s of a batch report', (_, pattern, replacement, expected) => {
    expect(listDifferences(replaceOnce(BATCH_HTML, pattern, replacement))).toMatch(expected);
  });

  test('reports a status and a note that 0.1.0 gave differently as corrections', () => {
    const { differences, corrections } = verifyReport(
      SINGLE_HTML.replace(/(>|"status":"|which was )interpolated/g, '$1extrapolated'),
    );
    expect(differences).toEqual([]);
    expect(corrections.map(({ where }) => where)).toEqual([
      'Row 1 › Wear › status',
      'Row 1 › Action › status',
      'Row 1 › Action › notes',
    ]);
  });
});
