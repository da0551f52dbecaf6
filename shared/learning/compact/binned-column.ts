import { countLessThan } from '../../collections/arrays';
import type { DatasetColumn } from '../learner';
import type { Edge } from './candidate-rule';

const MAX_BINS = 32;
/** The widths of candidate edges, in bins. */
const CANDIDATE_EDGE_WIDTHS = [3, 7, 15, 29];

/** An input column, binned so that one pass over the rows scores every predicate on that input. */
export interface BinnedColumn extends DatasetColumn {
  /** Each row's bin index. Missing values have the index `centres.length`. */
  bins: Int32Array;
  /** The mean value in each bin, in ascending order. */
  centres: Float64Array;
  min: number;
  max: number;
  /** The interdecile range, which is robust to outliers, or `max - min` if that is 0. */
  spread: number;
  /** Initial positions for a new edge. */
  candidateEdges: Edge[];
}

export function createBinnedColumn(column: DatasetColumn): BinnedColumn {
  const sortedValues = column.values.filter((value) => !Number.isNaN(value)).sort();
  const [min, max] = [sortedValues[0], sortedValues[sortedValues.length - 1]];
  const spread =
    sortedValues[Math.floor(sortedValues.length * 0.9)] - sortedValues[Math.floor(sortedValues.length * 0.1)];
  const { upperBounds, centres } =
    column.scale === 'numeric'
      ? computeQuantileBins(sortedValues)
      : { upperBounds: [...column.labels.keys()], centres: [...column.labels.keys()] };
  return {
    ...column,
    bins: Int32Array.from(column.values, (value) => countLessThan(upperBounds, value)),
    centres: Float64Array.from(centres),
    min,
    max,
    spread: spread || max - min,
    candidateEdges: column.scale === 'numeric' ? createCandidateEdges(centres) : [],
  };
}

/** Splits `sortedValues` into bins of about equal size. Equal values are always in the same bin. */
function computeQuantileBins(sortedValues: Float64Array): { upperBounds: number[]; centres: number[] } {
  const upperBounds: number[] = [];
  const centres: number[] = [];
  for (let first = 0; first < sortedValues.length;) {
    let last =
      first + Math.ceil((sortedValues.length - first) / Math.max(1, MAX_BINS - upperBounds.length)) - 1;
    // A long run of equal values gets a separate bin, so that a predicate can separate it from smaller
    // values.
    const runStart = sortedValues.indexOf(sortedValues[last], first);
    const runEnd = sortedValues.lastIndexOf(sortedValues[last]);
    last = runStart > first && runEnd - runStart > last - first ? runStart - 1 : runEnd;
    const binValues = sortedValues.subarray(first, last + 1);
    upperBounds.push(sortedValues[last]);
    centres.push(
      binValues.reduce((mean, value) => mean + (value - binValues[0]) / binValues.length, binValues[0]),
    );
    first = last + 1;
  }
  return { upperBounds, centres };
}

function createCandidateEdges(centres: number[]): Edge[] {
  const widths = CANDIDATE_EDGE_WIDTHS.map((width) =>
    Math.max(1, Math.floor((width * centres.length) / MAX_BINS)),
  );
  const edges: Edge[] = [];
  for (const width of new Set(widths)) {
    for (let first = 0; first + width < centres.length; first += Math.ceil(width / 3)) {
      edges.push({ start: centres[first], end: centres[first + width] });
    }
  }
  // Rare extreme values often form a separate class.
  if (widths[0] > 1) {
    edges.push({ start: centres[0], end: centres[1] });
    edges.push({ start: centres[centres.length - 2], end: centres[centres.length - 1] });
  }
  return edges;
}
