import type { RuleBase } from '../rule-base';

/** A typed column. A label is stored as its index, and a missing value as NaN. */
export interface DatasetColumn {
  name: string;
  scale: 'numeric' | 'ordered' | 'nominal';
  /** Empty for a numeric column. */
  labels: string[];
  values: Float64Array;
}

export interface Dataset {
  inputs: DatasetColumn[];
  target: DatasetColumn;
}

export interface LearnOptions {
  seed: number;
  /** The user's values for the method's `parameters`. An absent value is selected from the training data. */
  parameters: Record<string, number>;
  /** Called with the completed fraction, from 0 to 1. */
  progress?: (fraction: number) => void;
}

/** A number that the user may set: an option on the command line, and a field in the Learn view. */
export interface MethodParameter {
  name: string;
  description: string;
  min: number;
  max: number;
  whole: boolean;
}

export interface LearningMethod {
  /** The value of `--method`. */
  name: string;
  title: string;
  description: string;
  predicts: 'labels' | 'numbers' | 'both';
  parameters: MethodParameter[];
  /**
   * Learns a rule base from `training` only. Variables are named after their columns. Throws an `InputError`
   * for unusable data.
   */
  learn(training: Dataset, options: LearnOptions): RuleBase;
}
