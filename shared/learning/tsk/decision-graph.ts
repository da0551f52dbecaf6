import type { Model } from '../../inference/model';
import { getOutputSettings } from '../../rule-base';
import type { Dataset } from '../learner';
import { toLabelledExamples } from '../prediction';

export interface RowNovelty {
  row: number;
  isolation: number;
  score: number;
  prediction: number | null;
}

export interface DecisionGraph {
  output: number;
  networkCount: number;
  threshold: number;
  /** Sorted by ascending outlier score, so flagged rows come first. */
  rows: RowNovelty[];
}

/**
 * Returns each row's isolation level and outlier score, as the engine computes them in the Try and Batch
 * views.
 */
export function computeDecisionGraph(model: Model, dataset: Dataset): DecisionGraph {
  const { output, observations } = toLabelledExamples(model.base, dataset);
  const rows = observations.flatMap((observation, row): RowNovelty[] => {
    const { novelty, value } = model.concludeOutput(output, observation, { valuesOnly: true });
    return novelty ? [{ row, isolation: novelty.isolation, score: novelty.score, prediction: value }] : [];
  });
  return {
    output,
    networkCount: model.base.networks.filter((network) => network.output === output).length,
    threshold: getOutputSettings(model.base, output).outlier,
    rows: rows.sort((a, b) => a.score - b.score),
  };
}
