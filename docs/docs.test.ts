// Executes the examples in the docs: every rule base, every `lacuna` command, their output, and the library
// example.
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runLacuna, createTempDirectory } from '../cli/testing/run-lacuna';
import * as library from '../shared/index';
import {
  getCodeBlocks,
  listProjectFiles,
  DOC_PAGES,
  readProjectFile,
  REPOSITORY_ROOT,
} from './testing/pages';
import { writeSyntheticData } from './testing/synthetic-data';

function expectValidRuleBase(text: string) {
  const { base, problems } = library.readRuleBase(text);
  expect(problems.filter(({ severity }) => severity !== 'info')).toEqual([]);
  expect(library.runCases(library.compile(base!)).filter(({ passed }) => !passed)).toEqual([]);
}

function createWorkingDirectory() {
  const directory = createTempDirectory();
  cpSync(join(REPOSITORY_ROOT, 'examples'), join(directory, 'examples'), { recursive: true });
  writeSyntheticData(join(directory, 'DIR'));
  return directory;
}

/** Runs a `lacuna` command line in `cwd`, handling quotes and `*.dat` globs as a shell would. */
function runDocCommand(command: string, cwd: string) {
  const args = command.replace(/ +# .*/, '').match(/(?:[^\s"]|"[^"]*")+/g)!;
  const expanded = args.flatMap((arg) =>
    arg.endsWith('/*.dat')
      ? readdirSync(join(cwd, dirname(arg))).map((file) => join(dirname(arg), file))
      : arg.replaceAll('"', ''),
  );
  return runLacuna(expanded.slice(1), { cwd });
}

const getAnchors = (page: string) =>
  [...readProjectFile(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w\s-]/g, '')
      .replaceAll(' ', '-'),
  );

test.each(listProjectFiles('examples', '.frb'))('%s is valid and contains the disclaimer', (example) => {
  expectValidRuleBase(readProjectFile(example));
  expect(readProjectFile(example)).toContain('An illustration, not advice');
});

describe.each(DOC_PAGES)('%s', (page) => {
  test.each(getCodeBlocks(page, 'frb').map((text, index) => [index + 1, text]))(
    'rule base %d is valid',
    (_, text) => expectValidRuleBase(text),
  );

  test('has no broken links', () => {
    for (const [link, file, anchor] of readProjectFile(page).matchAll(
      /\]\((?!https?:)([^)#]*)#?([^)]*)\)/g,
    )) {
      const target = file ? join(page, '..', file) : page;
      expect(existsSync(join(REPOSITORY_ROOT, target)), link).toBe(true);
      if (anchor) expect(getAnchors(target), link).toContain(anchor);
    }
  });

  test('its commands succeed in order, and its npm scripts exist', () => {
    const commands = getCodeBlocks(page, 'sh').flatMap((block) =>
      block.replaceAll('\\\n', '').match(/\S.*/g)!,
    );
    const cwd = createWorkingDirectory();
    for (const command of commands.filter((line) => !line.startsWith('npm '))) {
      expect(command).toMatch(/^lacuna /);
      const { status, stderr } = runDocCommand(command, cwd);
      expect(status, `${command}\n${stderr}`).toBe(0);
    }
    for (const [, script, topic] of readProjectFile(page).matchAll(/npm run ([\w:]+)(?: -- ([a-z]+))?/g)) {
      expect(JSON.parse(readProjectFile('package.json')).scripts).toHaveProperty([script]);
      if (topic) expect(listProjectFiles('bench', '.bench.ts')).toContain(`bench/${topic}.bench.ts`);
    }
  });
});

/** The check for each page that has one code block in a language other than `frb` or `sh`. */
const OTHER_BLOCK_CHECKS: Record<string, (block: string) => void> = {
  'docs/tutorial.md': (rule) => expectValidRuleBase(getCodeBlocks('docs/tutorial.md', 'frb')[0] + rule),

  'docs/audit.md'(message) {
    const cwd = createTempDirectory({ 'clash.frb': getCodeBlocks('docs/audit.md', 'frb')[0] });
    expect(runDocCommand('lacuna check clash.frb', cwd).stderr).toContain(
      message.trim().replaceAll('\n', ' '),
    );
  },

  'docs/data.md'(line) {
    const { stdout } = runDocCommand(
      'lacuna infer examples/irrigation.frb examples/fields.csv --json',
      REPOSITORY_ROOT,
    );
    const roundNumbers = (_: string, value: unknown) =>
      typeof value === 'number' ? +value.toFixed(6) : value;
    expect(JSON.parse(stdout.split('\n')[1], roundNumbers)).toEqual(JSON.parse(line));
  },

  'docs/reports.md'(message) {
    const cwd = createWorkingDirectory();
    runDocCommand('lacuna report examples/irrigation.frb examples/fields.csv -o fields.html', cwd);
    const [, tamperedText, originalText] = /shows "(.*)", but it should be "(.*)"/.exec(message)!;
    const path = join(cwd, 'fields.html');
    writeFileSync(path, readFileSync(path, 'utf8').replace(originalText, tamperedText));
    const stripPosition = (text: string) => text.replace(/:\d+:\d+:/, ':');
    expect(stripPosition(runDocCommand('lacuna verify fields.html', cwd).stderr)).toContain(
      stripPosition(message),
    );
  },

  'docs/library.md'(example) {
    const printed: string[] = [];
    const body = example.replace(/import (.*) from 'lacuna'/, 'const $1 = library');
    new Function('library', 'console', body)(library, { log: (line: string) => printed.push(line) });
    expect(printed).toEqual([...example.matchAll(/\); \/\/ (.*)/g)].map(([, line]) => line));
    const table = readProjectFile('docs/library.md').match(/^\|.*/gm)!.join();
    for (const [, name] of table.matchAll(/`(\w+)`/g)) expect(library).toHaveProperty(name);
  },
};

test.each(DOC_PAGES)('%s has no untested code block', (page) => {
  const blocks = getCodeBlocks(page, '(?!(?:frb|sh)$).*');
  expect(blocks).toHaveLength(page in OTHER_BLOCK_CHECKS ? 1 : 0);
  OTHER_BLOCK_CHECKS[page]?.(blocks[0]);
});
