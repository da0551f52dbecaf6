import {
  createEmptyRuleBase,
  joinConditions,
  type Condition,
  type Formula,
  type Network,
  type Rule,
  type RuleBase,
} from '../../rule-base';
import { computeValueRange } from '../dataset';
import { createNameAllocator } from '../name-allocator';
import type { Features } from './features';
import type { TskModel } from './model';
import { getNodeCount, type NetworkWeights } from './network';
import { evaluateRuleConclusion, type TskRuleSet } from './rule-set';
import type { Samples } from './samples';
import { createNamedTerms, generateRuleNames, type Gaussian } from './term-names';

/**
 * A condition is omitted if its term is this many times as wide as its variable's range. Every rule retains
 * at least one condition.
 */
const MAX_RELATIVE_WIDTH = 1000;

function toNetwork(weights: NetworkWeights, { inputs, target }: Features): Network {
  const nodes = Array.from({ length: getNodeCount(weights, inputs.length) }, (_, node) => {
    const nodeWeights = [...weights.subarray(node * (inputs.length + 2), (node + 1) * (inputs.length + 2))];
    return {
      gain: nodeWeights[inputs.length + 1],
      bias: nodeWeights[inputs.length],
      weights: nodeWeights.slice(0, inputs.length),
    };
  });
  return {
    output: target.variable,
    inputs: inputs.map(({ variable }) => variable),
    bias: weights[weights.length - 1],
    nodes,
  };
}

function getRuleFormula(
  { conclusions, slopeCount }: TskRuleSet,
  ruleIndex: number,
  { inputs }: Features,
): Formula {
  const [constant, ...factors] = conclusions.subarray(
    ruleIndex * (slopeCount + 1),
    (ruleIndex + 1) * (slopeCount + 1),
  );
  const parts = factors.map((factor, index) => ({ variable: inputs[index].variable, factor }));
  return { constant, parts: parts.filter(({ factor }) => factor !== 0) };
}

/**
 * Converts `model`, which must be in the original units, to a rule base. Rules are sorted by ascending
 * conclusion.
 */
export function buildTskRuleBase(model: TskModel, features: Features, outlierThreshold: number): RuleBase {
  const { rules, networks, offset } = model;
  const { inputs, target } = features;
  const columnCount = inputs.length + networks.length;
  const getGaussian = (ruleIndex: number, column: number): Gaussian => ({
    centre: rules.centres[ruleIndex * columnCount + column],
    width: rules.widths[ruleIndex * columnCount + column],
  });
  const centres: Samples = {
    rowCount: rules.ruleCount,
    columnCount,
    values: rules.centres,
    targets: new Float64Array(),
  };
  const getConclusionAtCentre = (ruleIndex: number): number =>
    offset + evaluateRuleConclusion(rules, ruleIndex, centres, ruleIndex);
  const sortedRuleIndices = [...Array(rules.ruleCount).keys()].sort(
    (a, b) => getConclusionAtCentre(a) - getConclusionAtCentre(b),
  );

  const variables = [...features.variables];
  const spans = inputs.map(({ variable }) => variables[variable].max - variables[variable].min);
  const conditionColumns = sortedRuleIndices.map((ruleIndex) => {
    const constrainedColumns = [...inputs.keys()].filter(
      (column) => getGaussian(ruleIndex, column).width < MAX_RELATIVE_WIDTH * spans[column],
    );
    return constrainedColumns.length > 0 ? constrainedColumns : [0];
  });
  const conditions = sortedRuleIndices.map((): Condition[] => []);
  inputs.forEach(({ variable }, column) => {
    const rulePositions = [...sortedRuleIndices.keys()].filter((position) =>
      conditionColumns[position].includes(column),
    );
    const { terms, termIndices } = createNamedTerms(
      rulePositions.map((position) => getGaussian(sortedRuleIndices[position], column)),
      spans[column],
    );
    variables[variable] = { ...variables[variable], terms };
    rulePositions.forEach((position, index) =>
      conditions[position].push({ kind: 'is', variable, term: termIndices[index] }),
    );
  });
  const createFormulaRule = (name: string, condition: Condition, formula: Formula): Rule => ({
    name,
    condition,
    consequents: [{ kind: 'formula', output: target.variable, formula }],
    weight: 1,
    priority: 0,
  });
  const { min, max } = computeValueRange(target.values);
  const learnedRules = generateRuleNames(sortedRuleIndices.map(getConclusionAtCentre), min, max).map(
    (name, position): Rule => {
      const rule = createFormulaRule(
        name,
        joinConditions('and', conditions[position]),
        getRuleFormula(rules, sortedRuleIndices[position], features),
      );
      const confidence = networks.map((_, network) =>
        getGaussian(sortedRuleIndices[position], inputs.length + network),
      );
      return networks.length > 0 ? { ...rule, confidence } : rule;
    },
  );
  if (!rules.normalised) {
    const { variable } = inputs[0];
    const alwaysTrue: Condition = {
      kind: 'compare',
      variable,
      comparison: '>=',
      value: variables[variable].min,
    };
    const baseline = createFormulaRule('baseline', alwaysTrue, { constant: offset, parts: [] });
    learnedRules.push({ ...baseline, because: 'The mean of the training rows. The other rules add to it.' });
  }

  const allocateName = createNameAllocator();
  const ruleBase = createEmptyRuleBase();
  const outputSettings = {
    outlier: outlierThreshold,
    ...(rules.normalised ? {} : { defuzzifier: 'sum' as const }),
  };
  return {
    ...ruleBase,
    variables,
    rules: [...learnedRules, ...features.encodingRules].map((rule) => ({
      ...rule,
      name: allocateName(rule.name ?? ''),
    })),
    networks: networks.map((network) => toNetwork(network, features)),
    settings: {
      ...ruleBase.settings,
      and: 'product',
      cutoff: 0,
      byOutput: { [target.variable]: outputSettings },
    },
  };
}
