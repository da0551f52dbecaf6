import type { StepBudget } from '../step-budget';
import type { Box } from './box';
import { containsValue, hasIntersection, type ValueSet } from './value-set';

const MIXED_TAGS = Symbol('mixed');

interface TrieNode<Item> {
  items: Item[];
  /** The tag of every item in this subtree, or `MIXED_TAGS` if they differ. */
  tag: string | typeof MIXED_TAGS;
  branches: { variable: number; children: Map<ValueSet, TrieNode<Item>> }[];
}

export interface QueryOptions {
  /** Values assumed for a variable that the query box does not constrain. Defaults to all values. */
  defaultValues?: ValueSet;
  /**
   * Subtrees in which every item has this tag are skipped. Items with this tag in mixed subtrees are still
   * returned.
   */
  excludedTag?: string;
  budget?: StepBudget;
}

/** A trie of boxes for intersection queries. Boxes with a common prefix of constraints share a path. */
export class BoxIndex<Item> {
  private readonly root: TrieNode<Item> = { items: [], tag: MIXED_TAGS, branches: [] };

  /** Number of nodes plus items, as a measure of memory use. */
  size = 0;

  add(box: Box, item: Item, tag = ''): void {
    let node = this.root;
    for (const { variable, values } of box) {
      let branch = node.branches.find((candidate) => candidate.variable === variable);
      if (!branch) node.branches.push((branch = { variable, children: new Map() }));
      let child = branch.children.get(values);
      if (!child) {
        branch.children.set(values, (child = { items: [], tag, branches: [] }));
        this.size++;
      }
      if (child.tag !== tag) child.tag = MIXED_TAGS;
      node = child;
    }
    node.items.push(item);
    this.size++;
  }

  /** Returns the items whose boxes intersect `box`. The result is incomplete if `budget` runs out. */
  findIntersecting(box: Box, { defaultValues, excludedTag, budget }: QueryOptions = {}): Item[] {
    const matches: Item[] = [];
    const valuesByVariable: (ValueSet | undefined)[] = [];
    for (const { variable, values } of box) valuesByVariable[variable] = values;
    const stack = [this.root];
    for (let node = stack.pop(); node; node = stack.pop()) {
      if (budget && !budget.spend(1 + node.items.length)) break;
      for (const item of node.items) matches.push(item);
      for (const { variable, children } of node.branches) {
        const queryValues = valuesByVariable[variable] ?? defaultValues;
        budget?.spend(children.size);
        for (const [values, child] of children) {
          if (child.tag !== excludedTag && (!queryValues || hasIntersection(values, queryValues)))
            stack.push(child);
        }
      }
    }
    return matches;
  }

  /** True if some box contains `point`, which must have a value for every variable. */
  containsPoint(point: readonly number[], node = this.root): boolean {
    if (node.items.length > 0) return true;
    for (const { variable, children } of node.branches) {
      for (const [values, child] of children)
        if (containsValue(values, point[variable]) && this.containsPoint(point, child)) return true;
    }
    return false;
  }
}
