// Flattens a rule base into statements, each with identifying keys and a canonical form.
import { getCanonicalForm } from '../language/canonical-form';
import { foldName } from '../language/names';
import { printConsequent, printName, printRule, printShape } from '../language/print';
import { printObserved } from '../language/observed';
import { printCase, printSettingValue } from '../language/print/rule-base';
import { SETTING_NAMES } from '../language/settings';
import { getRuleName, getOutputSettings, type RuleBase, type Source, type Variable } from '../rule-base';
import { formatCount } from '../text/words';

/** Maximum length of `DiffStatement.keys`. A rule's keys are its name, canonical form and antecedent. */
export const MAX_KEY_COUNT = 3;

/**
 * One statement of a rule base. Two statements match if they have an equal key at the same index of `keys`;
 * lower indices are tried first.
 */
export interface DiffStatement {
  kind:
    | 'title'
    | 'input'
    | 'output'
    | 'term'
    | 'setting'
    | 'rule'
    | 'otherwise'
    | 'case'
    | 'expectation'
    | 'network';
  name: string;
  source?: Source;
  keys: (string | undefined)[];
  /** Equal for semantically identical statements. */
  canonicalForm: string;
  /** The name written in the rule text, for a named rule. */
  declaredName?: string;
  formatText(): string;
  /** The rule's index, if `kind` is `rule`. */
  rule?: number;
}

function createStatement(
  kind: DiffStatement['kind'],
  name: string,
  text: string,
  source?: Source,
  canonicalForm = text,
): DiffStatement {
  return { kind, name, keys: [foldName(name)], canonicalForm, formatText: () => text, source };
}

function listRuleStatements(ruleBase: RuleBase): DiffStatement[] {
  return ruleBase.rules.map((rule, ruleIndex) => {
    const { name, weight, priority, because, confidence, source } = rule;
    const condition = getCanonicalForm(ruleBase, rule.condition);
    const consequents = rule.consequents.map((consequent) => printConsequent(ruleBase, consequent)).sort();
    const canonicalForm = JSON.stringify([condition, consequents, weight, priority, because, confidence]);
    const keys = [name && foldName(name), canonicalForm, name === undefined ? condition : undefined];
    const formatText = (): string => printRule(ruleBase, rule);
    return {
      kind: 'rule',
      name: getRuleName(ruleBase, ruleIndex),
      keys,
      canonicalForm,
      declaredName: name,
      formatText,
      source,
      rule: ruleIndex,
    };
  });
}

function listVariableStatements({
  name,
  role,
  scale,
  min,
  max,
  unit,
  required,
  terms,
  source,
}: Variable): DiffStatement[] {
  const labels = terms.map((term) => printName(term.name));
  const formatDeclaration = (names: string[]): string =>
    `${role} ${printName(name)} ` +
    {
      numeric: `from ${min} to ${max}`,
      ordered: `ordered ${names.join(', ')}`,
      nominal: `one of ${names.join(', ')}`,
    }[scale] +
    `${unit ? ` unit "${unit}"` : ''}${required ? ' required' : ''}`;
  const declaration = createStatement(
    role,
    name,
    formatDeclaration(labels),
    source,
    formatDeclaration(scale === 'nominal' ? labels.toSorted() : labels),
  );
  if (scale !== 'numeric') return [declaration];
  return [
    declaration,
    ...terms.map((term) =>
      createStatement('term', `${name}: ${term.name}`, printShape(term.shape), term.source ?? source),
    ),
  ];
}

function listSettingStatements(ruleBase: RuleBase): DiffStatement[] {
  const { variables, settings } = ruleBase;
  return SETTING_NAMES.flatMap((name) => {
    if (name === 'weight') {
      return Object.entries(settings.weight).map(([input, weight]) =>
        createStatement('setting', `weight ${variables[Number(input)].name}`, String(weight)),
      );
    }
    // The defaults of `closest` and `match` follow from other settings, so only stated values are compared.
    const formatValue = (value: string | number | undefined): string =>
      value === undefined ? 'default' : printSettingValue(name, value);
    const overridingOutputs = Object.keys(settings.byOutput)
      .map(Number)
      .filter((output) => getOutputSettings(ruleBase, output)[name] !== settings[name]);
    return [
      createStatement('setting', name, formatValue(settings[name])),
      ...overridingOutputs.map((output) =>
        createStatement(
          'setting',
          `${name} ${variables[output].name}`,
          formatValue(getOutputSettings(ruleBase, output)[name]),
        ),
      ),
    ];
  });
}

export function listStatements(ruleBase: RuleBase): DiffStatement[] {
  const getVariableName = (variable: number): string => ruleBase.variables[variable].name;
  return [
    ...(ruleBase.title === undefined ? [] : [createStatement('title', '', ruleBase.title)]),
    ...ruleBase.variables.flatMap(listVariableStatements),
    ...listSettingStatements(ruleBase),
    ...listRuleStatements(ruleBase),
    ...ruleBase.otherwise.map((fallback) =>
      createStatement(
        'otherwise',
        getVariableName(fallback.output),
        printConsequent(ruleBase, fallback),
        fallback.source,
      ),
    ),
    ...ruleBase.cases.map((testCase) => {
      const text = printCase(ruleBase, testCase);
      const inputValues = testCase.given.flatMap((value, input) =>
        value === null
          ? []
          : [JSON.stringify([getVariableName(input), printObserved(ruleBase.variables[input], value)])],
      );
      const canonicalForm = inputValues.sort().join() + printCase(ruleBase, { ...testCase, given: [] });
      return {
        ...createStatement('case', testCase.name ?? '', text, testCase.source, canonicalForm),
        keys: [testCase.name ?? canonicalForm],
      };
    }),
    ...ruleBase.directions.map(({ output, trend, input, awayFrom, source }) =>
      createStatement(
        'expectation',
        `${getVariableName(output)} with ${getVariableName(input)}`,
        `${getVariableName(output)} ${trend} with ${getVariableName(input)}${awayFrom === undefined ? '' : ` away from ${ruleBase.variables[input].terms[awayFrom].name}`}`,
        source,
      ),
    ),
    ...ruleBase.networks.map(({ output, inputs, bias, nodes, source }) => {
      const canonicalForm = JSON.stringify([inputs.map(getVariableName), bias, nodes]);
      return createStatement(
        'network',
        getVariableName(output),
        `${formatCount(nodes.length, 'node')}, bias ${bias}`,
        source,
        canonicalForm,
      );
    }),
  ];
}
