import { observationOf } from '../../batch/named-observation';
import { readRuleBase } from '../../language/read';
import { getRuleName } from '../../rule-base';
import type { ConcludeOptions } from '../conclusion';
import { compile, type Model } from '../model';

export type NamedInputValues = Record<string, string | number>;

/** Parses and compiles rule base `text`. Throws if it has errors. */
export function compileModelFromText(text: string) {
  const { base, problems } = readRuleBase(text);
  if (!base) throw new Error(problems.map(({ line, message }) => `${line}: ${message}`).join('\n'));
  return compile(base);
}

/**
 * Returns the last output's traced conclusion, with label names, rule names and note codes in place of
 * indices and notes.
 */
export function evaluateLastOutput(
  source: string | Model,
  inputValues: NamedInputValues,
  options: ConcludeOptions = {},
) {
  const model = typeof source === 'string' ? compileModelFromText(source) : source;
  const conclusion = model
    .conclude(observationOf(model.base, inputValues), { trace: true, ...options })
    .at(-1)!;
  const { scale, terms } = model.base.variables[conclusion.output];
  return {
    ...conclusion,
    value: scale === 'numeric' || conclusion.value === null ? conclusion.value : terms[conclusion.value].name,
    rules: conclusion.rules.map((rule) => getRuleName(model.base, rule)),
    notes: conclusion.notes.map(({ code }) => code),
    text: conclusion.notes.map(({ text }) => text).join(' '),
    trace: conclusion.trace!,
  };
}
