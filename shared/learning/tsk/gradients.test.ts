import { describe, expect, it } from 'vitest';
import { createSeededRandom } from '../../random';
import { computeNetworkJacobian, createNetworkLoss, predictWithNetwork } from './network';
import { augmentSamples } from './augmentation';
import { createRegularisedLoss } from './refine';
import { packParameters } from './rule-loss';
import { computeNumericalGradient, createRandomVector, generateSamples } from './testing/data';

const SAMPLES = generateSamples(25, 3, ([a, b]) => a * b);
const WEIGHTS = createRandomVector(4 * 5 + 1, 7);

function expectAgreement(analytic, numerical) {
  expect(Math.max(...numerical.map(Math.abs))).toBeGreaterThan(0.1);
  analytic.forEach((gradient, index) =>
    expect(Math.abs(gradient - numerical[index])).toBeLessThan(1e-5 * (1 + Math.abs(gradient))),
  );
}

function expectGradient(objective, point) {
  const gradient = new Float64Array(point.length);
  objective(point, gradient);
  expectAgreement(
    gradient,
    computeNumericalGradient((perturbed) => objective(perturbed, new Float64Array(point.length)), point),
  );
}

describe('gradients agree with finite differences', () => {
  it("for a network's loss", () => {
    expectGradient(createNetworkLoss(SAMPLES, createRandomVector(WEIGHTS.length, 8).map(Math.abs)), WEIGHTS);
  });

  it("for a network's predictions", () => {
    const analytic = computeNetworkJacobian(WEIGHTS, SAMPLES).map((column) => column[11]);
    expectAgreement(
      analytic,
      computeNumericalGradient((weights) => predictWithNetwork(weights, SAMPLES)[11], WEIGHTS),
    );
  });

  it.each([
    { networkCount: 0, slopeCount: 0 },
    { networkCount: 0, slopeCount: 3 },
    { networkCount: 2, slopeCount: 0 },
    { networkCount: 2, slopeCount: 3 },
  ])(
    'for centres, widths and conclusions, with $networkCount networks and $slopeCount slopes',
    ({ networkCount, slopeCount }) => {
      const augmented = augmentSamples(
        SAMPLES,
        [WEIGHTS, createRandomVector(WEIGHTS.length, 9)].slice(0, networkCount),
        createSeededRandom(3),
        50,
      );
      const termCount = 3 * augmented.columnCount;
      const rules = {
        ruleCount: 3,
        centres: createRandomVector(termCount, 4),
        widths: createRandomVector(termCount, 5, 0.3).map((excess) => 0.9 + excess),
        normalised: true,
        slopeCount,
        conclusions: createRandomVector(3 * (slopeCount + 1), 6),
      };
      // Narrow enough that some centres lie outside.
      const bounds = Array(augmented.columnCount).fill({ min: -0.5, max: 0.5 });
      expectGradient(
        createRegularisedLoss(rules, augmented, { noise: 0.2, ridge: 0.3, bounds }),
        packParameters(rules),
      );
    },
  );
});
