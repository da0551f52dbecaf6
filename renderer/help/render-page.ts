import { Marked, Renderer } from 'marked';

export interface RenderedPage {
  html: string;
  sections: { anchor: string; title: string }[];
  /** The page's `frb` code blocks. A button's `data-example` is an index into this array. */
  examples: string[];
}

const INTERNAL_LINK_PATTERN = /^(?:([\w-]+)\.md)?(?:#([\w-]+))?$/;

/** Returns GitHub's anchor for `heading`, so that the same links work on GitHub and in the app. */
function toHeadingAnchor(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\w\s-]/g, '')
    .replace(/\s/g, '-');
}

/** Parses a link to a page or section of the manual. Returns `undefined` for an external link. */
export function parseManualLink(href: string): { page?: string; anchor?: string } | undefined {
  const match = INTERNAL_LINK_PATTERN.exec(href);
  return match ? { page: match[1], anchor: match[2] } : undefined;
}

export function renderManualPage(markdown: string): RenderedPage {
  const page: RenderedPage = { html: '', sections: [], examples: [] };
  const marked = new Marked({
    renderer: {
      heading({ depth, text, tokens }) {
        if (depth === 2)
          page.sections.push({ anchor: toHeadingAnchor(text), title: text.replaceAll('`', '') });
        // Headings are demoted by one level, because the window already has an h1.
        const tag = `h${Math.min(depth + 1, 6)}`;
        return `<${tag} data-anchor="${toHeadingAnchor(text)}">${this.parser.parseInline(tokens)}</${tag}>`;
      },
      link(token) {
        return parseManualLink(token.href) ? false : this.parser.parseInline(token.tokens);
      },
      code(token) {
        const block = Renderer.prototype.code.call(this, token).replace('<pre>', '<pre tabindex="0">');
        if (token.lang !== 'frb') return block;
        const index = page.examples.push(`${token.text}\n`) - 1;
        return `<figure>${block}<button type="button" data-example="${index}">Open in the editor</button></figure>`;
      },
      table(token) {
        return `<div class="wide" tabindex="0">${Renderer.prototype.table.call(this, token)}</div>`;
      },
      // Images are omitted, because they are screenshots of the app itself.
      image: () => '',
      html: () => '',
    },
  });
  page.html = marked.parse(markdown, { async: false });
  return page;
}
