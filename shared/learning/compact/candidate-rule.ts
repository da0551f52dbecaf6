// The search's representation of rules, before terms and names are assigned.

/**
 * The interval in which one term of an input falls to 0 and the next rises to 1. Rules share edges, and
 * tuning mutates them.
 */
export interface Edge {
  start: number;
  end: number;
}

/** A condition on one input. `input` and `label` are indices. */
export type Predicate =
  | { kind: 'above' | 'below'; input: number; edge: Edge }
  | { kind: 'is' | 'is not' | 'from' | 'up to'; input: number; label: number }
  | { kind: 'unknown'; input: number };

/** The rows that a rule matches with a non-zero degree, and those degrees. */
export interface CoveredRows {
  rows: Int32Array;
  degrees: Float64Array;
}

/** A rule's conclusion (a label index or a number) and its weight. */
export interface WeightedConsequent {
  conclusion: number;
  weight: number;
}

export interface CandidateRule extends WeightedConsequent {
  predicates: Predicate[];
  coverage: CoveredRows;
}

export const MAX_PREDICATES = 4;

/**
 * Returns the degree, from 0 to 1, to which `value` satisfies `predicate`. As in the engine, NaN satisfies
 * only `unknown`.
 */
export function evaluatePredicate(predicate: Predicate, value: number): number {
  if (Number.isNaN(value)) return predicate.kind === 'unknown' ? 1 : 0;
  switch (predicate.kind) {
    case 'above':
      return computeRisingDegree(predicate.edge, value);
    case 'below':
      return 1 - computeRisingDegree(predicate.edge, value);
    case 'is':
      return value === predicate.label ? 1 : 0;
    case 'is not':
      return value === predicate.label ? 0 : 1;
    case 'from':
      return value >= predicate.label ? 1 : 0;
    case 'up to':
      return value <= predicate.label ? 1 : 0;
    case 'unknown':
      return 0;
  }
}

function computeRisingDegree({ start, end }: Edge, value: number): number {
  return value <= start ? 0 : value >= end ? 1 : (value - start) / (end - start);
}

/** Returns, for each input, the edges that `candidates` use, sorted by midpoint. */
export function collectEdgesByInput(
  candidates: readonly { predicates: Predicate[] }[],
  inputCount: number,
): Edge[][] {
  const edges = Array.from({ length: inputCount }, (): Edge[] => []);
  for (const { predicates } of candidates) {
    for (const predicate of predicates) {
      if ('edge' in predicate && !edges[predicate.input].includes(predicate.edge))
        edges[predicate.input].push(predicate.edge);
    }
  }
  return edges.map((inputEdges) => inputEdges.sort((a, b) => a.start + a.end - b.start - b.end));
}

export function arePredicatesEqual(a: Predicate, b: Predicate): boolean {
  if (a.input !== b.input || a.kind !== b.kind) return false;
  if ('edge' in a && 'edge' in b) return a.edge === b.edge;
  return !('label' in a && 'label' in b) || a.label === b.label;
}

/** True if `added` makes `existing` redundant or contradicts it. */
function supersedesPredicate(added: Predicate, existing: Predicate): boolean {
  if (existing.input !== added.input) return false;
  if (existing.kind === 'is not' && added.kind === 'is not') return existing.label === added.label;
  if (
    existing.kind === added.kind ||
    [existing, added].some(({ kind }) => kind === 'is' || kind === 'unknown')
  )
    return true;
  if (!('edge' in existing && 'edge' in added)) return false;
  const [lower, upper] = added.kind === 'above' ? [added.edge, existing.edge] : [existing.edge, added.edge];
  return lower.start + lower.end >= upper.start + upper.end;
}

/** Returns `predicates` with `added` appended, and without those that `added` supersedes. */
export function addPredicate(predicates: readonly Predicate[], added: Predicate): Predicate[] {
  return [...predicates.filter((existing) => !supersedesPredicate(added, existing)), added];
}
