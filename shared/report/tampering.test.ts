import { describe, expect, test } from 'vitest';
import { createReport, listDifferences, recomputeDigests, replaceOnce, RULES } from './testing/reports';
import { verifyReport } from './verify';

type Edit = [name: string, pattern: string | RegExp, replacement: string, expected: RegExp];

const REPORT_HTML = createReport(RULES, [{ Heat: 22.5 }, { Heat: 45 }]);

/** These are found even if the digests are replaced too. */
const RECOMPUTED_EDITS: Edit[] = [
  [
    'a value',
    'Water: 18.4 mm',
    'Water: 21 mm',
    /^Conclusions › 1 › Conclusion: The page shows "Water: 21 mm", but it should be "Water: 18.4 mm"\.$/,
  ],
  ['a value rounded too far', 'Water: 18.4 mm', 'Water: 18 mm', /shows "Water: 18 mm"/],
  ['a unit', 'Water: 18.4 mm', 'Water: 18.4 cm', /shows "Water: 18.4 cm"/],
  ['an output name', 'Water: 18.4 mm', 'Feed: 18.4 mm', /shows "Feed: 18.4 mm"/],
  ['a status', '>interpolated</span>', '>matched</span>', /shows "matched", but it should be "interpolated"/],
  ['an interval', /likely [\d.]+/, 'likely 18.3', /shows "likely 18.3 to/],
  [
    'a removed interval',
    /<span class="interval".*?<\/span>/g,
    '',
    /doesn't show the interval of Water in row 1/,
  ],
  ['an observation', '22.5\u00a0°C', '12.5\u00a0°C', /Observation: The page shows "Heat = 12.5 °C"/],
  ['a count', /(count\/1\/matched">)1/, '$12', /Water › Matched: The page shows "2"/],
  ['a weight', /(weight\/1\/0">)1.0/, '$10.5', /Heat › Weight in use: The page shows "0.5000"/],
  [
    'the value on a chart',
    'x1="46.00%"',
    'x1="60.00%"',
    /marks the value of Water in row 1 at "60.00% 46.00%"/,
  ],
  ['the band on a chart', /(<rect[^>]*width=")[\d.]+/, '$11', /marks the interval of Water in row 1/],
  ['a quoted rule', /(rule\/1">.*?)Plenty/, '$1Little', /Row 1 › .*Water is Little.*should be/],
  ['the rule text', /(line\/3">.*?)Plenty/, '$1Little', /^Rule text › line 4: /],
  [
    'a removed line of rule text',
    /<li data-field="line\/2".*?<\/li>/,
    '',
    /doesn't show line 3 of the rule text/,
  ],
  [
    'a figure in a sentence',
    /(<\/h3>\n<p>[^<]*?)55%/,
    '$165%',
    /^Row 1 › Water.*shows ".*65%.*should be ".*55%/,
  ],
  [
    'a figure in the working',
    'Hot (0.75)</td>',
    'Hot (0.95)</td>',
    /^Row 2 › .*Hot \(0.95\).*should be.*Hot \(0.75\)/,
  ],
  ['a hidden element', '<h3>', '<h3 hidden>', /"Water: 18.4 mm.* has a "hidden" attribute/],
  ['an inline style', '<td>', '<td style="color: #fff">', /has a "style" attribute/],
  ['an element that collapses', /<h3>.*<\/h3>/, '<details>$&</details>', /A <details> was added/],
  ['an added script', '</main>', '<script>0</script></main>', /A <script> was added/],
  ['a style that hides', '.muted,', 'h3 { display: none } .muted,', /^Style sheet: It has "display: none"/],
  [
    'a style that adds a figure',
    '.muted,',
    'h3::before { content: "1" } .muted,',
    /^Style sheet: It has "content/,
  ],
  [
    'a stored value',
    /"value":[\d.]+/,
    '"value":13',
    /^Stored figures › rows › 1 › Water › value: It holds "13"/,
  ],
  [
    'a stored status',
    '"status":"interpolated"',
    '"status":"matched"',
    /^Stored figures › rows › 1 › Water › status/,
  ],
  ['the stored rule text', '\\"Handbook\\"', '\\"Hearsay\\"', /SHA-256/],
  ['the stored observation', '["22.5"]', '["23"]', /shows "Heat = 22.5 °C"/],
];

/** These could be another release's wording or style, so only the digests reveal them. */
const DIGEST_EDITS: Edit[] = [
  ['a word', 'How firm it is', 'How sure it is', /shows "How sure it is", but it should be "How firm it is"/],
  ['a curve', 'points="26', 'points="36', /Heat = 22.5 °C.*drawn with/],
  ['a colour', '.muted,', 'h3 { color: #fff } .muted,', /^Style sheet: The page shows/],
  ['a class', '<h3>', '<h3 class="muted">', /drawn with "<h3 class="muted">"/],
  [
    'an added style sheet',
    '</head>',
    '<style>h3 { color: #fff }</style></head>',
    /^Style sheet: Something was added/,
  ],
  [
    'an added paragraph',
    '</header>',
    '<p>Approved</p></header>',
    /^The page: Something was added: "Approved"\.$/,
  ],
  ['added loose text', '</header>', 'Approved</header>', /^The page: Something was added: "Approved"\.$/],
  [
    'a duplicated row',
    /<tr><th scope="row"><a.*\n/,
    '$&$&',
    /^Conclusions › 1: Something was added: "1 Heat.*$/,
  ],
  [
    'a removed row',
    /<tr><th scope="row">Heat<\/th><td>45.*\n/,
    '',
    /^Row 2.*Something was removed before this: "Heat 45.*$/,
  ],
  ['a removed chart', /<figure>.*?<\/figure>/s, '', /Something was removed/],
  ['exchanged rows', /(<tr><th scope="row"><a.*\n)(<tr>.*\n)/, '$2$1', /^Conclusions › 2/],
];

describe('verification names', () => {
  test.each([...RECOMPUTED_EDITS, ...DIGEST_EDITS])('%s', (_, pattern, replacement, expected) => {
    expect(listDifferences(replaceOnce(REPORT_HTML, pattern, replacement))).toMatch(expected);
  });
});

describe('with replaced digests, verification', () => {
  test.each(RECOMPUTED_EDITS)('still names %s', (_, pattern, replacement, expected) => {
    expect(listDifferences(recomputeDigests(replaceOnce(REPORT_HTML, pattern, replacement)))).toMatch(
      expected,
    );
  });

  test.each(DIGEST_EDITS)('says that it cannot rule out %s', (_, pattern, replacement) => {
    const { summary, unchecked } = verifyReport(
      recomputeDigests(replaceOnce(REPORT_HTML, pattern, replacement)),
    );
    expect(summary).toContain('Parts of the page could not be worked out again.');
    expect(unchecked[0]).toContain('which a forger could replace');
  });
});

test('of an unedited report, only the origin is unchecked', () => {
  expect(verifyReport(REPORT_HTML)).toMatchObject({
    differences: [],
    corrections: [],
    unchecked: [expect.stringMatching(/^Who made/)],
  });
});

test('deeply nested markup is a difference, and not a stack overflow', () => {
  const nested = `${'<span>'.repeat(20_000)}1${'</span>'.repeat(20_000)}`;
  expect(listDifferences(replaceOnce(REPORT_HTML, '</header>', `${nested}</header>`))).toMatch(
    /Something was added/,
  );
});
