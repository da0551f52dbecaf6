// Scans and prints quoted strings, so that they round-trip.

/**
 * The accepted closing quotes for each opening quote. Word processors and keyboard layouts produce all of
 * these pairs.
 */
const CLOSING_QUOTES: Record<string, string | undefined> = {
  '"': '"',
  '“': '”“"',
  '”': '”“"',
  '„': '“”"',
  '«': '»',
  '»': '«',
  '「': '」',
  "'": "'’",
  '‘': "’'",
};

const ESCAPE = /\\(?:(["\\])|u\{([0-9a-f]{1,4})\})/gi;

export interface QuotedString {
  text: string;
  end: number;
  isTerminated: boolean;
}

export function isOpeningQuote(character: string): boolean {
  return CLOSING_QUOTES[character] !== undefined;
}

/** Returns the offset of the first unescaped character of `closingQuotes`, or else of the line end. */
function findClosingQuote(source: string, startOffset: number, closingQuotes: string): number {
  let offset = startOffset;
  for (; offset < source.length; offset++) {
    const character = source[offset];
    if (character === '\n' || character === '\r' || closingQuotes.includes(character)) break;
    if (character === '\\' && (source[offset + 1] === '"' || source[offset + 1] === '\\')) offset++;
  }
  return offset;
}

/**
 * Scans the string whose opening quote is at `start`. An unterminated string extends to the end of its line.
 */
export function scanQuotedString(source: string, start: number): QuotedString {
  const isBeforeLineEnd = (offset: number): boolean =>
    offset < source.length && !'\r\n'.includes(source[offset]);
  let contentEnd = findClosingQuote(source, start + 1, CLOSING_QUOTES[source[start]] ?? '');
  if (!isBeforeLineEnd(contentEnd) && source[start] === '"')
    contentEnd = findClosingQuote(source, start + 1, '”“');
  const isTerminated = isBeforeLineEnd(contentEnd);
  const content = source.slice(start + 1, contentEnd);
  // Any other backslash is literal, so that a pasted Windows path is preserved.
  const text = content.includes('\\')
    ? content.replace(
        ESCAPE,
        (_, literal?: string, code = '') => literal ?? String.fromCharCode(parseInt(code, 16)),
      )
    : content;
  return { text, end: isTerminated ? contentEnd + 1 : contentEnd, isTerminated };
}

export function quoteString(text: string): string {
  const escaped = text
    .replace(/["\\]/g, '\\$&')
    .replace(/[\p{Cc}\p{Cs}\u2028\u2029]/gu, (character) => `\\u{${character.charCodeAt(0).toString(16)}}`);
  return `"${escaped}"`;
}
