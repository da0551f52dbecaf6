import { expect, test } from 'vitest';
import { MANUAL_PAGES } from './pages';
import { parseManualLink, renderManualPage } from './render-page';

test('renders only internal links as anchors', () => {
  const { html } = renderManualPage(
    '[a](language.md#terms) [b](https://example.org) [c](../README.md) ![d](d.png)',
  );
  expect(html).toBe('<p><a href="language.md#terms">a</a> b c </p>\n');
});

test('adds an open button to frb code blocks only', () => {
  const { html, examples } = renderManualPage('```text\nfragment\n```\n\n```frb\nif A < 3\n```');
  expect(examples).toEqual(['if A < 3\n']);
  expect(html.match(/<button/g)).toHaveLength(1);
  expect(html).toContain('if A &lt; 3');
});

test('every anchor link in the manual resolves to a heading', () => {
  const htmlByPage = new Map(MANUAL_PAGES.map(({ id, text }) => [id, renderManualPage(text).html]));
  const links = [...htmlByPage].flatMap(([id, html]) =>
    [...html.matchAll(/href="(.*?)"/g)].map(([, href]) => ({ id, href })),
  );
  const brokenLinks = links.filter(({ id, href }) => {
    const { page = id, anchor } = parseManualLink(href);
    return anchor && !htmlByPage.get(page)?.includes(`data-anchor="${anchor}"`);
  });
  expect(links.length).toBeGreaterThan(0);
  expect(brokenLinks).toEqual([]);
});
