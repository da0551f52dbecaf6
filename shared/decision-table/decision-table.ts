// Computes the decision table's size and information gains without materializing it.
import type { TermTable } from '../logic/dnf';
import { classifyConsequents, type ConsequentClasses } from './consequent-classes';
import { countByMasks } from './counting/by-masks';
import { countBySplitting } from './counting/by-splitting';
import { RowSpace, type RowBox, type RowCoverage } from './counting/row-space';
import { estimateCoverages } from './estimate-coverages';
import {
  computeCutGain,
  computeInformationGains,
  type ColumnGain,
  type TermStatistics,
} from './information-gain';
import type { ConjunctiveRules } from './conjunctive-rules';
import { compareLists } from '../collections/prefix-tree';

// Budgets are in steps rather than time, so that the weights are the same on every machine.
const MASK_STEP_BUDGET = 2e8;
const SPLITTING_STEP_BUDGET = 4e6;
const SPLITTING_STEPS_PER_CONDITION = 16;
/** For at most this many boxes, splitting finishes faster than the masks can be initialized. */
const MASK_BOX_COUNT_THRESHOLD = 12;

export interface TableColumn extends Omit<ColumnGain, 'terms'> {
  variable: number;
  terms: (TermStatistics & { name: string })[];
}

export interface TableSummary {
  /** Row counts before and after deduplication. */
  expanded: number;
  rows: number;
  exact: boolean;
  /** For sampled weights: the error bound, as a fraction of the largest weight. Otherwise 0. */
  uncertainty: number;
  /** The entropy of the conclusions, in bits. */
  entropy: number;
  /** Each `part` is a fraction of `rows`. A term's `parts` has the same order. */
  conclusions: { name: string; part: number }[];
  columns: TableColumn[];
}

/** Returns each name's rank in sorted order. */
function rankByName(names: readonly string[]): number[] {
  const ranks: number[] = [];
  [...names.keys()]
    .sort((a, b) => (names[a] < names[b] ? -1 : 1))
    .forEach((nameIndex, rank) => (ranks[nameIndex] = rank));
  return ranks;
}

export class DecisionTable {
  readonly classes: ConsequentClasses;
  private readonly columnRanks: number[];
  private readonly termRanks: number[][];
  private readonly space: RowSpace;
  /**
   * For each consequent class: its distinct boxes, and their coverage if exact counting fitted the budget.
   */
  private readonly boxesByClass: RowBox[][];
  private readonly exactCoverages: (RowCoverage | undefined)[];
  private cachedCutGains: number[] | undefined;
  private cachedSummary: TableSummary | undefined;

  constructor(
    private readonly conjunctiveRules: ConjunctiveRules,
    termTable: TermTable,
  ) {
    this.classes = classifyConsequents(conjunctiveRules, termTable);
    // Columns, terms and boxes are sorted canonically, so that file order can't affect a budget or a sample.
    this.columnRanks = rankByName(
      conjunctiveRules.columns.map(({ variable }) => termTable.variables[variable].name),
    );
    this.termRanks = conjunctiveRules.columns.map(({ terms }) => rankByName(terms.map(({ name }) => name)));
    const termCounts: number[] = [];
    conjunctiveRules.columns.forEach(
      ({ terms }, column) => (termCounts[this.columnRanks[column]] = terms.length),
    );
    this.space = new RowSpace(termCounts);

    const cellByCondition = conjunctiveRules.conditions.map(
      ({ column, term }) =>
        this.space.firstCellByColumn[this.columnRanks[column]] + this.termRanks[column][term],
    );
    const boxesByClass = this.classes.names.map((): RowBox[] => []);
    conjunctiveRules.rules.forEach(({ conditions }, conjunctiveIndex) => {
      boxesByClass[this.classes.classByRule[conjunctiveIndex]].push(
        conditions.map(({ id }) => cellByCondition[id]).sort((a, b) => a - b),
      );
    });
    this.boxesByClass = boxesByClass.map((classBoxes) =>
      classBoxes
        .sort(compareLists)
        .filter((box, boxIndex) => boxIndex === 0 || compareLists(classBoxes[boxIndex - 1], box) !== 0),
    );
    this.exactCoverages = this.boxesByClass.map((classBoxes) => this.countExactCoverage(classBoxes));
  }

  get needsSampling(): boolean {
    return this.exactCoverages.includes(undefined);
  }

  get summary(): TableSummary {
    return (this.cachedSummary ??= this.computeSummary());
  }

  /** For each column: its gain averaged over the cuts between the conclusions, which must have an order. */
  get cutGains(): number[] {
    return (this.cachedCutGains ??= this.summary.columns.map(({ terms }) =>
      computeCutGain(terms, this.classes.values),
    ));
  }

  /** Returns the exact coverage of `boxes`, or `undefined` if both exact methods exceed their budgets. */
  private countExactCoverage(boxes: readonly RowBox[]): RowCoverage | undefined {
    const budgetFraction =
      boxes.length / this.boxesByClass.reduce((count, classBoxes) => count + classBoxes.length, 0);
    const conditionCount = boxes.reduce((count, box) => count + box.length, 0);
    return (
      (boxes.length > MASK_BOX_COUNT_THRESHOLD
        ? countByMasks(this.space, boxes, budgetFraction * MASK_STEP_BUDGET)
        : undefined) ??
      countBySplitting(
        this.space,
        boxes,
        budgetFraction * SPLITTING_STEP_BUDGET +
          SPLITTING_STEPS_PER_CONDITION * conditionCount +
          100 * boxes.length,
      )
    );
  }

  private computeSummary(): TableSummary {
    const { conjunctiveRules, space } = this;
    const exactCoverages = this.exactCoverages.filter((coverage) => coverage !== undefined);
    const { coverages, uncertainty } = this.needsSampling
      ? estimateCoverages(space, this.boxesByClass, this.exactCoverages, rankByName(this.classes.names))
      : { coverages: exactCoverages, uncertainty: 0 };
    const gains = computeInformationGains(space, coverages);
    const totalRowCount = space.termCounts.reduce((rowCount, termCount) => rowCount * termCount, 1);
    const toRowCount = (fraction: number): number =>
      Math.min(Number.MAX_VALUE, Math.round(fraction * totalRowCount) || 0);
    const expandedRowCount = conjunctiveRules.rules.reduce(
      (rowCount, { conditions }) =>
        rowCount +
        toRowCount(
          conditions.reduce(
            (fraction, { column }) => fraction / conjunctiveRules.columns[column].terms.length,
            1,
          ),
        ),
      0,
    );
    return {
      expanded: Math.min(Number.MAX_VALUE, expandedRowCount),
      rows: Math.min(
        expandedRowCount,
        toRowCount(coverages.reduce((sum, { fraction }) => sum + fraction, 0)),
      ),
      exact: !this.needsSampling,
      uncertainty,
      entropy: gains.entropy,
      conclusions: this.classes.names.map((name, classIndex) => ({
        name,
        part: gains.classFractions[classIndex],
      })),
      columns: conjunctiveRules.columns.map(({ variable, terms }, column) => {
        const columnGain = gains.columns[this.columnRanks[column]];
        const termStatistics = terms.map(({ name }, term) => ({
          name,
          ...columnGain.terms[this.termRanks[column][term]],
        }));
        return { ...columnGain, variable, terms: termStatistics };
      }),
    };
  }
}
