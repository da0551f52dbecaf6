// The manual consists of the pages in docs/, bundled at build time.
const MARKDOWN_BY_PATH = import.meta.glob<string>('../../docs/*.md', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** User-facing pages in reading order. Unlisted pages are sorted after them. */
const PAGE_ORDER = [
  'tutorial',
  'language',
  'editor',
  'window',
  'audit',
  'data',
  'reports',
  'learning',
  'tsk',
  'formats',
  'desktop',
  'cli',
  'limits',
  'method',
];

export interface ManualPage {
  id: string;
  title: string;
  text: string;
}

const getPageRank = ({ id }: ManualPage): number =>
  PAGE_ORDER.includes(id) ? PAGE_ORDER.indexOf(id) : PAGE_ORDER.length;

export const MANUAL_PAGES: ManualPage[] = Object.entries(MARKDOWN_BY_PATH)
  .map(([path, text]) => {
    const id = path.replace(/^.*\/|\.md$/g, '');
    return { id, title: /^# (.*)/m.exec(text)?.[1].replaceAll('`', '') ?? id, text };
  })
  .sort((a, b) => getPageRank(a) - getPageRank(b));
