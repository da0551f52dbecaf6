// The definitions of all settings, shared by the checker, the printer and the editor.
import { CONJUNCTIONS, DEFUZZIFIERS, DISJUNCTIONS } from '../fuzzy/operators';
import { INTERPOLATION_METHOD_NAMES, type Settings } from '../rule-base';

export type SettingName = Exclude<keyof Settings, 'byOutput'>;

export interface SettingDefinition {
  description: string;
  /** `output`: the setting may target one output. `input`: it must target an antecedent variable. */
  targetRole?: 'output' | 'input';
  choices?: readonly string[];
  number?: { description: string; isValid(value: number): boolean };
  /** The value of the keyword `none`. */
  noneValue?: number;
}

const FRACTION = {
  description: 'a number from 0 to 1',
  isValid: (value: number) => value >= 0 && value <= 1,
};
const NON_NEGATIVE = { description: 'a number of 0 or more', isValid: (value: number) => value >= 0 };

function defineOperatorSetting(description: string, operators: object): SettingDefinition {
  return { description, targetRole: 'output', choices: Object.keys(operators) };
}

export const SETTINGS: Record<SettingName, SettingDefinition> = {
  interpolation: {
    description:
      'How gaps are filled: without jumps and with a stated range, from the two closest rules, or exactly as in the literature.',
    choices: INTERPOLATION_METHOD_NAMES,
  },
  weights: {
    description: 'Whether inputs are weighted by information gain, or all alike.',
    choices: ['gain', 'equal'],
  },
  weight: {
    description: "One input's weight. Inputs without one share what is left of 1.",
    targetRole: 'input',
    number: NON_NEGATIVE,
  },
  closest: {
    description:
      'How many of the closest rules an interpolation draws on. Under continuous, declared directions select the rules instead.',
    number: {
      description: 'a whole number of 1 or more',
      isValid: (value) => Number.isInteger(value) && value >= 1,
    },
  },
  match: {
    description:
      'Where no rule holds to this degree, a fired number gradually gives way to interpolation. At 0 it always stands.',
    targetRole: 'output',
    number: FRACTION,
  },
  threshold: { description: 'A rule fires only if its strength is above this.', number: FRACTION },
  cutoff: {
    description: 'A smooth term counts as 0 below this, so that it has an edge.',
    number: { description: 'a number from 0 to just under 1', isValid: (value) => value >= 0 && value < 1 },
  },
  reach: {
    description: 'Nothing is concluded where the closest rule is further away than this.',
    number: NON_NEGATIVE,
    noneValue: Infinity,
  },
  conflict: {
    description: 'Which label wins when rules that fire disagree.',
    targetRole: 'output',
    choices: ['strongest', 'highest', 'lowest'],
  },
  and: defineOperatorSetting('How “and” joins two degrees.', CONJUNCTIONS),
  or: defineOperatorSetting('How “or” joins two degrees.', DISJUNCTIONS),
  implication: defineOperatorSetting("How a rule's strength shapes its conclusion.", CONJUNCTIONS),
  aggregation: defineOperatorSetting('How the conclusions of several rules are joined.', DISJUNCTIONS),
  defuzzifier: {
    description: 'How one number is read from the joined conclusions.',
    targetRole: 'output',
    choices: DEFUZZIFIERS,
  },
  outlier: {
    description: 'An observation whose score lies below this is flagged as unlike the training data.',
    targetRole: 'output',
    number: { description: 'a number', isValid: () => true },
    noneValue: -Infinity,
  },
};

export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];

export function findSettingName(key: string): SettingName | undefined {
  return SETTING_NAMES.find((name) => name === key);
}
