import { InputError, type Problem } from '../shared/problem';
import { explainFileError } from '../shared/text/file-errors';

export const EXIT_CODE = { failed: 1, usage: 2 } as const;

interface SourceLocation {
  line?: number;
  column?: number;
}

/** Ends the command with exit status 1. The cause has already been printed. */
export class ReportedError extends Error {}

/** Ends the command with exit status 2. */
export class UsageError extends Error {}

/**
 * Replaces control characters other than newline and tab with U+FFFD, so that file content cannot inject
 * terminal escape sequences.
 */
export function sanitizeForTerminal(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}

/** Returns the name of `path` for use in messages: "standard input" for `-`. */
export function getDisplayName(path: string): string {
  return path === '-' ? 'standard input' : path;
}

/** Prints `file:line:column: message` to standard error, omitting an undefined line or column. */
export function printDiagnostic(file: string, message: string, { line, column }: SourceLocation = {}): void {
  const location = [file, line, line === undefined ? undefined : column].filter((part) => part !== undefined);
  process.stderr.write(`${sanitizeForTerminal(`${location.join(':')}: ${message}`)}\n`);
}

export function reportProblem(
  file: string,
  problem: Pick<Problem, 'severity' | 'message'> & SourceLocation,
): void {
  const prefix = { error: '', warning: 'warning: ', info: 'note: ' }[problem.severity];
  printDiagnostic(file, prefix + problem.message, problem);
}

/** Prints `error` without a stack trace, and sets the exit status. */
export function reportFailure(error: unknown, file = 'lacuna'): void {
  process.exitCode = error instanceof UsageError ? EXIT_CODE.usage : EXIT_CODE.failed;
  if (error instanceof ReportedError) return;
  if (error instanceof InputError) printDiagnostic(file, error.message, error);
  else printDiagnostic(file, explainFileError(error));
}

/** Runs `task`. Any error except a `UsageError` is printed against `file` and rethrown as `ReportedError`. */
export async function withFileErrors<Result>(
  file: string,
  task: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await task();
  } catch (error) {
    if (error instanceof UsageError) throw error;
    reportFailure(error, file);
    throw new ReportedError();
  }
}

/** Prints sanitised `lines` to standard output. */
export function printLines(...lines: string[]): void {
  process.stdout.write(`${sanitizeForTerminal(lines.join('\n'))}\n`);
}
