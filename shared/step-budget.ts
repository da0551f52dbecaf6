/** Limits a search by step count instead of elapsed time, so that the audit is the same on every machine. */
export class StepBudget {
  constructor(private remainingSteps: number) {}

  /** Deducts `stepCount`, and returns false if the budget is now exhausted. */
  spend(stepCount: number): boolean {
    this.remainingSteps -= stepCount;
    return !this.exhausted;
  }

  get exhausted(): boolean {
    return this.remainingSteps < 0;
  }
}
