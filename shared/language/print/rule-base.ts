import { createUniformTriangles, areShapesEqual } from '../../fuzzy/shapes';
import {
  createDefaultSettings,
  type Case,
  type Direction,
  type Expectation,
  type Network,
  type RuleBase,
  type Variable,
} from '../../rule-base';
import { SETTING_NAMES, SETTINGS, type SettingName } from '../settings';
import { quoteString } from '../syntax/quotes';
import { printConsequent, printRule, type VariableDeclarations } from './rules';
import { printName, printObservedValue, printShape, wrapList } from './values';

function printVariableName({ variables }: VariableDeclarations, variable: number): string {
  return printName(variables[variable].name);
}

/** Prints `Name = shape` lines with aligned equals signs. */
export function printTerms(terms: Variable['terms']): string[] {
  const names = terms.map(({ name }) => printName(name));
  const width = names.reduce((maxWidth, name) => Math.max(maxWidth, name.length), 0);
  return terms.map(({ shape }, index) => `  ${names[index].padEnd(width)} = ${printShape(shape)}`);
}

function printVariable({ name, role, scale, min, max, terms, unit, required }: Variable): string {
  const prefix = `${role} ${printName(name)}`;
  const suffix = `${unit === undefined ? '' : ` unit ${quoteString(unit)}`}${required ? ' required' : ''}`;
  const names = terms.map((term) => printName(term.name));
  if (scale !== 'numeric')
    return wrapList(`${prefix} ${scale === 'ordered' ? 'ordered' : 'one of'}`, names) + suffix;
  const isEvenlySpaced =
    terms.length > 1 &&
    createUniformTriangles(min, max, terms.length).every((shape, index) =>
      areShapesEqual(shape, terms[index].shape),
    );
  return [
    `${prefix} from ${min} to ${max}${suffix}`,
    ...(isEvenlySpaced ? [wrapList('  terms', names)] : printTerms(terms)),
  ].join('\n');
}

export function printSettingValue(name: SettingName, value: string | number): string {
  return value === SETTINGS[name].noneValue ? 'none' : String(value);
}

export function printSetting(
  ruleBase: VariableDeclarations,
  name: SettingName,
  value: string | number,
  variable?: number,
): string {
  return `set ${name}${variable === undefined ? '' : ` ${printVariableName(ruleBase, variable)}`} = ${printSettingValue(name, value)}`;
}

function printSettings(ruleBase: RuleBase): string[] {
  const { settings } = ruleBase;
  const defaults = createDefaultSettings();
  const globalSettings = SETTING_NAMES.flatMap((name) => {
    if (name !== 'weight') {
      const value = settings[name];
      return value === undefined || value === defaults[name] ? [] : [printSetting(ruleBase, name, value)];
    }
    return Object.entries(settings.weight).map(([variable, weight]) =>
      printSetting(ruleBase, name, weight, Number(variable)),
    );
  });
  const outputSettings = Object.entries(settings.byOutput).flatMap(([output, overrides]) =>
    Object.entries(overrides).flatMap(([name, value]) =>
      value === undefined ? [] : [printSetting(ruleBase, name as SettingName, value, Number(output))],
    ),
  );
  return [...globalSettings, ...outputSettings];
}

function printExpectation(ruleBase: VariableDeclarations, expectation: Expectation): string {
  const output = printVariableName(ruleBase, expectation.output);
  if (expectation.kind === 'status') return `status of ${output} is ${expectation.status}`;
  if (expectation.kind === 'term') {
    return `${output} is ${printName(ruleBase.variables[expectation.output].terms[expectation.term].name)}`;
  }
  return `${output} = ${expectation.value}${expectation.within === undefined ? '' : ` within ${expectation.within}`}`;
}

export function printCase(ruleBase: VariableDeclarations, { name, given, expectations }: Case): string {
  const heading = name === undefined ? 'case:' : `case ${quoteString(name)}:`;
  const values = ruleBase.variables.flatMap((variable, variableIndex) => {
    const value = given[variableIndex] ?? null;
    return value === null || variable.role === 'output'
      ? []
      : [`${printVariableName(ruleBase, variableIndex)} = ${printObservedValue(variable, value)}`];
  });
  const expectationLines = expectations.map(
    (expectation) => `  expect ${printExpectation(ruleBase, expectation)}`,
  );
  return [values.length > 0 ? wrapList(`${heading} given`, values) : heading, ...expectationLines].join('\n');
}

export function printDirection(
  ruleBase: VariableDeclarations,
  { output, trend, input, awayFrom }: Direction,
): string {
  const suffix =
    awayFrom === undefined ? '' : ` away from ${printName(ruleBase.variables[input].terms[awayFrom].name)}`;
  return `expect ${printVariableName(ruleBase, output)} ${trend} with ${printVariableName(ruleBase, input)}${suffix}`;
}

function printNetwork(ruleBase: VariableDeclarations, { output, inputs, bias, nodes }: Network): string {
  const heading = wrapList(
    `network ${printVariableName(ruleBase, output)} from`,
    inputs.map((input) => printVariableName(ruleBase, input)),
  );
  const lines = nodes.map(
    (node) => `  node gain ${node.gain} bias ${node.bias} weights(${node.weights.join(', ')})`,
  );
  return [`${heading} bias ${bias}`, ...lines].join('\n');
}

export function printRuleBase(ruleBase: RuleBase): string {
  const paragraphs = [
    ruleBase.title === undefined ? '' : `title ${quoteString(ruleBase.title)}`,
    ...ruleBase.variables.map(printVariable),
    printSettings(ruleBase).join('\n'),
    ruleBase.rules.map((rule) => printRule(ruleBase, rule)).join('\n'),
    ruleBase.otherwise.map((consequent) => `otherwise ${printConsequent(ruleBase, consequent)}`).join('\n'),
    ...ruleBase.cases.map((ruleCase) => printCase(ruleBase, ruleCase)),
    ruleBase.directions.map((direction) => printDirection(ruleBase, direction)).join('\n'),
    ...ruleBase.networks.map((network) => printNetwork(ruleBase, network)),
  ];
  return `${paragraphs.filter((paragraph) => paragraph !== '').join('\n\n')}\n`;
}
