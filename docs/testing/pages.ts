import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const REPOSITORY_ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const readProjectFile = (path: string) => readFileSync(join(REPOSITORY_ROOT, path), 'utf8');

export const listProjectFiles = (directory: string, suffix: string) =>
  readdirSync(join(REPOSITORY_ROOT, directory)).flatMap((file) =>
    file.endsWith(suffix) ? [`${directory}/${file}`] : [],
  );

export const DOC_PAGES = ['README.md', ...listProjectFiles('docs', '.md')];

/**
 * Returns the fenced code blocks of `page` whose language matches `language`, a regular expression source.
 */
export function getCodeBlocks(page: string, language: string) {
  return [...readProjectFile(page).matchAll(/^ *```(\w*)\n(.*?)^ *```$/gms)].flatMap(
    ([, blockLanguage, block]) => (new RegExp(`^(?:${language})$`).test(blockLanguage) ? [block] : []),
  );
}

/** Returns the body rows, as cells, of each table in `page` whose first column header is `heading`. */
export function getTableRows(page: string, heading: string) {
  const tables = readProjectFile(page).matchAll(
    new RegExp(`^\\| ${RegExp.escape(heading)} +\\|.*\\n.*\\n((?:\\|.*\\n)+)`, 'gm'),
  );
  return [...tables].flatMap(([, body]) =>
    body
      .trimEnd()
      .split('\n')
      .map((row) =>
        row
          .split('|')
          .slice(1, -1)
          .map((cell) => cell.trim()),
      ),
  );
}

export const getCodeSpans = (cell: string) => [...cell.matchAll(/`([^`]+)`/g)].map(([, code]) => code);
