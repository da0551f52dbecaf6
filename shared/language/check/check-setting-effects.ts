// Warnings for valid `closest` and `match` settings that can't change any conclusion.
import { collectPropositions, getVariableIndicesByRole, type RuleBase } from '../../rule-base';
import { formatList } from '../../text/words';
import type { SettingNode } from '../syntax/tree';
import type { SymbolTable } from './symbol-table';

const MAX_LISTED_REASONS = 3;

function hasOtherwise({ otherwise }: RuleBase, output: number): boolean {
  return otherwise.some((consequent) => consequent.output === output);
}

/** True if a direction is declared for `output` and an input that one of its rules tests. */
function hasTestedDirection({ directions, rules }: RuleBase, output: number): boolean {
  const inputs = new Set(
    directions.flatMap((direction) => (direction.output === output ? [direction.input] : [])),
  );
  return (
    inputs.size > 0 &&
    rules.some(
      ({ condition, consequents }) =>
        consequents.some((consequent) => consequent.output === output) &&
        collectPropositions(condition).some(
          ({ kind, variable }) => kind !== 'unknown' && inputs.has(variable),
        ),
    )
  );
}

/** Returns why `closest` has no effect on `output`, or undefined if it has one. */
function findClosestIgnoredReason(symbols: SymbolTable, output: number): string | undefined {
  const { ruleBase } = symbols;
  const name = symbols.printVariableName(output);
  if (hasOtherwise(ruleBase, output)) return `${name} has an “otherwise”`;
  if (ruleBase.settings.interpolation === 'continuous' && hasTestedDirection(ruleBase, output))
    return `the declared directions select the rules for ${name}`;
  return undefined;
}

/** Returns why a `match` setting has no effect on `output`, or undefined if it has one. */
function findMatchIgnoredReason(symbols: SymbolTable, output: number, isGlobal: boolean): string | undefined {
  const { ruleBase } = symbols;
  const { interpolation, byOutput } = ruleBase.settings;
  const name = symbols.printVariableName(output);
  if (interpolation !== 'continuous') return `“interpolation” is ${interpolation}, not continuous`;
  if (ruleBase.variables[output].scale !== 'numeric')
    return `${name} is a label, which a rule that fires decides`;
  if (hasOtherwise(ruleBase, output)) return `${name} has an “otherwise”`;
  if (isGlobal && byOutput[output]?.match !== undefined) return `${name} has its own “match”`;
  return undefined;
}

/** Returns, for each output that `node` applies to, why it has no effect there. */
function findIgnoredReasons(
  symbols: SymbolTable,
  { name, variable, value }: SettingNode,
): (string | undefined)[] {
  const target = variable && symbols.variableNames.find(variable.text);
  const outputs = target === undefined ? getVariableIndicesByRole(symbols.ruleBase, 'output') : [target];
  if (name.key === 'closest') return outputs.map((output) => findClosestIgnoredReason(symbols, output));
  // `match = 0` states that fired values stand, which is also true wherever `match` is ignored.
  if (name.key === 'match' && value.number !== 0)
    return outputs.map((output) => findMatchIgnoredReason(symbols, output, target === undefined));
  return [];
}

/** Must run last, on a rule base without errors. */
export function checkSettingEffects(symbols: SymbolTable, nodes: readonly SettingNode[]): void {
  for (const node of nodes) {
    const reasons = findIgnoredReasons(symbols, node);
    if (reasons.length === 0 || !reasons.every((reason) => reason !== undefined)) continue;
    const reasonList = formatList([...new Set(reasons)], 'and', MAX_LISTED_REASONS);
    symbols.problems.add(
      'warning',
      node,
      'no-effect',
      `“${node.name.key}” has no effect, because ${reasonList}.`,
    );
  }
}
