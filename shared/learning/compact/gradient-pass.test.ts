import { expect, test } from 'vitest';
import { generateDataset } from '../testing/data';
import { createBinnedColumn } from './binned-column';
import { GradientPass } from './gradient-pass';
import { LabelObjective } from './label-objective';
import { NumberObjective } from './number-objective';
import { CandidateRuleSet } from './candidate-rule-set';

test.each(['labels', 'numbers'])('gradients agree with finite differences, for %s', (kind) => {
  const { inputs, target } = generateDataset(200, (random) => {
    const [A, B] = [random(), random()];
    return { A, B: random() < 0.1 ? NaN : B, Y: kind === 'numbers' ? A * B : A + B > 1 ? 'p' : 'q' };
  });
  const columns = inputs.map(createBinnedColumn);
  const ruleSet = new CandidateRuleSet(
    columns,
    kind === 'numbers' ? new NumberObjective(target, { min: 0, max: 1 }) : new LabelObjective(target),
  );
  const edges = [
    { start: 0.2, end: 0.7 },
    { start: 0.3, end: 0.9 },
  ];
  ruleSet.setRules([
    ruleSet.createCandidate([{ kind: 'below', input: 0, edge: edges[0] }], { conclusion: 1, weight: 0.6 }),
    ruleSet.createCandidate(
      [
        { kind: 'above', input: 0, edge: edges[0] },
        { kind: 'above', input: 1, edge: edges[1] },
      ],
      { conclusion: 0, weight: 0.9 },
    ),
    ruleSet.createCandidate([{ kind: 'below', input: 1, edge: edges[1] }], { conclusion: 1, weight: 0.4 }),
  ]);
  const pass = new GradientPass(ruleSet.candidates, columns, edges, columns, ruleSet.objective);
  pass.accumulateGradients(0, 200);

  function estimateGradient(perturb: (delta: number) => void) {
    const [upperLoss, lowerLoss] = [1e-6, -2e-6].map(
      (delta) => (perturb(delta), ruleSet.updateCoverage(), ruleSet.objective.computeLoss()),
    );
    perturb(1e-6);
    return (upperLoss - lowerLoss) / 2e-6;
  }
  edges.forEach((edge, edgeIndex) => {
    expect(pass.startOptimiser.gradients[edgeIndex]).toBeCloseTo(
      estimateGradient((delta) => (edge.start += delta)),
      3,
    );
    expect(pass.endOptimiser.gradients[edgeIndex]).toBeCloseTo(
      estimateGradient((delta) => (edge.end += delta)),
      3,
    );
  });
  for (const ruleIndex of [0, 1, 2]) {
    expect(pass.weightOptimiser.gradients[ruleIndex]).toBeCloseTo(
      estimateGradient((delta) => (ruleSet.candidates[ruleIndex].weight *= Math.exp(delta))),
      3,
    );
    if (kind === 'numbers')
      expect(pass.conclusionOptimiser.gradients[ruleIndex]).toBeCloseTo(
        estimateGradient((delta) => (ruleSet.candidates[ruleIndex].conclusion += delta)),
        3,
      );
  }
});
