// The editor's text always uses LF. A file's original line endings are restored when it is saved.

const LINE_ENDING = /\r\n|\r|\n/g;

function findMostCommonEnding(endings: readonly string[]): string {
  const groups = [...Map.groupBy(endings, (ending) => ending).values()];
  return groups.toSorted((a, b) => b.length - a.length)[0]?.[0] ?? '\n';
}

/**
 * Converts `text` from LF to the line endings of `original`. If those are mixed, each line of `original`
 * retains its ending, and new lines use the most common one.
 */
export function restoreLineEndings(original: string, text: string): string {
  const endings = original.match(LINE_ENDING) ?? [];
  const defaultEnding = findMostCommonEnding(endings);
  if (endings.every((ending) => ending === defaultEnding)) return text.replaceAll('\n', defaultEnding);

  const originalLines = original.split(LINE_ENDING);
  // A stack of endings for each distinct line, with the first occurrence on top.
  const endingsByLine = Map.groupBy(endings, (_, lineIndex) => originalLines[lineIndex]);
  for (const stack of endingsByLine.values()) stack.reverse();
  const lines = text.split('\n');
  let ending = '';
  const terminatedLines = lines.slice(0, -1).map((line) => {
    const originalEnding = endingsByLine.get(line)?.pop() ?? defaultEnding;
    // CR immediately followed by LF would be parsed as a single line ending.
    ending = ending === '\r' && line === '' && originalEnding === '\n' ? '\r' : originalEnding;
    return line + ending;
  });
  return terminatedLines.join('') + lines[lines.length - 1];
}
