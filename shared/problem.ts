import type { Source } from './rule-base';

/** Replaces the text from `start` up to `end`. */
export interface TextEdit {
  start: number;
  end: number;
  text: string;
}

/** A quick fix: the edits that resolve a problem. */
export interface Fix {
  title: string;
  edits: TextEdit[];
}

export type Severity = 'error' | 'warning' | 'info';

/** A diagnostic for a range of source text. `message` states what is wrong and how to fix it. */
export interface Problem extends Source {
  code: string;
  severity: Severity;
  message: string;
  fixes?: Fix[];
}

/** An error caused by unusable input. Its message is written for the user. */
export class InputError extends Error {
  constructor(
    message: string,
    readonly line?: number,
    readonly column?: number,
  ) {
    super(message);
    this.name = 'InputError';
  }
}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
