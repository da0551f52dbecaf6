import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readRuleBase } from '../language/read';
import { InputError } from '../problem';
import { openRuleBase } from './open';
import {
  importAndCompile,
  importSampleFile,
  captureInputError,
  readSampleFile,
  computeExpectedSpeed,
} from './testing/import-helpers';

const SAMPLE_FILES = ['fan.fis', 'fan.fll', 'fan.fcl', 'fan.xml'];
/** The error for the first 200 characters of each sample file. */
const TRUNCATION_ERRORS: Record<string, RegExp> = {
  'fan.fis': /^\d+: NumInputs is 2, but 1 follow/,
  'fan.fll': /^\d+: Expected a term such as/,
  'fan.fcl': /^\d+: Expected TERM or END_FUZZIFY, but found the end of the file/,
  'fan.xml': /^\d+: This is not well-formed XML/,
};
const encodeUtf8 = (text: string) => new TextEncoder().encode(text);

describe.each(SAMPLE_FILES)('%s', (name) => {
  it('preserves the names and the conclusions', async () => {
    const { text, computeOutputValue, ruleBase } = await importSampleFile(name);
    expect(text).toContain(
      'input Heat from 0 to 40\n  cool = trapezoid(0, 0, 10, 20)\n  hot  = trapezoid(20, 30, 40, 40)',
    );
    expect(text).toContain('if Heat is hot or Damp is wet then Speed is fast with 0.5');
    expect(ruleBase.settings.cutoff).toBe(0);
    expect(computeOutputValue(15, 75)).toBeCloseTo(computeExpectedSpeed(0.5, 0.25), 6);
  });

  it('imports the same text for any encoding, line ending and file name', async () => {
    const { text } = await importSampleFile(name);
    const source = readSampleFile(name);
    const encodings = [
      encodeUtf8(`\uFEFF${source.replaceAll('\n', '\r\n')}`),
      encodeUtf8(`\n\n${source.replaceAll('\n', ' \t\r')}`),
      Buffer.from(`\uFEFF${source}`, 'utf16le'),
    ];
    for (const bytes of encodings)
      expect((await importAndCompile(bytes, name.toUpperCase())).text).toBe(text);
    expect((await importAndCompile(source, 'rules.txt')).text).toBe(text);
  });

  it('rejects empty and truncated files', async () => {
    expect(await captureInputError(importAndCompile(' \n', name))).toBe('1: This file is empty.');
    expect(await captureInputError(importAndCompile(readSampleFile(name).slice(0, 200), name))).toMatch(
      TRUNCATION_ERRORS[name],
    );
  });
});

it('returns a .frb file unchanged', async () => {
  expect(await openRuleBase(encodeUtf8('[System]'), 'a.frb')).toEqual({
    text: '[System]',
    imported: false,
    notes: [],
  });
});

describe.each([...SAMPLE_FILES, 'fan.csv'])('mutated copies of %s', (name) => {
  const tokens = readSampleFile(name).match(/[\w.]+|\s+|./g)!;
  const edgeCaseTokens = [
    '',
    '0',
    '-1',
    '1e999',
    'nan',
    '-inf',
    '1e-320',
    '1e99',
    '2.3',
    '"',
    "'",
    '(',
    ')',
    '\n',
    '__proto__',
    'constructor',
    'not ',
    'very ',
    'any',
    'unknown',
    '<',
    '&',
    '\u0001',
    '\u00a0',
    '“',
    '\\',
    '#',
    '😀',
  ];
  const mutation = fc.tuple(
    fc.nat(tokens.length - 1),
    fc.constantFrom(...edgeCaseTokens, ...new Set(tokens)),
    fc.constantFrom(1, 1, 1, 0, 9),
  );

  it('import as a valid rule base, or throw an InputError with a line number', async () => {
    const property = fc.asyncProperty(
      fc.array(mutation, { minLength: 1, maxLength: 3 }),
      async (mutations) => {
        const mutatedTokens = mutations.reduce(
          (current, [index, token, deleteCount]) => current.toSpliced(index, deleteCount, token),
          tokens,
        );
        try {
          const { text, imported: isImport } = await openRuleBase(encodeUtf8(mutatedTokens.join('')), name);
          expect(isImport && readRuleBase(text).base).toBeTruthy();
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          expect(error.line).toBeGreaterThan(0);
          expect(error.message).not.toMatch(/doesn't make a valid|undefined/);
        }
      },
    );
    await fc.assert(property, { seed: 5, numRuns: 400 });
  });
});

it('rejects deep nesting and other pathological input quickly', async () => {
  const deepNesting = '('.repeat(50_000);
  const cases: [string, Record<string, string>][] = [
    ['fan.fll', { 'if Heat is cool': `if ${deepNesting}Heat is cool` }],
    ['fan.fll', { 'Triangle 0 2 4': `Function ${deepNesting}` }],
    ['fan.fcl', { 'IF Heat IS cool': `IF ${'NOT '.repeat(50_000)}Heat IS cool` }],
    ['fan.fcl', { VAR_INPUT: '(* '.repeat(50_000) }],
    ['fan.fis', { "'cool':'trapmf',[0 0 10 20]": "'':''".repeat(50_000) }],
    ['fan.xml', { '<knowledgeBase>': `${'<a>'.repeat(20_000)}${'</a>'.repeat(20_000)}<knowledgeBase>` }],
    ['fan.xml', { '<fuzzySystem': '<!DOCTYPE a [<!ENTITY b SYSTEM "secret.txt">]><fuzzySystem' }],
  ];
  for (const [name, changes] of cases)
    expect(await captureInputError(importSampleFile(name, changes))).toMatch(/^\d+: .{10,300}$/);
});

it.each(['fan.fis', 'fan.fll', 'fan.fcl', 'fan.xml'])('%s is imported with match = 0', async (name) => {
  expect((await importSampleFile(name)).text).toContain('\nset match = 0\n');
});
