// The columns that show an interpolation rule's consequent, for every method.
import type { ChosenRule } from '../inference/interpolation-trace';
import type { InterpolationMethodName, Variable } from '../rule-base';
import { formatCalculationValue, formatTrapezoid } from './calculation-table';

const TERM_VALUE_TEXTS: Record<InterpolationMethodName, string> = {
  continuous: 'the value that its term gives when it fires alone and fully',
  directed: 'the middle of its term, at the height of the threshold',
  published: "its term's representative value",
};

/** Returns the sentence that defines the "Conclusion value" column, or none for a `one of` output. */
export function describeConsequentValue({ scale }: Variable, method: InterpolationMethodName): string[] {
  if (scale === 'nominal') return [];
  const definition =
    scale === 'ordered'
      ? 'the number of its label, counting from 0'
      : `its number, its formula's result, or ${TERM_VALUE_TEXTS[method]}`;
  return [`A rule's conclusion value is ${definition}.`];
}

export function getConsequentHeader({ scale }: Variable): string[] {
  return scale === 'nominal' ? ['Concludes'] : ['Concludes', 'Conclusion value'];
}

export function formatConsequentCells(
  { scale }: Variable,
  { conclusionName, conclusion, place }: ChosenRule,
): string[] {
  const text = [conclusionName, scale === 'numeric' ? formatTrapezoid(conclusion) : '']
    .filter(Boolean)
    .join(' ');
  return scale === 'nominal' ? [text] : [text, formatCalculationValue(place)];
}
