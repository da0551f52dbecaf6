import type { Fix, Problem, Severity } from '../problem';
import type { Source } from '../rule-base';
import { LIMITS } from './limits';
import { LineMap } from './lines';
import type { Span } from './syntax/tree';

const MAX_EXCERPT_LENGTH = 40;

/** Quotes user text for a message: truncated, with control characters and lone surrogates replaced. */
export function quoteExcerpt(text: string): string {
  const excerpt = text.length > MAX_EXCERPT_LENGTH ? `${text.slice(0, MAX_EXCERPT_LENGTH)}…` : text;
  return `“${excerpt.replace(/[\p{Cc}\p{Cs}]/gu, '�')}”`;
}

export function createReplacementFix({ start, end }: Span, text: string, title = `Change to ${text}`): Fix {
  return { title, edits: [{ start, end, text }] };
}

/** Collects the problems of one text, up to `LIMITS.problems` per severity. */
export class ProblemList {
  readonly lines: LineMap;
  private readonly items: Problem[] = [];
  private readonly counts: Record<Severity, number> = { error: 0, warning: 0, info: 0 };

  constructor(readonly text: string) {
    this.lines = new LineMap(text);
  }

  get hasErrors(): boolean {
    return this.counts.error > 0;
  }

  /** True once the error limit is exceeded, so that expensive suggestions can be skipped. */
  get isFull(): boolean {
    return this.counts.error > LIMITS.problems;
  }

  addError(span: Span, code: string, message: string, ...fixes: Fix[]): void {
    this.add('error', span, code, message, fixes);
  }

  add(severity: Severity, span: Span, code: string, message: string, fixes: Fix[] = []): void {
    const count = ++this.counts[severity];
    if (count <= LIMITS.problems) {
      this.items.push({
        ...this.toSource(span),
        code,
        severity,
        message,
        ...(fixes.length > 0 && { fixes }),
      });
    } else if (count === LIMITS.problems + 1) {
      const kind = severity === 'info' ? 'remark' : severity;
      const truncationMessage = `Only the first ${LIMITS.problems} ${kind}s are shown. Mend those to see the rest.`;
      this.items.push({ ...this.toSource(span), code: 'too-many', severity, message: truncationMessage });
    }
  }

  toSource({ start, end }: Span): Source {
    const line = this.lines.getLineNumber(start);
    return { start, end, line, column: start - this.lines.getLineStart(line) + 1 };
  }

  /**
   * Returns the problems by offset. A `needs-quotes` problem is dropped if an `unknown-name` has the same
   * range.
   */
  getSorted(): Problem[] {
    const sorted = this.items.toSorted((a, b) => a.start - b.start);
    return sorted.filter(
      ({ code, start, end }, index) =>
        !(
          code === 'needs-quotes' &&
          sorted[index + 1]?.code === 'unknown-name' &&
          sorted[index + 1].start === start &&
          sorted[index + 1].end === end
        ),
    );
  }
}
