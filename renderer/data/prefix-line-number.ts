import { InputError } from '../../shared/problem';

/**
 * Prefixes the line number to the message of an InputError on line `minLine` or later, because only the
 * message crosses the worker boundary. Returns any other `error` unchanged.
 */
export function prefixLineNumber(error: unknown, minLine = 1): unknown {
  if (!(error instanceof InputError) || (error.line ?? 0) < minLine) return error;
  return new Error(`Line ${error.line}: ${error.message}`, { cause: error });
}
