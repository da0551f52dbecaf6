import { countLessOrEqual } from '../collections/arrays';

/** Maps between offsets and 1-based line numbers. Lines may end in LF, CRLF or CR. */
export class LineMap {
  private readonly lineStarts: number[];

  constructor(text: string) {
    this.lineStarts = [text.startsWith('\uFEFF') ? 1 : 0];
    const lineBreakPattern = /\r\n?|\n/g;
    while (lineBreakPattern.test(text)) this.lineStarts.push(lineBreakPattern.lastIndex);
  }

  getLineNumber(offset: number): number {
    return Math.max(1, countLessOrEqual(this.lineStarts, offset));
  }

  getLineStart(line: number): number {
    return this.lineStarts[line - 1];
  }
}

/** Returns the end offset of the line that contains `offset`, excluding its line break. */
export function findLineEnd(text: string, offset: number): number {
  let index = offset;
  while (index < text.length && text[index] !== '\n' && text[index] !== '\r') index++;
  return index;
}

export function findLineStart(text: string, offset: number): number {
  let index = offset;
  while (index > 0 && text[index - 1] !== '\n' && text[index - 1] !== '\r') index--;
  return index;
}

/** Returns the first line ending in `text`, or LF if it has none. */
export function detectLineEnding(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}
