import { countLessOrEqual } from '../collections/arrays';
import type { ConsequentClasses } from './consequent-classes';
import type { ConjunctiveRules } from './conjunctive-rules';
import { PrefixTree } from '../collections/prefix-tree';

export interface TableRow {
  /**
   * For each column: the term's name, and whether the rule states it (true) or was expanded over it (false).
   */
  terms: string[];
  stated: boolean[];
  conclusion: string;
  /** The index of the rule that produced this row. */
  rule: number;
  /**
   * The index of the first rule that produced an identical row, or `null`. Duplicates are excluded from the
   * counts.
   */
  repeats: number | null;
  /** The indices of the rules that have a different conclusion for the same terms. */
  conflicts: number[];
}

/** Random access to the expanded table, ordered by conjunctive rule. Each row is computed from its index. */
export class TableRows {
  readonly rowCount: bigint;
  /** The variable of each column. */
  readonly variables: number[];
  private readonly firstRowIndices: bigint[] = [];
  private readonly tree: PrefixTree;
  private readonly matchBuffer: Int32Array;

  constructor(
    private readonly conjunctiveRules: ConjunctiveRules,
    private readonly classes: ConsequentClasses,
  ) {
    const termCounts = conjunctiveRules.columns.map(({ terms }) => BigInt(terms.length));
    const totalRowCount = termCounts.reduce((product, termCount) => product * termCount, 1n);
    let rowIndex = 0n;
    for (const { conditions } of conjunctiveRules.rules) {
      this.firstRowIndices.push(rowIndex);
      rowIndex +=
        totalRowCount / conditions.reduce((product, { column }) => product * termCounts[column], 1n);
    }
    this.rowCount = rowIndex;
    this.variables = conjunctiveRules.columns.map(({ variable }) => variable);
    this.tree = new PrefixTree(
      conjunctiveRules.rules.map(({ conditions }) => conditions.map(({ id }) => id)),
    );
    this.matchBuffer = new Int32Array(conjunctiveRules.rules.length);
  }

  /** Returns the index of the rule's first row, or `undefined` if it has no rows. */
  findFirstRowIndex(ruleIndex: number): bigint | undefined {
    return this.firstRowIndices[
      this.conjunctiveRules.rules.findIndex((conjunctiveRule) => conjunctiveRule.rule === ruleIndex)
    ];
  }

  getRow(rowIndex: bigint): TableRow {
    const { columns, conditions, rules } = this.conjunctiveRules;
    const sourceIndex = countLessOrEqual(this.firstRowIndices, rowIndex) - 1;
    const stated = columns.map(() => false);
    const terms = columns.map(() => 0);
    for (const { column, term } of rules[sourceIndex].conditions)
      [stated[column], terms[column]] = [true, term];
    let remainingOffset = rowIndex - this.firstRowIndices[sourceIndex];
    for (let column = columns.length - 1; column >= 0 && remainingOffset > 0n; column--) {
      if (stated[column]) continue;
      const termCount = BigInt(columns[column].terms.length);
      terms[column] = Number(remainingOffset % termCount);
      remainingOffset /= termCount;
    }

    const isConditionInRow = new Float64Array(conditions.length);
    for (const { id, column, term } of conditions) if (terms[column] === term) isConditionInRow[id] = 1;
    const matchingRules = [
      ...this.matchBuffer.subarray(0, this.tree.findMatches(isConditionInRow, this.matchBuffer)),
    ].sort((a, b) => a - b);
    const hasSameConsequent = (otherIndex: number): boolean =>
      this.classes.classByRule[otherIndex] === this.classes.classByRule[sourceIndex];
    const firstDuplicateIndex = matchingRules.find(hasSameConsequent) ?? sourceIndex;
    return {
      terms: terms.map((term, column) => columns[column].terms[term].name),
      stated,
      conclusion: this.classes.names[this.classes.classByRule[sourceIndex]],
      rule: rules[sourceIndex].rule,
      repeats: firstDuplicateIndex === sourceIndex ? null : rules[firstDuplicateIndex].rule,
      conflicts: [
        ...new Set(
          matchingRules
            .filter((otherIndex) => !hasSameConsequent(otherIndex))
            .map((otherIndex) => rules[otherIndex].rule),
        ),
      ],
    };
  }
}
