/** Kingma and Ba's Adam optimiser, for one parameter vector. */
export class AdamOptimiser {
  readonly gradients: Float64Array;
  private readonly firstMoments: Float64Array;
  private readonly secondMoments: Float64Array;

  constructor(parameterCount: number) {
    this.gradients = new Float64Array(parameterCount);
    this.firstMoments = new Float64Array(parameterCount);
    this.secondMoments = new Float64Array(parameterCount);
  }

  /**
   * Returns the update for the parameter at `index`, with a magnitude of at most about 1, and resets its
   * gradient. `step` is 0-based.
   */
  computeUpdate(index: number, step: number): number {
    const gradient = this.gradients[index];
    this.gradients[index] = 0;
    this.firstMoments[index] += (gradient - this.firstMoments[index]) * Math.max(0.2, 1 / (step + 1));
    this.secondMoments[index] +=
      (gradient * gradient - this.secondMoments[index]) * Math.max(0.02, 1 / (step + 1));
    return this.firstMoments[index] === 0
      ? 0
      : -this.firstMoments[index] / Math.sqrt(this.secondMoments[index]);
  }
}
