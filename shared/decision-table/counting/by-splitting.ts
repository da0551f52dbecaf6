// Exact counting for any number of columns. It branches on the most frequent column, counts independent
// components separately, and memoizes subproblems. This builds a decision diagram, and one reverse pass over
// the diagram computes every cell's excess.
import type { RowBox, RowCoverage, RowSpace } from './row-space';

interface DiagramNode {
  fraction: number;
  /** The partial derivative of the root's `fraction` with respect to this node's. */
  derivative: number;
  /**
   * A node has one of: a single box's unassigned `cells`, independent `components`, or a `column` with one of
   * `branches` per term.
   */
  cells?: number[];
  components?: DiagramNode[];
  column?: number;
  branches?: DiagramNode[];
}

/** Larger sets of boxes rarely recur, so they aren't memoized. */
const MAX_MEMOIZED_BOXES = 48;
const STEPS_PER_NODE = 24;

class BudgetExceededError extends Error {}

class DecisionDiagram {
  /** In topological order, children before their parents. */
  readonly nodes: DiagramNode[] = [];
  private readonly nodeCache = new Map<string, DiagramNode>();
  private readonly isColumnAssigned: Uint8Array;
  private readonly boxCountByColumn: Int32Array;
  private readonly unionFindParents: Int32Array;
  private readonly emptyNode = this.addNode({ fraction: 0, derivative: 0 });
  private readonly fullNode = this.addNode({ fraction: 1, derivative: 0 });

  constructor(
    private readonly space: RowSpace,
    private readonly boxes: readonly RowBox[],
    private remainingSteps: number,
  ) {
    this.isColumnAssigned = new Uint8Array(space.termCounts.length);
    this.boxCountByColumn = new Int32Array(space.termCounts.length);
    this.unionFindParents = new Int32Array(space.termCounts.length);
  }

  /**
   * Returns the node for the union of `activeBoxes`, the boxes consistent with every column assigned so far.
   */
  buildNode(activeBoxes: number[]): DiagramNode {
    if (activeBoxes.length === 0) return this.emptyNode;
    this.remainingSteps -= STEPS_PER_NODE;
    if (this.remainingSteps < 0) throw new BudgetExceededError();
    if (activeBoxes.length === 1) return this.buildLeafNode(this.boxes[activeBoxes[0]]);
    const unassignedColumns = this.collectUnassignedColumns(activeBoxes);
    if (!unassignedColumns) return this.fullNode;

    const key =
      activeBoxes.length <= MAX_MEMOIZED_BOXES
        ? `${activeBoxes.join()}/${unassignedColumns.join()}`
        : undefined;
    let node = key === undefined ? undefined : this.nodeCache.get(key);
    if (node) return node;
    const componentRoot = this.findRoot(unassignedColumns[0]);
    node = unassignedColumns.every((column) => this.findRoot(column) === componentRoot)
      ? this.buildBranchNode(activeBoxes, unassignedColumns)
      : this.buildComponentNode(activeBoxes);
    if (key !== undefined) this.nodeCache.set(key, node);
    return node;
  }

  private addNode(node: DiagramNode): DiagramNode {
    this.nodes.push(node);
    return node;
  }

  private isCellUnassigned(cell: number): boolean {
    return this.isColumnAssigned[this.space.columnByCell[cell]] === 0;
  }

  private buildLeafNode(box: RowBox): DiagramNode {
    this.remainingSteps -= box.length;
    const cells = box.filter((cell) => this.isCellUnassigned(cell));
    return this.addNode({ fraction: this.space.computeVolume(cells), derivative: 0, cells });
  }

  /** Returns the union-find root of `column`, with path halving. */
  private findRoot(column: number): number {
    const { unionFindParents } = this;
    while (unionFindParents[column] !== column)
      column = unionFindParents[column] = unionFindParents[unionFindParents[column]];
    return column;
  }

  /**
   * Returns the unassigned columns of `activeBoxes`, or `undefined` if a box has none. Also updates
   * `boxCountByColumn`, and unites the columns that share a box.
   */
  private collectUnassignedColumns(activeBoxes: readonly number[]): number[] | undefined {
    const { boxCountByColumn, unionFindParents, isColumnAssigned } = this;
    const unassignedColumns: number[] = [];
    boxCountByColumn.fill(0);
    for (const boxIndex of activeBoxes) {
      let componentRoot = -1;
      this.remainingSteps -= this.boxes[boxIndex].length;
      for (const cell of this.boxes[boxIndex]) {
        const column = this.space.columnByCell[cell];
        if (isColumnAssigned[column]) continue;
        if (boxCountByColumn[column]++ === 0) unassignedColumns.push((unionFindParents[column] = column));
        if (componentRoot === -1) componentRoot = this.findRoot(column);
        else unionFindParents[this.findRoot(column)] = componentRoot;
      }
      if (componentRoot === -1) return undefined;
    }
    return unassignedColumns;
  }

  private buildComponentNode(activeBoxes: readonly number[]): DiagramNode {
    const boxesByRoot = Map.groupBy(activeBoxes, (boxIndex) =>
      this.findRoot(
        this.space.columnByCell[this.boxes[boxIndex].find((cell) => this.isCellUnassigned(cell)) ?? 0],
      ),
    );
    const components = Array.from(boxesByRoot.values(), (component) => this.buildNode(component));
    return this.addNode({
      fraction: components.reduce((sum, { fraction }) => sum + fraction - sum * fraction, 0),
      derivative: 0,
      components,
    });
  }

  private buildBranchNode(activeBoxes: readonly number[], unassignedColumns: readonly number[]): DiagramNode {
    const { termCounts, firstCellByColumn, columnByCell } = this.space;
    const column = unassignedColumns.reduce((best, other) =>
      this.boxCountByColumn[other] > this.boxCountByColumn[best] ? other : best,
    );
    const requiredCells = activeBoxes.map(
      (boxIndex) => this.boxes[boxIndex].find((cell) => columnByCell[cell] === column) ?? -1,
    );
    const getConsistentBoxes = (cell: number): number[] =>
      activeBoxes.filter((_, index) => requiredCells[index] === cell || requiredCells[index] === -1);
    const referencedCells = new Set(requiredCells);
    this.remainingSteps -= termCounts[column] + (referencedCells.size * activeBoxes.length) / 4;

    this.isColumnAssigned[column] = 1;
    const branches: DiagramNode[] = [];
    let defaultBranch: DiagramNode | undefined;
    for (let cell = firstCellByColumn[column]; branches.length < termCounts[column]; cell++) {
      branches.push(
        referencedCells.has(cell)
          ? this.buildNode(getConsistentBoxes(cell))
          : (defaultBranch ??= this.buildNode(getConsistentBoxes(-1))),
      );
    }
    this.isColumnAssigned[column] = 0;
    const fraction = branches.reduce((sum, branch) => sum + branch.fraction, 0) / branches.length;
    return this.addNode({ fraction, derivative: 0, column, branches });
  }
}

/**
 * Returns the coverage of the union of `boxes`, or `undefined` if counting would exceed `stepBudget` steps.
 */
export function countBySplitting(
  space: RowSpace,
  boxes: readonly RowBox[],
  stepBudget: number,
): RowCoverage | undefined {
  const diagram = new DecisionDiagram(space, boxes, stepBudget);
  let root: DiagramNode;
  try {
    root = diagram.buildNode([...boxes.keys()]);
  } catch (error) {
    if (error instanceof BudgetExceededError) return undefined;
    throw error;
  }
  const excess = new Float64Array(space.cellCount);
  root.derivative = 1;
  for (const {
    fraction,
    derivative,
    cells = [],
    components = [],
    column = 0,
    branches = [],
  } of diagram.nodes.reverse()) {
    for (const cell of cells)
      excess[cell] += derivative * fraction * space.termCounts[space.columnByCell[cell]];
    for (const component of components) {
      const uncoveredByOthers = components.reduce(
        (product, other) => (other === component ? product : product * (1 - other.fraction)),
        1,
      );
      component.derivative += derivative * uncoveredByOthers;
    }
    branches.forEach((branch, term) => {
      excess[space.firstCellByColumn[column] + term] += derivative * branch.fraction;
      branch.derivative += derivative / branches.length;
    });
  }
  return { fraction: root.fraction, excess: space.subtractColumnMeans(excess) };
}
