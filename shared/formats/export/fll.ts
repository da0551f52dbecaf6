import { FLL_OPERATORS } from '../dialects/operator-names';
import type { PortableRuleBase, PortableVariable } from './portable';
import {
  groupRulesIntoBlocks,
  formatFuzzyliteTerm,
  getOperatorName,
  formatHeaderComments,
  formatPortableRule,
} from './formatting';

/**
 * The number of points at which fuzzylite samples a fuzzy set. Its default of 100 can cause an error of 1% of
 * the range.
 */
const DEFUZZIFIER_RESOLUTION = 5000;

export function writeFll(portable: PortableRuleBase): string {
  const { conjunctions, disjunctions, defuzzifiers } = FLL_OPERATORS;
  const formatBlock = (heading: string, lines: string[]): string[] => [
    heading,
    ...['enabled: true', ...lines].map((line) => `  ${line}`),
  ];
  const formatVariable = (kind: string, variable: PortableVariable, settings: string[] = []): string[] =>
    formatBlock(`${kind}: ${variable.name}`, [
      `range: ${variable.min} ${variable.max}`,
      'lock-range: true',
      ...settings,
      ...variable.terms.map(
        ({ name, definition }) => `term: ${name} ${formatFuzzyliteTerm(portable, variable, definition)}`,
      ),
    ]);

  const outputs = portable.outputs.flatMap(({ variable, operators, isSugeno, defaultValue }) =>
    formatVariable('OutputVariable', variable, [
      `aggregation: ${isSugeno ? 'none' : getOperatorName(portable, disjunctions, operators.aggregation)}`,
      `defuzzifier: ${getOperatorName(portable, defuzzifiers, operators.defuzzifier)} ${isSugeno ? 'TakagiSugeno' : DEFUZZIFIER_RESOLUTION}`,
      `default: ${defaultValue ?? 'nan'}`,
      'lock-previous: false',
    ]),
  );
  const blocks = groupRulesIntoBlocks(portable).flatMap(({ output, rules }, blockIndex) => {
    const { operators, isSugeno } = portable.outputs[output];
    return formatBlock(`RuleBlock: block${blockIndex + 1}`, [
      `conjunction: ${getOperatorName(portable, conjunctions, operators.and)}`,
      `disjunction: ${getOperatorName(portable, disjunctions, operators.or)}`,
      `implication: ${isSugeno ? 'none' : getOperatorName(portable, conjunctions, operators.implication)}`,
      `activation: ${portable.threshold > 0 ? `Threshold > ${portable.threshold}` : 'General'}`,
      ...rules.map((rule) => `rule: ${formatPortableRule(portable, rule)}`),
    ]);
  });
  const inputs = portable.inputs.flatMap((variable) => formatVariable('InputVariable', variable));
  return [
    ...formatHeaderComments(portable, '#'),
    `Engine: ${portable.name}`,
    ...inputs,
    ...outputs,
    ...blocks,
    '',
  ].join('\n');
}
