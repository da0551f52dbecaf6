import { highlightLine } from '../../shared/language/services/highlight';

function createHighlightedLine(line: string): (Node | string)[] {
  const tokens = highlightLine(line);
  const spans = tokens.map(({ start, kind }, index) =>
    Object.assign(document.createElement('span'), {
      className: `is-${kind}`,
      textContent: line.slice(start, tokens[index + 1]?.start),
    }),
  );
  return [line.slice(0, tokens[0]?.start), ...spans, '\n'];
}

/** Applies the editor's syntax highlighting to the `frb` code blocks in `page`. */
export function highlightCodeBlocks(page: Element): void {
  for (const code of page.querySelectorAll('code.language-frb')) {
    code.replaceChildren(...code.textContent.trimEnd().split('\n').flatMap(createHighlightedLine));
  }
}
