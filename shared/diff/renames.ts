import { foldName } from '../language/names';
import type { RuleBase, Term, Variable } from '../rule-base';
import type { Change } from './changes';

interface Named {
  name: string;
}

/**
 * Returns the new name of each item in `before`. An item counts as renamed if it is the only removed item
 * with its signature, and exactly one added item has that signature.
 */
function inferNewNames<Item extends Named>(
  before: Item[],
  after: Item[],
  getSignature: (item: Item) => string,
): string[] {
  const findUnmatchedItems = (items: Item[], others: Item[]): Item[] => {
    const names = new Set(others.map(({ name }) => foldName(name)));
    return items.filter(({ name }) => !names.has(foldName(name)));
  };
  const [removed, added] = [findUnmatchedItems(before, after), findUnmatchedItems(after, before)];
  const spellings = new Map(after.map(({ name }) => [foldName(name), name]));
  return before.map((item) => {
    if (!removed.includes(item)) return spellings.get(foldName(item.name)) ?? item.name;
    const [removedMatches, addedMatches] = [removed, added].map((items) =>
      items.filter((other) => getSignature(other) === getSignature(item)),
    );
    return removedMatches.length === 1 && addedMatches.length === 1 ? addedMatches[0].name : item.name;
  });
}

const getTermSignature = ({ shape }: Term): string => JSON.stringify(shape);

function getVariableSignature({ role, scale, min, max, unit, terms }: Variable): string {
  return JSON.stringify([
    role,
    scale,
    min,
    max,
    unit,
    terms.map(({ name, shape }) => [foldName(name), shape]),
  ]);
}

/**
 * Detects renamed variables and terms, and returns `before` with the new names applied, so that a rename is
 * not reported as a change to every rule.
 */
export function detectRenames(before: RuleBase, after: RuleBase): { renamed: RuleBase; changes: Change[] } {
  const changes: Change[] = [];
  const names = inferNewNames(before.variables, after.variables, getVariableSignature);
  const variables = before.variables.map((variable, variableIndex): Variable => {
    const name = names[variableIndex];
    const newVariable = after.variables.find((other) => other.name === name);
    if (!newVariable) return variable;
    const recordRename = (kind: Change['kind'], title: string, from: Named, to: string): void => {
      if (from.name === to) return;
      changes.push({
        kind,
        name: title,
        change: 'renamed',
        before: from.name,
        after: to,
        source: newVariable.source,
      });
    };
    recordRename(variable.role, name, variable, name);
    const termNames = inferNewNames(variable.terms, newVariable.terms, getTermSignature);
    variable.terms.forEach((term, termIndex) =>
      recordRename('term', `${name}: ${termNames[termIndex]}`, term, termNames[termIndex]),
    );
    return {
      ...variable,
      name,
      terms: variable.terms.map((term, termIndex) => ({ ...term, name: termNames[termIndex] })),
    };
  });
  return { renamed: { ...before, variables }, changes };
}
