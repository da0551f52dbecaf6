// Formats audit results as sentences, for both the window and the command line.
import type { InterpolationMethodName, Variable } from '../rule-base';
import { formatNumber, formatValue } from '../text/numbers';
import { formatCount, groupDigits, formatList } from '../text/words';
import { formatCoverage, type Coverage } from './coverage';
import type { FindingCode } from './finding';
import type { Recovery } from './leave-one-out';

export function describeCoverage(variables: readonly Variable[], coverage: Coverage): string {
  const { output, share, sampled, otherwise, pinholes, chained } = coverage;
  const otherwiseText = otherwise && share < 1 ? ', and “otherwise” answers for the rest' : '';
  const samplingText = sampled
    ? ` (estimated from ${groupDigits(sampled.situations)} random ones, ±${formatNumber(100 * sampled.margin, 1)}%)`
    : '';
  const coverageText = pinholes
    ? 'all situations but for single values'
    : `${formatCoverage(coverage)} of all situations`;
  return `Rules for ${variables[output].name}${chained ? ', with those that they rest on,' : ''} cover ${coverageText}${samplingText}${otherwiseText}.`;
}

export function describeRecovery(variables: readonly Variable[], recovery: Recovery): string {
  const { output, trials, interpolated, recovered, meanError, sampled } = recovery;
  const variable = variables[output];
  const samplingText = sampled ? ` This is a random sample of ${formatCount(trials.length, 'rule')}.` : '';
  if (interpolated === 0)
    return `Whichever rule for ${variable.name} is left out, others fire in its place.${samplingText}`;
  const errorText = meanError === null ? '' : `, with a mean error of ${formatValue(variable, meanError)}`;
  const beyondCount = trials.filter(({ outcome }) => outcome === 'beyond').length;
  const beyondText =
    beyondCount > 0 ? ` Of the rest, ${formatCount(beyondCount, 'lies', 'lie')} beyond the other rules.` : '';
  const overlappedCount = trials.length - interpolated;
  const overlappedText =
    overlappedCount > 0 ? ` For ${groupDigits(overlappedCount)} more, other rules fire instead.` : '';
  return `Left out in turn, ${groupDigits(recovered)} of ${formatCount(interpolated, 'rule')} for ${variable.name} ${recovered === 1 ? 'is' : 'are'} recovered by interpolation${errorText}.${beyondText}${overlappedText}${samplingText}`;
}

const PLURAL_NOUN_BY_CODE: Partial<Record<FindingCode, string>> = {
  conflict: 'conflicts',
  redundant: 'rules that add nothing',
  jump: 'jumps',
  'suggested-direction': 'directions to declare',
  unused: 'unused terms',
  gap: 'gaps',
};

export function describeTruncation(truncatedCodes: readonly FindingCode[]): string {
  return `There may be more ${formatList(truncatedCodes.flatMap((code) => PLURAL_NOUN_BY_CODE[code] ?? []))} than are listed.`;
}

/** Says what declaring a suggested direction does under `method`. */
export function describeDeclarationEffect(method: InterpolationMethodName): string {
  const effect =
    method === 'continuous'
      ? 'Interpolation then keeps to it, and the audit checks it.'
      : `The audit then checks it, though “${method}” interpolation ignores it.`;
  return `Declare a direction only if you know that it holds everywhere. ${effect}`;
}
