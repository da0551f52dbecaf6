/**
 * A trie of rules, each a sorted list of condition ids, stored in depth-first order. A search advances to the
 * next node, or skips the subtree of a node whose condition fails.
 */
export class PrefixTree {
  /**
   * For each node: its condition id, its 1-based depth, and the index of the first node after its subtree.
   */
  readonly keys: Int32Array;
  readonly depths: Int32Array;
  readonly subtreeEnds: Int32Array;
  /**
   * The lists that end at node n are `members[memberStarts[n]]` up to, but excluding,
   * `members[memberStarts[n + 1]]`.
   */
  readonly memberStarts: Int32Array;
  readonly members: Int32Array;
  readonly height: number;

  constructor(lists: readonly (readonly number[])[]) {
    const sortedIndices = lists
      .map((_, listIndex) => listIndex)
      .sort((a, b) => compareLists(lists[a], lists[b]) || a - b);
    const commonPrefixLengths = sortedIndices.map((listIndex, rank) =>
      rank === 0 ? 0 : getCommonPrefixLength(lists[sortedIndices[rank - 1]], lists[listIndex]),
    );
    const nodeCount = sortedIndices.reduce(
      (total, listIndex, rank) => total + lists[listIndex].length - commonPrefixLengths[rank],
      0,
    );
    this.keys = new Int32Array(nodeCount);
    this.depths = new Int32Array(nodeCount);
    this.subtreeEnds = new Int32Array(nodeCount).fill(nodeCount);
    this.memberStarts = new Int32Array(nodeCount + 1).fill(lists.length);
    this.members = Int32Array.from(sortedIndices);
    this.height = lists.reduce((maxLength, list) => Math.max(maxLength, list.length), 0);

    const path: number[] = [];
    let node = 0;
    sortedIndices.forEach((listIndex, rank) => {
      while (path.length > commonPrefixLengths[rank]) this.subtreeEnds[path.pop() ?? 0] = node;
      while (path.length < lists[listIndex].length) {
        this.keys[node] = lists[listIndex][path.length];
        this.memberStarts[node] = rank;
        this.depths[node] = path.push(node);
        node++;
      }
    });
  }

  /** The number of nodes that the last `findMatches` call visited. */
  visitedNodeCount = 0;

  /**
   * Fills `matches` with the indices of the lists whose conditions all have a degree above 0, and returns
   * their count.
   */
  findMatches(degrees: Float64Array, matches: Int32Array): number {
    const { keys, subtreeEnds, memberStarts, members } = this;
    let matchCount = 0;
    let visitedNodeCount = 0;
    // Empty lists sort first, and match everything.
    for (; matchCount < memberStarts[0]; matchCount++) matches[matchCount] = members[matchCount];
    for (let node = 0; node < keys.length; visitedNodeCount++) {
      if (degrees[keys[node]] > 0) {
        for (let memberIndex = memberStarts[node]; memberIndex < memberStarts[node + 1]; memberIndex++)
          matches[matchCount++] = members[memberIndex];
        node++;
      } else node = subtreeEnds[node];
    }
    this.visitedNodeCount = visitedNodeCount;
    return matchCount;
  }
}

function getCommonPrefixLength(a: readonly number[], b: readonly number[]): number {
  let length = 0;
  while (length < a.length && length < b.length && a[length] === b[length]) length++;
  return length;
}

/** Compares two lists lexicographically. */
export function compareLists(a: readonly number[], b: readonly number[]): number {
  const index = getCommonPrefixLength(a, b);
  return index < a.length && index < b.length ? a[index] - b[index] : a.length - b.length;
}
