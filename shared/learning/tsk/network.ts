// A network with one hidden layer, stored as a flat array: each node's input weights, bias and output gain,
// and finally the output bias. Operations work on whole columns, because long loops are about twice as fast.
import { addLinearCombination, createZeroColumns, forEachDotProduct } from './linear-algebra';
import type { ObjectiveFunction } from './lbfgs';
import { getSampleColumn, type Samples } from './samples';

export type NetworkWeights = Float64Array;

export function getNodeCount(weights: NetworkWeights, inputCount: number): number {
  return (weights.length - 1) / (inputCount + 2);
}

/** A forward pass over all rows. Each call of `run` overwrites the same buffers. */
class ForwardPass {
  /** The inputs, then a column of ones for the biases. */
  readonly inputs: Float64Array[];
  readonly activations: Float64Array[];
  readonly predictions: Float64Array;
  /** The number of weights per node. */
  readonly stride: number;

  constructor(samples: Samples, templateWeights: NetworkWeights) {
    const { rowCount, columnCount } = samples;
    this.inputs = [
      ...Array.from({ length: columnCount }, (_, column) => getSampleColumn(samples, column)),
      new Float64Array(rowCount).fill(1),
    ];
    this.activations = createZeroColumns(getNodeCount(templateWeights, columnCount), rowCount);
    this.predictions = new Float64Array(rowCount);
    this.stride = columnCount + 2;
  }

  run(weights: NetworkWeights): this {
    const { inputs, predictions, stride } = this;
    predictions.fill(weights[weights.length - 1]);
    this.activations.forEach((activation, node) => {
      addLinearCombination(activation.fill(0), weights.subarray(node * stride), inputs);
      applyActivation(activation, weights[(node + 1) * stride - 1], predictions);
    });
    return this;
  }
}

/** Replaces `sums` with their tanh, and adds `gain` times the result to `predictions`. */
function applyActivation(sums: Float64Array, gain: number, predictions: Float64Array): void {
  for (let row = 0; row < sums.length; row++) {
    // This is tanh, at about twice the speed of Math.tanh.
    const activation = 1 - 2 / (Math.exp(2 * sums[row]) + 1);
    sums[row] = activation;
    predictions[row] += gain * activation;
  }
}

/**
 * Replaces a node's `activations` with the loss gradients with respect to its pre-activation sums. Returns
 * the gradient with respect to `gain`.
 */
function backpropagateNode(activations: Float64Array, gain: number, errors: Float64Array): number {
  let gainGradient = 0;
  for (let row = 0; row < activations.length; row++) {
    const activation = activations[row];
    gainGradient += errors[row] * activation;
    activations[row] = errors[row] * gain * (1 - activation * activation);
  }
  return gainGradient;
}

export function predictWithNetwork(weights: NetworkWeights, samples: Samples): Float64Array {
  return new ForwardPass(samples, weights).run(weights).predictions;
}

/** Returns the objective ½ (Σ error² + Σ decay · weight²). `decays` has one entry per weight. */
export function createNetworkLoss(samples: Samples, decays: Float64Array): ObjectiveFunction {
  const pass = new ForwardPass(samples, decays);
  const { inputs, activations, predictions: errors, stride } = pass;
  return (weights, gradient) => {
    pass.run(weights);
    let loss = 0;
    for (let i = 0; i < weights.length; i++) {
      gradient[i] = decays[i] * weights[i];
      loss += gradient[i] * weights[i];
    }
    for (let row = 0; row < errors.length; row++) {
      const error = (errors[row] -= samples.targets[row]);
      loss += error * error;
      gradient[gradient.length - 1] += error;
    }
    activations.forEach((activation, node) => {
      const gainIndex = (node + 1) * stride - 1;
      gradient[gainIndex] += backpropagateNode(activation, weights[gainIndex], errors);
    });
    forEachDotProduct(
      activations,
      inputs,
      (node, input, product) => (gradient[node * stride + input] += product),
    );
    return loss / 2;
  };
}

/** Returns one column per weight: the derivative of each row's prediction with respect to that weight. */
export function computeNetworkJacobian(weights: NetworkWeights, samples: Samples): Float64Array[] {
  const { inputs, activations, stride } = new ForwardPass(samples, weights).run(weights);
  const ones = inputs[samples.columnCount];
  const nodeColumns = activations.flatMap((activation, node) => {
    const sumGradients = activation.slice();
    backpropagateNode(sumGradients, weights[(node + 1) * stride - 1], ones);
    return [...inputs.map((input) => multiplyElementwise(input, sumGradients)), activation];
  });
  return [...nodeColumns, ones];
}

function multiplyElementwise(a: Float64Array, b: Float64Array): Float64Array {
  const result = new Float64Array(a.length);
  for (let row = 0; row < a.length; row++) result[row] = a[row] * b[row];
  return result;
}
