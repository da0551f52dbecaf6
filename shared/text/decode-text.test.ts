import { describe, expect, test } from 'vitest';
import { decodeText } from './decode-text';

const encodeWindows1252 = (text: string) =>
  Buffer.from(text.replace('€', '\x80').replace('’', '\x92'), 'latin1');

describe.each([
  'a,b\n1,2\n',
  'é',
  'T °C,x\n1,2\n',
  'Größe;x\n1;2',
  'x\n22 ± 3\n',
  'Año,b\n1,2',
  'BMI,Café\n22,1\n',
  'MZ,Café\n22,1\n',
  'Price\n5 €\nit’s\n',
  `x\n${'1\n'.repeat(150_000)}é`,
])('text %#', (text) => {
  test.each([
    ['UTF-8', Buffer.from(text)],
    ['UTF-8 with a byte order mark', Buffer.from(`\uFEFF${text}`)],
    ['UTF-16LE', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
    ['Windows-1252', encodeWindows1252(text)],
  ])('round-trips through %s', (_, bytes) => expect(decodeText(bytes)).toBe(text));
});

test('a UTF-8 byte order mark takes precedence over an invalid byte', () =>
  expect(decodeText(Uint8Array.of(0xef, 0xbb, 0xbf, 0xc3, 0xa9, 0xff))).toBe('é\uFFFD'));

test('empty input decodes to an empty string', () => expect(decodeText(new Uint8Array())).toBe(''));
