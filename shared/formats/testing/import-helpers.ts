import { readFileSync } from 'node:fs';
import { compile } from '../../inference/model';
import { readRuleBase } from '../../language/read';
import { InputError } from '../../problem';
import type { ImportOptions } from '../import/import';
import { openRuleBase } from '../open';

/**
 * Returns the sample file `name`, with the first occurrence of each key of `changes` replaced by its value.
 * Throws if a key is absent.
 */
export function readSampleFile(name: string, changes: Record<string, string> = {}) {
  return Object.entries(changes).reduce(
    (text, [from, to]) => {
      if (!text.includes(from)) throw new Error(`Sample file ${name} does not contain "${from}"`);
      return text.replace(from, () => to);
    },
    readFileSync(new URL(name, import.meta.url), 'utf8'),
  );
}

/**
 * Compiles `text`. `computeConclusions` returns all conclusions for input values in declaration order, and
 * `computeOutputValue` the first output's value.
 */
export function compileTestModel(text: string) {
  const { base: ruleBase, problems } = readRuleBase(text);
  if (!ruleBase) throw new Error(`${problems.map(({ message }) => message).join('\n')}\n${text}`);
  const model = compile(ruleBase);
  const computeConclusions = (...inputs: number[]) => {
    const remainingInputs = [...inputs];
    return model.conclude(
      ruleBase.variables.map(({ role }) => (role === 'input' ? remainingInputs.shift() : undefined)),
    );
  };
  return {
    ruleBase,
    computeConclusions,
    computeOutputValue: (...inputs: number[]) => computeConclusions(...inputs)[0].value!,
  };
}

export async function importAndCompile(content: string | Uint8Array, name: string, options?: ImportOptions) {
  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
  const { text, notes } = await openRuleBase(bytes, name, options);
  return { text, notes, codes: notes.map(({ code }) => code), ...compileTestModel(text) };
}

export function importSampleFile(name: string, changes?: Record<string, string>, options?: ImportOptions) {
  return importAndCompile(readSampleFile(name, changes), name, options);
}

/**
 * Returns the `InputError` with which `promise` rejects, as "line: message", or as "message" if it has no line.
 * Throws on any other outcome.
 */
export async function captureInputError(promise: Promise<unknown>) {
  const error = await promise.then(
    () => new Error('Expected the promise to reject with an InputError, but it resolved.'),
    (thrown: unknown) => thrown,
  );
  if (!(error instanceof InputError)) throw error;
  return error.line === undefined ? error.message : `${error.line}: ${error.message}`;
}

/** Returns the area of one of the sample's output triangles (base 4), clipped at `height`. */
const computeClippedArea = (height: number) => 4 * height * (1 - height / 2);

/** Returns the sample's Speed in closed form, given the strengths of the terms `slow` and `fast`. */
export function computeExpectedSpeed(slow: number, fast: number) {
  return (
    (2 * computeClippedArea(slow) + 8 * computeClippedArea(fast)) /
    (computeClippedArea(slow) + computeClippedArea(fast))
  );
}
