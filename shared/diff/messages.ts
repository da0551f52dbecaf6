import { formatPercent } from '../text/numbers';
import { capitaliseFirstLetter, groupDigits } from '../text/words';
import type { OutputChangeSummary, ChangedRegion } from './changed-regions';
import type { Change } from './changes';

export const NO_CHANGES_MESSAGE = 'The two mean the same. Layout, comments and order are not compared.';

export const NO_EFFECT_MESSAGE = 'No case or sampled situation changes its conclusion.';

/** As in "Rule drought". */
export function formatChangeTitle({ kind, name }: Change): string {
  return `${capitaliseFirstLetter(kind)} ${name}`.trim();
}

const describeFraction = (fraction: number): string =>
  fraction < 0.01 ? 'under 1%' : `about ${formatPercent(fraction)}`;

export function describeOutputChange({
  output,
  part,
  valuePart,
  points,
  moves,
}: OutputChangeSummary): string {
  return [
    `${output} changes in ${describeFraction(part)} of all situations (sampled at ${groupDigits(points)} points).`,
    ...(part - valuePart >= 0.01 ? [`In ${describeFraction(part - valuePart)} only its status does.`] : []),
    ...(moves ? [`Where it moves, it does so ${moves.text}.`] : []),
  ].join(' ');
}

export function describeChangeRate({ rate }: ChangedRegion): string {
  return `${rate === 1 ? 'all' : formatPercent(rate)} of the points tried`;
}
