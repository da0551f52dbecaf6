import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { normaliseLineEndings } from '../../shared/text/line-endings';
import { restoreLineEndings } from './line-endings';

const textArbitrary = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '\r', '\r\n') });

test.each(['\n', '\r\n', '\r'])('new lines end in %j when the original lines do', (lineEnding) => {
  expect(restoreLineEndings(`a${lineEnding}b`, 'a\nnew\nb\n')).toBe(
    `a${lineEnding}new${lineEnding}b${lineEnding}`,
  );
});

test('with mixed line endings, existing lines retain theirs and new lines use the most common', () => {
  expect(restoreLineEndings('a\r\nb\nc\r\n', 'new\na\nb\nc\n')).toBe('new\r\na\r\nb\nc\r\n');
});

test('repeated lines retain their endings in order', () => {
  expect(restoreLineEndings('a\r\na\nb\n', 'b\na\na\na\n')).toBe('b\na\r\na\na\n');
});

test('an unedited text is restored exactly', async () => {
  await fc.assert(
    fc.property(textArbitrary, (text) => restoreLineEndings(text, normaliseLineEndings(text)) === text),
    { seed: 1, numRuns: 2000 },
  );
});

test('normalizing the restored text returns the editor text', async () => {
  const isRoundTrip = (original, text) => normaliseLineEndings(restoreLineEndings(original, text)) === text;
  await fc.assert(fc.property(textArbitrary, textArbitrary.map(normaliseLineEndings), isRoundTrip), {
    seed: 1,
    numRuns: 2000,
  });
});
