// Writes FCL in two dialects, because fuzzylite and jFuzzyLogic each reject the other's.
import type { Shape } from '../../fuzzy/shapes';
import { InputError } from '../../problem';
import type { Formula } from '../../rule-base';
import {
  FUZZYLITE_FCL_OPERATORS,
  JFUZZYLOGIC_OPERATORS,
  JFUZZYLOGIC_PAIRS,
} from '../dialects/operator-names';
import { JFUZZYLOGIC_SHAPES } from '../dialects/shape-names';
import {
  usesOperator,
  type PortableRuleBase,
  type PortableOutput,
  type PortableRule,
  type PortableVariable,
} from './portable';
import {
  groupRulesIntoBlocks,
  formatFuzzyliteTerm,
  getOperatorName,
  formatHeaderComments,
  formatPortableRule,
  toTargetShape,
} from './formatting';

/** Formats the statements that differ between the dialects. */
interface FclDialectWriter {
  formatInputSuffix(variable: PortableVariable): string;
  formatInput(variable: PortableVariable): string[];
  formatOutput(output: PortableOutput): string[];
  formatRuleBlockSettings(output: number, rules: PortableRule[]): string[];
}

const formatRange = ({ min, max }: PortableVariable): string => `RANGE := (${min} .. ${max})`;

function formatTerms(
  variable: PortableVariable,
  formatDefinition: (definition: Shape | Formula) => string,
): string[] {
  return variable.terms.map(({ name, definition }) => `TERM ${name} := ${formatDefinition(definition)}`);
}

function createFuzzyliteWriter(portable: PortableRuleBase): FclDialectWriter {
  const { conjunctions, disjunctions, defuzzifiers } = FUZZYLITE_FCL_OPERATORS;
  const formatDeclarations = (variable: PortableVariable): string[] => [
    formatRange(variable),
    ...formatTerms(variable, (definition) => formatFuzzyliteTerm(portable, variable, definition)),
  ];
  return {
    formatInputSuffix: () => '',
    formatInput: formatDeclarations,
    formatOutput: ({ variable, operators, isSugeno, defaultValue }) => [
      ...formatDeclarations(variable),
      `METHOD : ${getOperatorName(portable, defuzzifiers, operators.defuzzifier)}`,
      `ACCU : ${getOperatorName(portable, disjunctions, isSugeno ? 'max' : operators.aggregation)}`,
      `DEFAULT := ${defaultValue ?? 'nan'}`,
      'LOCK : RANGE',
    ],
    formatRuleBlockSettings(output) {
      const { and, or, implication } = portable.outputs[output].operators;
      return [
        `AND : ${getOperatorName(portable, conjunctions, and)}`,
        `OR : ${getOperatorName(portable, disjunctions, or)}`,
        `ACT : ${getOperatorName(portable, conjunctions, implication)}`,
      ];
    },
  };
}

function createJFuzzyLogicWriter(portable: PortableRuleBase): FclDialectWriter {
  const { conjunctions, defuzzifiers } = JFUZZYLOGIC_OPERATORS;
  const formatShape = (variable: PortableVariable, definition: Shape): string => {
    if (definition.kind === 'number') return String(definition.parameters[0]);
    const { name, parameters } = toTargetShape(JFUZZYLOGIC_SHAPES, definition, variable);
    return name
      ? `${name} ${parameters.join(' ')}`
      : parameters.map((number, index) => (index % 2 ? `${number})` : `(${number},`)).join(' ');
  };
  const hasFormulas = ({ terms }: PortableVariable): boolean =>
    terms.some(({ definition }) => 'parts' in definition && definition.parts.length > 0);
  const formatDeclarations = (variable: PortableVariable): string[] => {
    const prefix = hasFormulas(variable) ? 'FUNCTION ' : '';
    return formatTerms(variable, (definition) => {
      if ('kind' in definition) return formatShape(variable, definition);
      const addends = definition.parts.map(
        (addend) => ` + (${addend.factor} * ${portable.inputs[addend.variable].name})`,
      );
      return `${prefix}${definition.constant}${addends.join('')}`;
    });
  };
  return {
    formatInputSuffix: (variable) => `; ${formatRange(variable)}`,
    formatInput: formatDeclarations,
    formatOutput({ variable, operators: { defuzzifier }, isSugeno, defaultValue }) {
      const isWeightedMean = isSugeno && defuzzifier !== 'sum';
      const method = isWeightedMean
        ? hasFormulas(variable)
          ? 'COGF'
          : 'COGS'
        : getOperatorName(portable, defuzzifiers, defuzzifier);
      return [
        ...formatDeclarations(variable),
        `METHOD : ${method}`,
        `DEFAULT := ${defaultValue ?? 'NC'}`,
        formatRange(variable),
      ];
    },
    formatRuleBlockSettings(output, rules) {
      const { operators, isSugeno } = portable.outputs[output];
      const usesConnective = (kind: 'and' | 'or'): boolean =>
        portable.outputs.some((_, outputIndex) => usesOperator({ rules }, outputIndex, kind));
      const [usesAnd, usesOr] = [usesConnective('and'), usesConnective('or')];
      const pair = JFUZZYLOGIC_PAIRS.find(
        ({ and, or }) => (!usesAnd || and === operators.and) && (!usesOr || or === operators.or),
      );
      if (!pair) {
        const hint = 'Use min with max, or product with probabilistic.';
        throw new InputError(
          `jFuzzyLogic can't have ${operators.and} for "and" with ${operators.or} for "or". ${hint}`,
        );
      }
      const accumulations = { MAX: 'max', BSUM: 'bounded', PROBOR: 'probabilistic', SUM: 'sum' } as const;
      return [
        `AND : ${getOperatorName(portable, conjunctions, pair.and)}`,
        `ACT : ${getOperatorName<string>(portable, { MIN: 'min', PROD: 'product' }, isSugeno ? 'min' : operators.implication)}`,
        `ACCU : ${getOperatorName<string>(portable, accumulations, operators.defuzzifier === 'average' ? 'sum' : operators.aggregation)}`,
      ];
    },
  };
}

export function writeFcl(portable: PortableRuleBase): string {
  const dialect =
    portable.target === 'fcl-jfuzzylogic'
      ? createJFuzzyLogicWriter(portable)
      : createFuzzyliteWriter(portable);
  const formatBlock = (keyword: string, name: string, statements: string[]): string => {
    const closingKeyword = `END_${keyword.replace(/^VAR_.*/, 'VAR')}`;
    return [
      `${keyword} ${name}`.trim(),
      ...statements.map((statement) => `  ${statement};`),
      closingKeyword,
    ].join('\n');
  };
  let ruleNumber = 0;
  const blocks = [
    formatBlock(
      'VAR_INPUT',
      '',
      portable.inputs.map((variable) => `${variable.name} : REAL${dialect.formatInputSuffix(variable)}`),
    ),
    formatBlock(
      'VAR_OUTPUT',
      '',
      portable.outputs.map(({ variable }) => `${variable.name} : REAL`),
    ),
    ...portable.inputs.map((variable) =>
      formatBlock('FUZZIFY', variable.name, dialect.formatInput(variable)),
    ),
    ...portable.outputs.map((output) =>
      formatBlock('DEFUZZIFY', output.variable.name, dialect.formatOutput(output)),
    ),
    ...groupRulesIntoBlocks(portable).map(({ output, rules }, blockIndex) =>
      formatBlock('RULEBLOCK', `block${blockIndex + 1}`, [
        ...dialect.formatRuleBlockSettings(output, rules),
        ...rules.map((rule) => `RULE ${++ruleNumber} : ${formatPortableRule(portable, rule)}`),
      ]),
    ),
  ];
  return [
    formatHeaderComments(portable, '//').join('\n'),
    `FUNCTION_BLOCK ${portable.name}`,
    ...blocks,
    'END_FUNCTION_BLOCK\n',
  ].join('\n\n');
}
