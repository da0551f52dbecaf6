import { formatList } from '../../text/words';
import { foldName } from '../names';
import { quoteExcerpt } from '../problem-list';
import { SETTING_NAMES, findSettingName, SETTINGS, type SettingName } from '../settings';
import type { SettingNode } from '../syntax/tree';
import { reportDuplicate } from './check-variables';
import type { SymbolTable } from './symbol-table';
import { FIRING_SETTING_NAMES, getMatchThreshold } from '../../rule-base';

function checkSettingValue(
  symbols: SymbolTable,
  name: SettingName,
  { value }: SettingNode,
): string | number | undefined {
  const { choices = [], number, noneValue } = SETTINGS[name];
  const word = foldName(value.name?.text ?? '');
  if (choices.includes(word)) return word;
  if (word === 'none' && noneValue !== undefined) return noneValue;
  if (value.number !== undefined && number?.isValid(value.number)) return value.number;
  const messagePrefix = `“${name}” can't be ${quoteExcerpt(symbols.problems.text.slice(value.start, value.end))}.`;
  const advice = `Use ${number?.description ?? formatList(choices, 'or')}${noneValue === undefined ? '' : ', or none'}.`;
  if (value.name && !number) symbols.reportUnknownName(value.name, messagePrefix, choices, advice);
  else symbols.problems.addError(value, 'setting', `${messagePrefix} ${advice}`);
  return undefined;
}

/**
 * Returns the index of the variable that a setting applies to, null for a global setting, or undefined on an
 * error.
 */
function checkSettingTarget(
  symbols: SymbolTable,
  name: SettingName,
  node: SettingNode,
): number | null | undefined {
  const { targetRole } = SETTINGS[name];
  if (node.variable && targetRole === 'input') return symbols.resolveVariable(node.variable);
  if (node.variable && targetRole)
    return symbols.resolveVariableWithRole(node.variable, 'output', `“${name}” is set for an output`);
  if (!node.variable && targetRole !== 'input') return null;
  const message = node.variable
    ? `“${name}” is set for the whole rule base. Remove the name after it.`
    : 'Say whose weight this is, as in: set weight Heat = 0.5';
  symbols.problems.addError(node.variable ?? node.name, 'setting', message);
  return undefined;
}

function checkConflictSetting(
  symbols: SymbolTable,
  node: SettingNode,
  output: number,
  strategy: string | number,
): void {
  symbols.checkIsOrdered(output, node.value, `none of them is the ${strategy}`);
  if (symbols.ruleBase.variables[output].scale !== 'numeric') return;
  const message = `${symbols.printVariableName(output)} is a number, so rules that fire together are blended, and “conflict” can't choose the ${strategy}. Give the rule that should win a priority.`;
  symbols.problems.addError(node, 'setting', message);
}

export function checkSettings(symbols: SymbolTable, nodes: readonly SettingNode[]): void {
  const { settings } = symbols.ruleBase;
  const nodesByKey = new Map<string, SettingNode>();
  for (const node of nodes) {
    const name = findSettingName(node.name.key);
    if (!name) {
      const advice = `The settings are ${formatList(SETTING_NAMES)}.`;
      symbols.reportUnknownName(
        node.name,
        `There is no setting named ${quoteExcerpt(node.name.text)}.`,
        SETTING_NAMES,
        advice,
      );
      continue;
    }
    const target = checkSettingTarget(symbols, name, node);
    const value = checkSettingValue(symbols, name, node);
    if (target === undefined || value === undefined) continue;
    const firstOccurrence = nodesByKey.getOrInsert(`${name} ${target}`, node);
    if (firstOccurrence !== node)
      reportDuplicate(symbols, node, 'This is set', firstOccurrence, 'Keep only one.');
    if (target === null) Object.assign(settings, { [name]: value });
    else if (name === 'weight') settings.weight[target] = Number(value);
    else settings.byOutput[target] = { ...settings.byOutput[target], [name]: value };
    if (name === 'conflict' && value !== 'strongest' && target !== null) {
      checkConflictSetting(symbols, node, target, value);
    }
  }
  // A setting stated at its default value leaves no other mark on the rule base.
  const statesFiring = FIRING_SETTING_NAMES.some((name) => nodesByKey.has(`${name} null`));
  if (statesFiring && getMatchThreshold(symbols.ruleBase, -1) > 0) settings.match ??= 0;
}
