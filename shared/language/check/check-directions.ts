import type { Direction } from '../../rule-base';
import { printDirection } from '../print/rule-base';
import type { DirectionNode } from '../syntax/tree';
import type { SymbolTable } from './symbol-table';

function resolveDirection(symbols: SymbolTable, node: DirectionNode): Direction | undefined {
  const { trend } = node;
  const output = symbols.resolveVariableWithRole(
    node.output,
    'output',
    `only an output ${trend} with an input`,
  );
  const input = symbols.resolveVariableWithRole(
    node.input,
    'input',
    'a direction is declared for an input. Name one of the inputs that it rests on',
  );
  // The term is resolved before any other error returns, so that a rename finds it.
  const awayFrom =
    node.awayFrom && input !== undefined ? symbols.resolveTerm(input, node.awayFrom) : undefined;
  if (output === undefined || input === undefined || (node.awayFrom && awayFrom === undefined))
    return undefined;
  const consequence = "it can't rise or fall";
  if (
    !symbols.checkIsOrdered(output, node.output, consequence) ||
    !symbols.checkIsOrdered(input, node.input, consequence)
  )
    return undefined;
  return {
    output,
    input,
    trend,
    ...(awayFrom !== undefined && { awayFrom }),
    source: symbols.problems.toSource(node),
  };
}

/** Adds the declared directions, and warns of one that differs from the first for its output and input. */
export function checkDirections(symbols: SymbolTable, nodes: readonly DirectionNode[]): void {
  const { ruleBase, problems } = symbols;
  const firstDirectionByPair = new Map<string, Direction>();
  for (const node of nodes) {
    const direction = resolveDirection(symbols, node);
    if (!direction) continue;
    ruleBase.directions.push(direction);
    const first = firstDirectionByPair.getOrInsert(`${direction.output} ${direction.input}`, direction);
    if (first.trend === direction.trend && first.awayFrom === direction.awayFrom) continue;
    problems.add(
      'warning',
      node,
      'contradictory-direction',
      `This contradicts line ${first.source?.line}: ${printDirection(ruleBase, first)}. Only the first can guide interpolation. Keep only one.`,
    );
  }
}
