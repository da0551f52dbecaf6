import { collectPropositions, type Consequent, type RuleBase, type Source } from '../../rule-base';
import { formatList } from '../../text/words';
import type { SymbolTable } from './symbol-table';

/**
 * Returns, for each variable, the outputs that it depends on, mapped to the first statement with that
 * dependency.
 */
function collectDependencies({
  variables,
  rules,
  otherwise,
  networks,
}: RuleBase): Map<number, Source | undefined>[] {
  const dependencies = variables.map(() => new Map<number, Source | undefined>());
  const addDependency = (output: number, variable: number, source: Source | undefined): void => {
    if (variables[variable].role === 'output') dependencies[output].getOrInsert(variable, source);
  };
  const addFormulaDependencies = (consequent: Consequent, source: Source | undefined): void => {
    if (consequent.kind !== 'formula') return;
    for (const { variable } of consequent.formula.parts) addDependency(consequent.output, variable, source);
  };
  for (const { condition, consequents, source } of rules) {
    const propositions = collectPropositions(condition);
    for (const consequent of consequents) {
      for (const { variable } of propositions) addDependency(consequent.output, variable, source);
      addFormulaDependencies(consequent, source);
    }
  }
  for (const consequent of otherwise) addFormulaDependencies(consequent, consequent.source);
  for (const { output, inputs, source } of networks)
    for (const input of inputs) addDependency(output, input, source);
  return dependencies;
}

function describeCycle(names: string[]): string {
  if (names.length === 1)
    return `${names[0]} is concluded from itself here. Use an input or another output in its place.`;
  const edges = names.map((name, index) => `${name} needs ${names[(index + 1) % names.length]}`);
  return `These outputs go round in a circle: ${formatList(edges, 'and', 6)}. Change a rule so that one of them can be concluded first.`;
}

/** Reports each dependency cycle among the outputs, by depth-first search. */
export function checkCycles(symbols: SymbolTable): void {
  const dependencies = collectDependencies(symbols.ruleBase);
  const visited = new Set<number>();
  const path: number[] = [];
  const visitOutput = (output: number): void => {
    if (visited.has(output)) return;
    path.push(output);
    for (const [dependency, source] of dependencies[output]) {
      const cycleStart = path.indexOf(dependency);
      if (cycleStart < 0) visitOutput(dependency);
      else if (source && !symbols.problems.isFull) {
        symbols.problems.addError(
          source,
          'cycle',
          describeCycle(path.slice(cycleStart).map((index) => symbols.printVariableName(index))),
        );
      }
    }
    path.pop();
    visited.add(output);
  };
  dependencies.forEach((_, variable) => visitOutput(variable));
}
