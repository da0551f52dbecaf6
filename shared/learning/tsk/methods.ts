import type { LearningMethod, MethodParameter } from '../learner';
import type { Hyperparameters } from './search';
import { learnTskRuleBase, type Trainer } from './train';
import { createSvrTrainer, createNetworkTrainer, createRulesOnlyTrainer } from './trainers';

function defineParameter(
  name: keyof Hyperparameters,
  description: string,
  min: number,
  max: number,
  whole = false,
): MethodParameter {
  return { name, description, min, max, whole };
}

const RULES = defineParameter('rules', 'How many rules (K)', 1, 100, true);
const NETWORKS = defineParameter(
  'networks',
  'How many networks give the rules their confidence (t)',
  0,
  100,
  true,
);
const HIDDEN = defineParameter('hidden', 'Hidden nodes in each network', 1, 50, true);
const FUZZIFIER = defineParameter('fuzzifier', 'How much the first clusters overlap (m)', 1.05, 5);
const WIDTH = defineParameter('width', 'How wide the terms start, against their cluster (h)', 0.01, 100);
const ORDER = defineParameter('order', '0 for rules that conclude a number, 1 for a formula', 0, 1, true);
const COST = defineParameter('cost', 'How much errors count against simple conclusions (C)', 1e-3, 1e7);
const EPSILON = defineParameter('epsilon', 'Errors up to this many standard deviations are free (ε)', 0, 1);
const OVERLAP = defineParameter(
  'overlap',
  'A row that matches no rule this well starts a new one',
  0.01,
  0.99,
);
const CLUSTERING_PARAMETERS = [RULES, FUZZIFIER, WIDTH];

const computePowers = (base: number, exponents: number[]): number[] =>
  exponents.map((exponent) => base ** exponent);
const NARROW_COSTS = computePowers(2, [-3, -1, 1, 3, 5, 7]);
const WIDE_COSTS = computePowers(10, [-3, -2, -1, 0, 1, 2, 3, 5, 7]);

export function createTskMethod(
  name: string,
  title: string,
  description: string,
  parameters: MethodParameter[],
  trainer: Trainer,
): LearningMethod {
  return {
    name,
    title,
    description,
    predicts: 'numbers',
    parameters,
    learn: (dataset, options) => learnTskRuleBase(trainer, dataset, options),
  };
}

export const TSK_METHODS: LearningMethod[] = [
  createTskMethod(
    'drw',
    'Dynamic rule weights (DRW)',
    'The most accurate. Small networks tell each rule how far to trust itself for this observation.',
    [...CLUSTERING_PARAMETERS, NETWORKS, HIDDEN, ORDER],
    createNetworkTrainer('default'),
  ),
  createTskMethod(
    'tsk',
    'Formulas (first-order TSK)',
    'Each rule concludes a straight-line formula. There is no network, so the rules are the whole model.',
    [...CLUSTERING_PARAMETERS, ORDER],
    createRulesOnlyTrainer(1),
  ),
  createTskMethod(
    'tsk-zero',
    'Numbers (zero-order TSK)',
    'Each rule concludes one number. There is no network.',
    CLUSTERING_PARAMETERS,
    createRulesOnlyTrainer(0),
  ),
  createTskMethod(
    'drw-published',
    'DRW as published',
    'Dynamic weights as in the paper: the rules are summed, not averaged, and never refined.',
    [...CLUSTERING_PARAMETERS, NETWORKS, HIDDEN],
    createNetworkTrainer('published'),
  ),
  createTskMethod(
    'l1-tsk',
    'L1-TSK',
    'For comparison: formulas fitted so that small errors are free and others count by their size.',
    [...CLUSTERING_PARAMETERS, COST, EPSILON],
    createSvrTrainer({ clustering: 'c-means', squared: false, costs: NARROW_COSTS }, 1),
  ),
  createTskMethod(
    'l2-tsk',
    'L2-TSK',
    'For comparison: formulas fitted so that small errors are free and others count by their square.',
    [...CLUSTERING_PARAMETERS, COST, EPSILON],
    createSvrTrainer({ clustering: 'c-means', squared: true, costs: NARROW_COSTS }, 1),
  ),
  createTskMethod(
    'fs-fcsvm',
    'FS-FCSVM',
    'For comparison: rules found in one pass, with numbers from support vector regression.',
    [OVERLAP, COST, EPSILON],
    createSvrTrainer({ clustering: 'one pass', squared: false, costs: NARROW_COSTS }, 0),
  ),
  createTskMethod(
    'tsfs-svr',
    'TSFS-SVR',
    'For comparison: rules found in one pass, with formulas from support vector regression.',
    [OVERLAP, COST, EPSILON],
    createSvrTrainer({ clustering: 'one pass', squared: false, costs: WIDE_COSTS }, 1),
  ),
  createTskMethod(
    'network',
    'The networks alone',
    'For comparison: the mean of the networks, with no readable rules.',
    [{ ...NETWORKS, min: 1 }, HIDDEN],
    createNetworkTrainer('networks only'),
  ),
];
