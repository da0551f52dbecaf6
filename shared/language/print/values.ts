import { areShapesEqual, type Shape } from '../../fuzzy/shapes';
import type { Observed, Variable } from '../../rule-base';
import { foldName, RESERVED_WORDS } from '../names';
import { quoteString } from '../syntax/quotes';

const IDENTIFIER_PATTERN = /^[\p{L}_][\p{L}\p{M}\p{N}_]*$/u;
const MAX_LINE_WIDTH = 100;

/** Prints `name`, quoted only if it is not a valid unquoted identifier. */
export function printName(name: string): string {
  const isIdentifier =
    IDENTIFIER_PATTERN.test(name) && !RESERVED_WORDS.has(foldName(name)) && name === name.normalize('NFC');
  return isIdentifier ? name : quoteString(name);
}

export function printShape({ kind, parameters }: Shape): string {
  if (kind === 'number') return String(parameters[0]);
  if (kind !== 'points') return `${kind}(${parameters.join(', ')})`;
  const points = parameters.flatMap((x, index) =>
    index % 2 === 0 ? [`(${x}, ${parameters[index + 1]})`] : [],
  );
  return `points(${points.join(', ')})`;
}

/** Prints `value` in the syntax of a case's `given` clause. */
export function printObservedValue(variable: Variable, value: NonNullable<Observed>): string {
  if (typeof value === 'number') {
    return variable.scale === 'numeric' ? String(value) : printName(variable.terms[Math.round(value)].name);
  }
  const term = variable.terms.find(({ shape }) => areShapesEqual(shape, value));
  if (term) return printName(term.name);
  const [start, middle, end] = value.parameters;
  if (value.kind === 'interval') return `${start} .. ${middle}`;
  const spread = Number((end - middle).toPrecision(12));
  const isSymmetricTriangle =
    value.kind === 'triangle' && spread > 0 && middle - spread === start && middle + spread === end;
  return isSymmetricTriangle ? `${middle} ± ${spread}` : printShape(value);
}

export function fitsLineWidth(text: string): boolean {
  return text.length <= MAX_LINE_WIDTH;
}

/**
 * Joins `chunks` with spaces, starting a new line with `indent` where the next chunk would exceed the line
 * width.
 */
export function wrapChunks(chunks: readonly string[], indent = '    '): string {
  const lines = [chunks[0]];
  for (const chunk of chunks.slice(1)) {
    const extendedLine = `${lines[lines.length - 1]} ${chunk}`;
    if (fitsLineWidth(extendedLine)) lines[lines.length - 1] = extendedLine;
    else lines.push(indent + chunk);
  }
  return lines.join('\n');
}

/** Prints `heading` followed by the comma-separated `items`, wrapped to the line width. */
export function wrapList(heading: string, items: readonly string[]): string {
  return wrapChunks(
    items.map(
      (item, index) => `${index === 0 ? `${heading} ` : ''}${item}${index < items.length - 1 ? ',' : ''}`,
    ),
  );
}
