// Lists the statements added, removed, changed or renamed between two rule bases. Layout, comments and order
// are ignored.
import type { RuleBase, Source } from '../rule-base';
import { listStatements, MAX_KEY_COUNT, type DiffStatement } from './statements';

export interface Change {
  kind: DiffStatement['kind'];
  name: string;
  change: 'added' | 'removed' | 'changed' | 'renamed';
  before?: string;
  after?: string;
  /** Location in the new text. */
  source?: Source;
}

/**
 * Maps each statement of `after` to the statement of `before` with the same kind and key, trying `keys` in
 * order.
 */
function matchStatements(
  before: readonly DiffStatement[],
  after: readonly DiffStatement[],
): Map<DiffStatement, DiffStatement> {
  const oldByNew = new Map<DiffStatement, DiffStatement>();
  const matchedOld = new Set<DiffStatement>();
  for (let keyIndex = 0; keyIndex < MAX_KEY_COUNT; keyIndex++) {
    const getMatchKey = ({ kind, keys }: DiffStatement): string => `${kind} ${keys[keyIndex]}`;
    const unmatchedByKey = Map.groupBy(
      before
        .filter((statement) => !matchedOld.has(statement) && statement.keys[keyIndex] !== undefined)
        .reverse(),
      getMatchKey,
    );
    for (const newStatement of after) {
      if (oldByNew.has(newStatement)) continue;
      const oldStatement = unmatchedByKey.get(getMatchKey(newStatement))?.pop();
      if (!oldStatement) continue;
      oldByNew.set(newStatement, oldStatement);
      matchedOld.add(oldStatement);
    }
  }
  return oldByNew;
}

/** Returns the changes from `before` to `after`, and the indices of the changed rules in each. */
export function diffStatements(
  before: RuleBase,
  after: RuleBase,
): { changes: Change[]; changedRules: [number[], number[]] } {
  const [oldStatements, newStatements] = [listStatements(before), listStatements(after)];
  const oldByNew = matchStatements(oldStatements, newStatements);
  const matchedOld = new Set(oldByNew.values());
  const pairs: [DiffStatement | undefined, DiffStatement | undefined][] = [
    ...newStatements.map((newStatement): [DiffStatement | undefined, DiffStatement] => [
      oldByNew.get(newStatement),
      newStatement,
    ]),
    ...oldStatements
      .filter((oldStatement) => !matchedOld.has(oldStatement))
      .map((oldStatement): [DiffStatement, undefined] => [oldStatement, undefined]),
  ];
  const changes: Change[] = [];
  const changedRules: [number[], number[]] = [[], []];
  for (const [oldStatement, newStatement] of pairs) {
    const { kind, name } = newStatement ?? oldStatement ?? oldStatements[0];
    if (oldStatement?.canonicalForm !== newStatement?.canonicalForm) {
      const change = oldStatement && newStatement ? 'changed' : newStatement ? 'added' : 'removed';
      changes.push({
        kind,
        name,
        change,
        before: oldStatement?.formatText(),
        after: newStatement?.formatText(),
        source: newStatement?.source,
      });
      [oldStatement, newStatement].forEach(
        (statement, sideIndex) =>
          statement?.rule !== undefined && changedRules[sideIndex].push(statement.rule),
      );
    } else if (oldStatement?.declaredName !== newStatement?.declaredName) {
      changes.push({
        kind,
        name,
        change: 'renamed',
        before: oldStatement?.name,
        after: name,
        source: newStatement?.source,
      });
    }
  }
  return { changes, changedRules };
}
