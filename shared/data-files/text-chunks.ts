import { InputError } from '../problem';
import { normaliseLineEndings } from '../text/line-endings';
import { decodeText } from '../text/decode-text';
import { concatBytes, type ByteChunks } from './bytes';

const MAX_LINE_LENGTH = 2 ** 24;

/** True only if `offset` is between two characters in all of UTF-8, UTF-16 and single-byte encodings. */
const isCharacterBoundary = (bytes: Uint8Array, offset: number): boolean =>
  offset % 2 === 0 && bytes[offset - 1] < 0x80 && bytes[offset - 2] < 0xd8;

/**
 * Decodes each chunk with the file's first few bytes prepended, so that a byte order mark applies to every
 * chunk.
 */
async function* decodeChunks(chunks: ByteChunks): AsyncGenerator<string> {
  let prefixBytes: Uint8Array = new Uint8Array();
  let prefixTextLength = 0;
  let remainder: Uint8Array = new Uint8Array();
  const decodeWithPrefix = (bytes: Uint8Array): string =>
    decodeText(concatBytes([prefixBytes, bytes])).slice(prefixTextLength);
  for await (const chunk of chunks) {
    const bytes = concatBytes([remainder, chunk]);
    let boundary = bytes.length;
    while (boundary > 0 && !isCharacterBoundary(bytes, boundary)) boundary--;
    if (boundary === 0 && bytes.length > MAX_LINE_LENGTH) boundary = bytes.length;
    remainder = bytes.subarray(boundary);
    if (boundary === 0) continue;
    yield decodeWithPrefix(bytes.subarray(0, boundary));
    if (prefixBytes.length > 0) continue;
    prefixBytes = bytes.slice(
      0,
      Math.max(0, bytes.findIndex((_, offset) => isCharacterBoundary(bytes, offset + 1)) + 1),
    );
    prefixTextLength = decodeText(prefixBytes).length;
  }
  if (remainder.length > 0) yield decodeWithPrefix(remainder);
}

/** Yields the decoded text in chunks of complete lines, each line ending in a line feed. */
export async function* decodeCompleteLines(chunks: ByteChunks): AsyncGenerator<string> {
  let remainder = '';
  for await (const decodedChunk of decodeChunks(chunks)) {
    const text = remainder + decodedChunk;
    // Search only the new chunk, or a long line would take quadratic time. A final carriage return is
    // skipped, because it may be the first half of CRLF.
    const lineEnd = Math.max(decodedChunk.lastIndexOf('\n'), decodedChunk.slice(0, -1).lastIndexOf('\r'));
    const end = lineEnd < 0 ? 0 : remainder.length + lineEnd + 1;
    remainder = end > 0 ? text.slice(end) : text;
    if (remainder.length > MAX_LINE_LENGTH) {
      throw new InputError(
        'A line runs on for over 16 million characters. Check that this is a table of data.',
      );
    }
    if (end > 0) yield normaliseLineEndings(text.slice(0, end));
  }
  if (remainder !== '') yield normaliseLineEndings(`${remainder}\n`);
}
