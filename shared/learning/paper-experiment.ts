// The experiment of Li, Li, Shang and Shen (2018): measures the accuracy that interpolation, and then
// attribute weighting, add to a sparse rule base. The `continuous` arm is not in the paper.
import type { ConcludeOptions } from '../inference/conclusion';
import { InputError } from '../problem';
import { evaluateInferenceVariants, type Evaluation, type EvaluationOptions } from './evaluation';
import { GRID_METHOD } from './grid';
import type { Dataset } from './learner';
import { runPairedTTest, type PairedTTestResult } from './paired-t-test';

export const PAPER_ARMS = ['firing', 'unweighted', 'weighted', 'continuous'] as const;
export type PaperArm = (typeof PAPER_ARMS)[number];

const OPTIONS_BY_ARM: Record<PaperArm, ConcludeOptions> = {
  firing: { firingOnly: true },
  unweighted: { interpolation: 'published', weights: 'equal' },
  weighted: { interpolation: 'published' },
  continuous: { interpolation: 'continuous' },
};
const COMPARED_ARMS: [PaperArm, PaperArm][] = [
  ['unweighted', 'firing'],
  ['weighted', 'firing'],
  ['weighted', 'unweighted'],
  ['continuous', 'weighted'],
];

export interface PaperExperiment {
  arms: Record<PaperArm, Evaluation>;
  /**
   * Paired t-tests over the folds. A positive `difference` means that `first` is more accurate than `second`.
   */
  tests: (PairedTTestResult & { first: PaperArm; second: PaperArm })[];
}

/** Runs the experiment. `options` defaults to 10 × 10 folds, with a tenth of the rules dropped in each. */
export function runPaperExperiment(dataset: Dataset, options: EvaluationOptions): PaperExperiment {
  if (dataset.target.scale !== 'nominal') {
    throw new InputError(
      `The paper's experiment predicts labels with no order, and ${dataset.target.name} isn't read as such.`,
    );
  }
  const settings = { ...options, repeats: options.repeats ?? 10, drop: options.drop ?? 0.1 };
  const variants = PAPER_ARMS.map((arm) => OPTIONS_BY_ARM[arm]);
  const [firing, unweighted, weighted, continuous] = evaluateInferenceVariants(
    dataset,
    GRID_METHOD,
    settings,
    variants,
  );
  const arms = { firing, unweighted, weighted, continuous };
  const tests = COMPARED_ARMS.map(([first, second]) => ({
    first,
    second,
    ...runPairedTTest(arms[second].foldErrors, arms[first].foldErrors),
  }));
  return { arms, tests };
}
