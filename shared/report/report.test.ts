import { createHash } from 'node:crypto';
import { parse, serialize } from 'parse5';
import { expect, test } from 'vitest';
import {
  generateSmallRuleBase,
  runSeededProperty,
  printGeneratedRuleBase,
} from '../inference/testing/random-rule-bases';
import {
  createReport,
  listDifferences,
  readRecord,
  recomputeDigests,
  replaceOnce,
  RULES,
} from './testing/reports';
import { verifyReport } from './verify';

const REPORT_HTML = createReport(RULES, [{ Heat: 22.5 }]);

test('a report contains the rule text, its SHA-256, weights, explanations, calculation steps and charts, and no external resources', () => {
  const hash = createHash('sha256').update(RULES).digest('hex');
  for (const expectedText of [
    hash,
    'Water: 18.4 mm',
    'Weight in use',
    'How firm it is',
    'Terms that hold',
    '<polyline',
    'rule hot: if',
  ]) {
    expect(REPORT_HTML).toContain(expectedText);
  }
  expect(REPORT_HTML).not.toMatch(/ src=|href="[^#]|url\(|<script(?! type="application\/json")/);
  expect(createReport(RULES.replaceAll('\n', '\r\n'), [{ Heat: 22.5 }])).toBe(REPORT_HTML);
});

test('a batch report details the rows that no rule matched first', () => {
  const html = createReport(RULES, [{ Heat: 5 }, { Heat: 25 }, { Heat: 45 }], { details: 1 });
  expect(html.match(/id="row-\d"/g)).toEqual(['id="row-2"']);
  expect(html).toContain('Water: 36 mm');
});

test('reports on random rule bases verify', async () => {
  await runSeededProperty(25, (random) => {
    const { text, inputRows } = printGeneratedRuleBase(generateSmallRuleBase(random));
    const html = createReport(text, inputRows);
    expect(html).not.toMatch(/NaN|undefined|Infinity/);
    expect(verifyReport(html).differences).toEqual([]);
  });
});

test('a report shows the interval beside the value, as a band on the chart, and in the record', () => {
  const [low, high] = readRecord(REPORT_HTML).figures.rows[0].Water.interval?.map(Number) ?? [];
  expect([low < 18.4, high > 18.4]).toEqual([true, true]);
  const [lowText, highText] = [low, high].map((end) => Number(end.toFixed(1)));
  expect(REPORT_HTML).toMatch(
    new RegExp(`Water: 18.4 mm</span> <span[^>]*>likely ${lowText} to ${highText} mm<`),
  );
  expect(REPORT_HTML).toContain(`x="${(low * 2.5).toFixed(2)}%" width="${((high - low) * 2.5).toFixed(2)}%"`);
});

test('a report shows cautions, and requires them on the page', () => {
  const html = createReport(`set match = 0\n${RULES}`, [{ Heat: 19.5 }]);
  expect(readRecord(html).figures.rows[0].Water.cautions).toEqual(['weak']);
  const edited = replaceOnce(html, /<span class="status caution"[^>]*>Weak<\/span>/, '');
  expect(listDifferences(recomputeDigests(edited))).toBe(
    "The page: It doesn't show a caution on Water in row 1.",
  );
});

test.each(['ordered', 'one of'])('the plausible labels of a "%s" output are shown and checked', (scale) => {
  const text = `input Heat from 0 to 50  Cool = triangle(0, 0, 20)  Hot = triangle(30, 50, 50)
output Fan ${scale} Off, On
if Heat is Cool then Fan is Off
if Heat is Hot then Fan is On`;
  const html = createReport(text, [{ Heat: 24 }]);
  expect(html).toContain('<rect class="band"');
  expect(listDifferences(html)).toBe('');
  const edited = replaceOnce(html, /(class="interval"[^>]*>[^<]*)On/, '$1Off');
  expect(listDifferences(recomputeDigests(edited))).toMatch(/but it should be ".*On is plausible/);
});

test('the record holds results, and no trace', () => {
  expect(Object.keys(readRecord(REPORT_HTML).figures.rows[0].Water)).toEqual([
    'status',
    'value',
    'interval',
    'cautions',
    'rules',
    'notes',
  ]);
});

test('a report still verifies after HTML reserialisation and CRLF conversion', () => {
  const saved = `<!-- saved from a browser -->\r\n${serialize(parse(REPORT_HTML)).replaceAll('\n', '\r\n')}`;
  expect(verifyReport(saved)).toEqual(verifyReport(REPORT_HTML));
});

test('verification lists at most 50 differences', () => {
  const { differences, summary } = verifyReport(REPORT_HTML.replace(/<(td|text|p|li)\b/g, '<$1 hidden'));
  expect(differences).toHaveLength(50);
  expect(summary).toBe("The report doesn't verify: more than 50 differences.");
});

test('verification throws a specific error for a non-report, a truncated report and a newer format', () => {
  expect(() => verifyReport('%PDF-1.7')).toThrow(/isn't a Lacuna report/);
  expect(() => verifyReport(REPORT_HTML.slice(0, REPORT_HTML.indexOf('</main>')))).toThrow(/cut short/);
  expect(() => verifyReport(REPORT_HTML.slice(0, -500))).toThrow(/cut short/);
  expect(() => verifyReport(REPORT_HTML.replace('{"format":2', '{"format":3'))).toThrow(/later release/);
});

test('user text is HTML-escaped', () => {
  const name = "</script><img src=x onerror=alert(1)><!--'";
  const text = `title "${name}"\n${RULES.replace(/Heat|Cool|Little|mm|cool|Handbook/g, (word) => (/mm|Handbook/.test(word) ? name : `"${name}"`))}`;
  const html = createReport(text, [{ [name]: 25 }, { [name]: name }], { file: name, data: name });
  expect(html).not.toMatch(/<img|<!--/);
  expect(html.match(/<\/script>/g)).toHaveLength(1);
  expect(verifyReport(html)).toMatchObject({ differences: [], subject: { text } });
});
