import type { Variable } from '../../rule-base';
import { formatValue, roundForSpan } from '../../text/numbers';

/** The precision of a position among `ordered` labels is that of a number with this span: two decimals. */
const ORDERED_SPAN = 10;

/** Rounds and formats the intermediate values of a numeric or `ordered` output, all to one precision. */
export class OutputNumberFormat {
  /** The difference between two consecutive rounded values. */
  readonly precision: number;
  private readonly span: number;

  constructor(private readonly output: Variable) {
    this.span = output.scale === 'numeric' ? output.max - output.min : ORDERED_SPAN;
    let decimalCount = 0;
    while (this.round(10 ** -(decimalCount + 1)) > 0 && decimalCount < 100) decimalCount++;
    this.precision = 10 ** -decimalCount;
  }

  round(value: number): number {
    return roundForSpan(value, this.span);
  }

  areEqual(a: number, b: number): boolean {
    return this.round(a) === this.round(b);
  }

  /** Returns a number with its unit, or an unrounded position among labels. */
  format(value: number): string {
    return this.output.scale === 'numeric' ? formatValue(this.output, value) : String(this.round(value));
  }

  /** Returns `change` with its sign, and without a unit. */
  formatChange(change: number): string {
    return `${change < 0 ? '−' : '+'}${this.round(Math.abs(change))}`;
  }
}
