// The message text of every note on a conclusion.
import type { Status, Variable } from '../rule-base';
import { formatNumber } from '../text/numbers';
import { formatList } from '../text/words';
import type { Note } from './conclusion';

const MAX_LISTED_NAMES = 8;

function formatNames(variables: readonly Variable[], conjunction?: 'or'): string {
  return formatList(
    variables.map(({ name }) => name),
    conjunction,
    MAX_LISTED_NAMES,
  );
}

function formatSubjectAndVerb(
  variables: readonly Variable[],
  singularVerb: string,
  pluralVerb: string,
): string {
  return `${formatNames(variables)} ${variables.length === 1 ? singularVerb : pluralVerb}`;
}

function formatRange({ min, max, unit }: Variable): string {
  return `${min} to ${max}${unit ? ` ${unit}` : ''}`;
}

function formatNoRuleFired(inputs: readonly Variable[]): string {
  return inputs.length === 0 ? 'No rule fired' : `No rule on ${formatNames(inputs, 'or')} fired`;
}

const STATUS_DESCRIPTIONS: Record<Status, string> = {
  matched: 'matched',
  otherwise: 'answered by its "otherwise"',
  interpolated: 'interpolated',
  extrapolated: 'extrapolated',
  incomplete: 'concluded from incomplete inputs',
  undecided: 'undecided',
};

export const OVERRULE_REASONS = {
  strongest: 'a stronger rule',
  priority: 'a rule of higher priority',
  highest: 'the highest label that fired',
  lowest: 'the lowest label that fired',
};

/** One factory function for each kind of note. */
export const NOTES = {
  required: (inputs: Variable[]): Note => ({
    code: 'required',
    text: `${formatSubjectAndVerb(inputs, 'is', 'are')} required, and unknown.`,
  }),
  nothingKnown: (inputs: Variable[]): Note => ({
    code: 'nothing-known',
    text: `Nothing that the rules test is known. Give a value for ${formatNames(inputs, 'or')}.`,
  }),
  noRules: (output: Variable): Note => ({ code: 'no-rules', text: `No rule concludes on ${output.name}.` }),
  noCandidates: (inputs: Variable[]): Note => ({
    code: 'no-candidates',
    text: `${formatNoRuleFired(inputs)}, and none can be stretched to fit. Add a rule, or an "otherwise".`,
  }),
  oneConclusion: (inputs: Variable[]): Note => ({
    code: 'one-conclusion',
    text:
      `${formatNoRuleFired(inputs)}. The rules that could be stretched all conclude the same, so there is ` +
      'nothing to interpolate between. Add a rule, or an "otherwise".',
  }),
  outOfReach: (inputs: Variable[], distance: number, reach: number): Note => ({
    code: 'out-of-reach',
    text: `${formatNoRuleFired(inputs)}. The closest is ${formatNumber(distance, 3)} away, beyond the reach of ${reach}.`,
  }),
  notInterpolated: (inputs: Variable[]): Note => ({
    code: 'not-interpolated',
    text: `${formatNoRuleFired(inputs)}, and interpolation was not asked for.`,
  }),
  firedTie: (inputs: Variable[], labels: string[]): Note => ({
    code: 'tie',
    text: `Rules on ${formatNames(inputs)} fired equally strongly for ${formatList(labels)}. Give one a "priority".`,
  }),
  interpolatedTie: (inputs: Variable[], labels: string[]): Note => ({
    code: 'tie',
    text: `${formatNoRuleFired(inputs)}, and the closest rules are evenly split between ${formatList(labels)}.`,
  }),
  formulaUnknown: (inputs: Variable[]): Note => ({
    code: 'formula-unknown',
    text:
      inputs.length === 0
        ? 'The formula gives a number too large to work with.'
        : `The conclusion is a formula, and ${formatSubjectAndVerb(inputs, 'is', 'are')} unknown.`,
  }),
  unknownInput: (inputs: Variable[]): Note => ({
    code: 'unknown-input',
    text: `${formatSubjectAndVerb(inputs, 'is', 'are')} unknown, and could change the conclusion.`,
  }),
  inputClamped: (input: Variable): Note => ({
    code: 'input-clamped',
    text: `${input.name} went outside its range of ${formatRange(input)}, and was moved to the nearest end.`,
  }),
  outputClamped: (output: Variable, value: number): Note => ({
    code: 'output-clamped',
    text: `The rules gave ${formatNumber(value)}, outside ${output.name}'s range of ${formatRange(output)}.`,
  }),
  beyondAllRules: (inputs: Variable[]): Note => ({
    code: 'beyond-rules',
    text: `${formatSubjectAndVerb(inputs, 'lies', 'lie')} beyond every rule, and not between two.`,
  }),
  beyondSelectedRules: (inputs: Variable[]): Note => ({
    code: 'beyond-rules',
    text: `The trend along ${formatNames(inputs)} leads beyond what the closest rules conclude.`,
  }),
  outlier: (inputs: Variable[]): Note => ({
    code: 'outlier',
    text: `This combination of ${formatNames(inputs)} is unlike the rows that the rules were learned from.`,
  }),
  otherwise: (inputs: Variable[]): Note => ({
    code: 'otherwise',
    text: `${formatNoRuleFired(inputs)}, so "otherwise" answered.`,
  }),
  overruled: (labels: string[], reason: string): Note => ({
    code: 'overruled',
    text: `${formatList(labels)} ${labels.length === 1 ? 'was' : 'were'} overruled by ${reason}.`,
  }),
  farApart: (low: string, high: string): Note => ({
    code: 'far-apart',
    text: `This blends conclusions that lie far apart: ${low} and ${high}.`,
  }),
  dependsOnOutput: (output: Variable, status: Status): Note => ({
    code: 'rests-on',
    text: `This rests on ${output.name}, which was ${STATUS_DESCRIPTIONS[status]}.`,
  }),
};
