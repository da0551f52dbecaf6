import { describe, expect, it } from 'vitest';
import { printRuleBase } from '../../language/print';
import { readRuleBase } from '../../language/read';
import { createSeededRandom } from '../../random';
import { getScoreError, evaluate } from '../evaluation';
import { toLabelledExamples, compileRoundTripped, predictDataset } from '../prediction';
import { computeDecisionGraph } from './decision-graph';
import { evaluateNetworkCounts } from './error-by-network-count';
import { TSK_METHODS } from './methods';
import { predictWithModel } from './model';
import { averageColumns } from './augmentation';
import { predictWithNetwork } from './network';
import { computeMeanSquaredError, createSamples } from './samples';
import { computeColumnScale, standardiseValues } from './scaling';
import { createNumericColumn, generatePlantDataset, createRandomVector } from './testing/data';
import { learnTskRuleBase } from './train';
import { createNetworkTrainer, createRulesOnlyTrainer } from './trainers';

const getMethod = (name) => TSK_METHODS.find((method) => method.name === name)!;
const learnWithMethod = (name, dataset, parameters = {}, seed = 1) =>
  getMethod(name).learn(dataset, { seed, parameters });
const computeMse = (ruleBase, dataset) =>
  computeMeanSquaredError(
    predictDataset(compileRoundTripped(ruleBase), dataset).values,
    dataset.target.values,
  );

const [TRAINING, TEST] = [generatePlantDataset(150), generatePlantDataset(200, 2)];
const FAST_PARAMETERS = { rules: 6, fuzzifier: 1.5, networks: 2, hidden: 5, cost: 8 };

describe('each method', () => {
  // The target's variance is about 260, a linear fit leaves a residual variance of 36, and the noise variance
  // is 0.33.
  it.each([
    ['drw', 2],
    ['tsk', 2],
    ['tsk-zero', 18],
    ['drw-published', 80],
    ['l1-tsk', 6],
    ['l2-tsk', 6],
    ['fs-fcsvm', 25],
    ['tsfs-svr', 6],
    ['network', 0.7],
  ])('%s produces a file with no errors or warnings, and a test MSE below %d', (name, maxError) => {
    const progressValues = [];
    const ruleBase = getMethod(name).learn(TRAINING, {
      seed: 1,
      parameters: FAST_PARAMETERS,
      progress: (fraction) => progressValues.push(fraction),
    });
    expect(
      readRuleBase(printRuleBase(ruleBase)).problems.filter(({ severity }) => severity !== 'info'),
    ).toEqual([]);
    expect(computeMse(ruleBase, TEST)).toBeLessThan(maxError);
    expect(progressValues).toEqual(progressValues.toSorted((a, b) => a - b));
    expect(progressValues.at(-1)).toBe(1);
  });
});

describe('the saved file', () => {
  const standardisedSamples = createSamples(
    TRAINING.inputs.map(({ values }) => standardiseValues(values)),
    standardiseValues(TRAINING.target.values),
  );
  const { mean, deviation } = computeColumnScale(TRAINING.target.values);
  const unstandardise = (predictions) => predictions.map((value) => mean + deviation * value);

  it.each([
    ['default', createNetworkTrainer('default')],
    ['published', createNetworkTrainer('published')],
    ['first-order', createRulesOnlyTrainer(1)],
  ])('predicts the same as the trained %s model, within the rounding allowance', (_, trainer) => {
    const trained = trainer(standardisedSamples, FAST_PARAMETERS, createSeededRandom(1), () => {});
    const expected = unstandardise(predictWithModel({ ...trained, offset: 0 }, standardisedSamples));
    const ruleBase = learnTskRuleBase(() => trained, TRAINING, { seed: 1, parameters: {} });
    const saved = predictDataset(compileRoundTripped(ruleBase), TRAINING).values;
    expect(computeMeanSquaredError(saved, expected)).toBeLessThan(
      0.0021 * computeMeanSquaredError(expected, TRAINING.target.values),
    );
  });

  it('predicts the ensemble mean for the network method', () => {
    const trained = createNetworkTrainer('networks only')(
      standardisedSamples,
      FAST_PARAMETERS,
      createSeededRandom(1),
      () => {},
    );
    const expected = unstandardise(
      averageColumns(trained.networks.map((network) => predictWithNetwork(network, standardisedSamples))),
    );
    const ruleBase = learnTskRuleBase(() => trained, TRAINING, { seed: 1, parameters: {} });
    expect(
      computeMeanSquaredError(predictDataset(compileRoundTripped(ruleBase), TRAINING).values, expected),
    ).toBeLessThan(1e-3);
  });

  it('is the same for the same seed, and differs for another', () => {
    const [first, repeated, other] = [1, 1, 2].map((seed) =>
      printRuleBase(learnWithMethod('drw', generatePlantDataset(60), FAST_PARAMETERS, seed)),
    );
    expect(repeated).toBe(first);
    expect(other).not.toBe(first);
  });
});

describe('the drw method with default parameters', () => {
  const ruleBase = learnWithMethod('drw', TRAINING);
  const model = compileRoundTripped(ruleBase);

  it('has at most 15 rules, each with a confidence per network, and an error near the noise level', () => {
    expect(ruleBase.rules.length).toBeLessThanOrEqual(15);
    expect(ruleBase.rules.map(({ confidence }) => confidence?.length)).toEqual(
      ruleBase.rules.map(() => ruleBase.networks.length),
    );
    expect(computeMse(ruleBase, TEST)).toBeLessThan(1);
  });

  it('has rounded terms in the original units, named after their centres', () => {
    for (const { name, shape } of ruleBase.variables[0].terms) {
      const [centre, width] = shape.parameters;
      expect(centre).toBeGreaterThan(250);
      expect(centre).toBeLessThan(350);
      expect(`${centre} ${width}`.length).toBeLessThan(13);
      expect(Math.abs(Number(/[\d.]+/.exec(name)![0]) - centre)).toBeLessThanOrEqual(width / 4);
    }
  });

  it('flags few test rows, and sorts rows by ascending outlier score', () => {
    const { rows, threshold } = computeDecisionGraph(model, TEST);
    expect(rows).toHaveLength(200);
    expect(rows[0].score).toBe(Math.min(...rows.map(({ score }) => score)));
    expect(rows.filter(({ score }) => score < threshold).length).toBeLessThanOrEqual(10);
  });

  it('flags an unseen combination of in-range values', () => {
    expect(model.conclude([300, 0.005, 18_000])[0]).toMatchObject({
      status: 'matched',
      novelty: { flagged: false },
    });
    expect(model.conclude([270, 0.005, 25_000])[0]).toMatchObject({
      status: 'extrapolated',
      novelty: { flagged: true },
    });
  });

  it('gives a finite, flagged value far from every rule', () => {
    const [{ value, novelty }] = model.conclude([1e12, -1e12, 1e300]);
    expect([value, novelty!.score, novelty!.isolation].every(Number.isFinite)).toBe(true);
    expect(novelty!.flagged).toBe(true);
  });
});

describe('an outlier in the training rows', () => {
  it.each(['drw', 'tsk'])('gets no dedicated rule from %s, and is flagged', (name) => {
    const [heat, pressure, flow] = TRAINING.inputs;
    const dataset = {
      ...TRAINING,
      inputs: [heat, pressure, createNumericColumn('Flow', flow.values.with(40, 90_000))],
    };
    const graph = computeDecisionGraph(
      compileRoundTripped(learnWithMethod(name, dataset, FAST_PARAMETERS)),
      dataset,
    );
    expect(graph.rows[0].row).toBe(40);
    expect(graph.rows[0].score).toBeLessThan(graph.threshold);
  });
});

describe('explicit hyperparameters', () => {
  it('fix the number of rules, networks and nodes, and the order', () => {
    const { rules, networks } = learnWithMethod('drw', generatePlantDataset(60), {
      rules: 3,
      networks: 4,
      hidden: 2,
      order: 1,
    });
    expect([rules.length, networks.length, networks[0].nodes.length]).toEqual([3, 4, 2]);
    expect(rules[0].consequents[0].formula.parts.length).toBeGreaterThan(0);
  });

  it('make drw a zero-order model when there is no network', () => {
    expect(learnWithMethod('drw', generatePlantDataset(60), { rules: 3, networks: 0 })).toEqual(
      learnWithMethod('tsk-zero', generatePlantDataset(60), { rules: 3 }),
    );
  });

  it('give the published form widths of h times the variance, and an additive baseline', () => {
    // One cluster: its centre is the mean, 5, and its standardised variance 1, so the width is h deviations of √5.
    const dataset = {
      inputs: [createNumericColumn('X', [2, 4, 6, 8])],
      target: createNumericColumn('Y', [1, 5, 5, 1]),
    };
    const ruleBase = learnWithMethod('drw-published', dataset, { rules: 1, networks: 0, width: 0.64 });
    expect(ruleBase.variables[0].terms[0].shape.parameters).toEqual([
      5,
      expect.closeTo(0.64 * Math.sqrt(5), 1),
    ]);
    const [outer, inner] = [3, 1].map((distance) => Math.exp(-(distance ** 2) / (2 * 5 * 0.64 ** 2)));
    const factor = (2 * inner - 2 * outer) / (inner ** 2 + outer ** 2);
    // The fit is poor, so its numbers are rounded to two digits.
    expect(
      Math.abs(compileRoundTripped(ruleBase).conclude([4])[0].value - (3 + factor * inner)),
    ).toBeLessThan(0.1);
  });
});

describe('degenerate data', () => {
  const repeatColumn = (column) =>
    createNumericColumn(
      column.name,
      Array(10)
        .fill([...column.values])
        .flat(),
    );
  const manyColumns = Array.from({ length: 200 }, (_, index) =>
    createNumericColumn(`X${index}`, createRandomVector(30, index)),
  );
  const DEGENERATE_DATASETS = {
    'a constant column': {
      ...generatePlantDataset(20),
      inputs: [createNumericColumn('Site', Array(20).fill(7)), ...generatePlantDataset(20).inputs],
    },
    'duplicate rows': {
      inputs: generatePlantDataset(3).inputs.map(repeatColumn),
      target: repeatColumn(generatePlantDataset(3).target),
    },
    'fewer rows than rules': generatePlantDataset(2),
    '200 inputs': { inputs: manyColumns, target: createNumericColumn('Y', createRandomVector(30, 999)) },
  };

  it.each(Object.keys(DEGENERATE_DATASETS).flatMap((kind) => TSK_METHODS.map(({ name }) => [kind, name])))(
    '%s gives finite results from %s',
    (kind, name) => {
      const dataset = DEGENERATE_DATASETS[kind];
      const sizeParameters =
        kind === '200 inputs' ? { rules: 1, overlap: 0.01, epsilon: 0.1, width: 1 } : { rules: 15 };
      const ruleBase = learnWithMethod(name, dataset, { ...FAST_PARAMETERS, hidden: 1, ...sizeParameters });
      expect(predictDataset(compileRoundTripped(ruleBase), dataset).values.every(Number.isFinite)).toBe(true);
    },
  );

  it.each([
    [
      { ...generatePlantDataset(5), target: createNumericColumn('Yield', [3, 3, 3, 3, 3]) },
      {},
      'Yield is the same in every training row',
    ],
    [
      { ...generatePlantDataset(2), inputs: [createNumericColumn('Site', [7, 7])] },
      {},
      'No input tells the training rows apart',
    ],
    [
      { ...generatePlantDataset(2), inputs: [createNumericColumn('Mass', [1e200, 3e200])] },
      {},
      'Mass are too large or too small',
    ],
    [{ ...generatePlantDataset(30), inputs: [...manyColumns, ...manyColumns] }, {}, 'at most 300'],
    [DEGENERATE_DATASETS['200 inputs'], { rules: 50 }, 'Ask for at most 15 rules'],
  ])('is rejected with a readable error (%#)', (dataset, parameters, message) => {
    expect(() => learnWithMethod('tsk', dataset, parameters)).toThrow(message);
  });
});

describe('label inputs and missing values', () => {
  const EFFECTS = [30, -20, 0, 10];
  function addSoilColumn({ inputs, target }) {
    const soil = target.values.map((_, row) => row % 4);
    const heat = inputs[0].values.map((value, row) => (row % 15 === 0 ? NaN : value));
    return {
      inputs: [
        createNumericColumn('Heat', heat),
        ...inputs.slice(1),
        { name: 'Soil', scale: 'nominal', labels: ['Clay', 'Loam', 'Sand', 'Peat'], values: soil },
      ],
      target: createNumericColumn(
        'Yield',
        target.values.map((value, row) => value + EFFECTS[soil[row]]),
      ),
    };
  }
  const model = compileRoundTripped(
    learnWithMethod('drw', addSoilColumn(generatePlantDataset(300)), { rules: 10, networks: 2, hidden: 8 }),
  );
  const inferYield = (observation) =>
    model.concludeOutput(toLabelledExamples(model.base, TEST).output, observation);

  it("learns each label's additive effect", () => {
    const values = EFFECTS.map((_, soil) => inferYield([300, 0.005, 18_000, soil]).value);
    values.forEach((value, soil) => expect(Math.abs(value - 50 - EFFECTS[soil])).toBeLessThan(4));
  });

  it('predicts with a missing value, and reports the status incomplete', () => {
    const { value, status } = inferYield([null, 0.005, 18_000, 2]);
    expect(Math.abs(value - 50)).toBeLessThan(4);
    expect(status).toBe('incomplete');
    expect(inferYield([300, 0.005, 18_000, 2]).status).toBe('matched');
    expect(inferYield([300, 0.005, 18_000, null]).status).toBe('incomplete');
  });
});

describe('evaluateNetworkCounts', () => {
  it('ends with the cross-validated errors of each network count, with and without rules', () => {
    const [dataset, parameters] = [generatePlantDataset(30), { rules: 2, fuzzifier: 2, width: 1, hidden: 2 }];
    const updates = [...evaluateNetworkCounts(dataset, 'published', 3, { seed: 4, parameters })];
    const crossValidateMethod = (name, networks) =>
      getScoreError(
        evaluate(dataset, getMethod(name), { seed: 4, parameters: { ...parameters, networks } }).score,
      );
    expect(updates.map(({ testedRowCount }) => testedRowCount)).toEqual([6, 12, 18, 24, 30]);
    const { points } = updates[4];
    expect(points.map(({ networks }) => networks)).toEqual([0, 1, 2, 3, 5]);
    expect(points[0]).toEqual({
      networks: 0,
      withRules: expect.closeTo(crossValidateMethod('drw-published', 0), 12),
    });
    expect(points[3].withRules).toBeCloseTo(crossValidateMethod('drw-published', 3), 12);
    expect(points[3].alone).toBeCloseTo(crossValidateMethod('network', 3), 12);
  });
});
