/**
 * Trusted HTML. Every other value interpolated into a page is escaped, so user text is never parsed as
 * markup.
 */
export class Markup {
  constructor(readonly text: string) {}
}

export type HtmlContent = Markup | string | number | false | undefined | readonly HtmlContent[];

const ENTITIES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

function renderContent(content: HtmlContent): string {
  if (content instanceof Markup) return content.text;
  if (content === false || content === undefined) return '';
  if (typeof content === 'object') return content.map(renderContent).join('');
  return String(content).replace(/[&<>"']/g, (character) => ENTITIES[character]);
}

/**
 * Template tag that HTML-escapes each interpolated value unless it is `Markup`. Arrays are concatenated;
 * `false` and `undefined` are omitted.
 */
export function markup(literals: TemplateStringsArray, ...contents: HtmlContent[]): Markup {
  return new Markup(
    literals.reduce((text, literal, index) => text + renderContent(contents[index - 1]) + literal),
  );
}

const NUMBER_PATTERN = /^[-−<>]?[\d.]+(e[-+]\d+)?%?$/;

function isNumberCell(cell: HtmlContent): boolean {
  if (cell instanceof Markup) return NUMBER_PATTERN.test(cell.text.replace(/<[^>]*>/g, ''));
  return typeof cell === 'string' && NUMBER_PATTERN.test(cell);
}

/** Renders a table. The first cell of each row is a row header, and numeric columns are right-aligned. */
export function renderHtmlTable(
  header: readonly string[],
  rows: readonly (readonly HtmlContent[])[],
  className = '',
): Markup {
  const classAttributes = header.map((_, columnIndex) => {
    const isNumericColumn = columnIndex > 0 && rows.every((row) => isNumberCell(row[columnIndex]));
    return isNumericColumn && markup` class="figure"`;
  });
  const renderRow = ([first, ...rest]: readonly HtmlContent[]): Markup =>
    markup`<tr><th scope="row">${first}</th>${rest.map((cell, cellIndex) => markup`<td${classAttributes[cellIndex + 1]}>${cell}</td>`)}</tr>\n`;
  const headerCells = header.map(
    (title, columnIndex) => markup`<th scope="col"${classAttributes[columnIndex]}>${title}</th>`,
  );
  return markup`<table class="${className}">\n<thead><tr>${headerCells}</tr></thead>\n<tbody>\n${rows.map(renderRow)}</tbody></table>\n`;
}
