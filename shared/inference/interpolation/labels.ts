// Converts interpolated shares and positions to labels.
import { TOLERANCE } from '../../math';
import type { Vote } from '../interpolation-trace';

/** A position within this distance of the midpoint between two labels is a tie. */
const MIDPOINT_TOLERANCE = 1e-4;

/** Sums the shares of `ballots` by label, and sorts the totals in descending order. */
export function countVotes(ballots: readonly Vote[]): Vote[] {
  const votes: Vote[] = [];
  for (const { label, share } of ballots) {
    const vote = votes.find((existingVote) => existingVote.label === label);
    if (vote) vote.share += share;
    else votes.push({ label, share });
  }
  return votes.sort((a, b) => b.share - a.share);
}

/** Returns the labels that tie for the largest share in `votes`, in ascending order. */
export function findLeadingLabels(votes: readonly Vote[]): number[] {
  return votes
    .filter(({ share }) => share >= votes[0].share - TOLERANCE)
    .map(({ label }) => label)
    .sort((a, b) => a - b);
}

/** Returns the `ordered` label nearest to `position`, or both neighbours if it is at their midpoint. */
export function findNearestLabels(position: number): number[] {
  const lowerLabel = Math.floor(position);
  return Math.abs(position - lowerLabel - 0.5) <= MIDPOINT_TOLERANCE
    ? [lowerLabel, lowerLabel + 1]
    : [Math.round(position)];
}
