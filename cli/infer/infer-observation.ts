import { createNamedRowEvaluator } from '../../shared/batch/result-json';
import { CAUTION_TEXTS, findCautions, type Caution } from '../../shared/explain/cautions';
import { explain } from '../../shared/explain/explain';
import { describeConclusionInterval } from '../../shared/explain/interval';
import type { Model } from '../../shared/inference/model';
import type { Observed } from '../../shared/rule-base';
import { formatValue } from '../../shared/text/numbers';
import { sanitizeForTerminal, UsageError } from '../messages';
import { writeOutput } from '../output';
import type { InferFlags } from './data-options';
import { parseObservationPairs } from './pairs';

const CAUTION_EXPLANATIONS: Record<Caution, string> = {
  weak: 'The rules that were used hardly fit this observation.',
  'equal-weights': 'The answer would differ if every input counted the same.',
};

function formatExplanation(model: Model, observation: Observed[]): string {
  const paragraphs = model.conclude(observation, { trace: true }).map((conclusion) => {
    const { output, status, value } = conclusion;
    const variable = model.base.variables[output];
    const heading = `${variable.name}: ${value === null ? status : `${formatValue(variable, value)} (${status})`}`;
    const intervalText = describeConclusionInterval(variable, conclusion);
    return [
      intervalText ? `${heading}; ${intervalText}` : heading,
      ...findCautions(model, observation, conclusion).map(
        (caution) => `Caution: ${CAUTION_TEXTS[caution]}. ${CAUTION_EXPLANATIONS[caution]}`,
      ),
      ...explain(model, conclusion),
    ].join('\n  ');
  });
  return sanitizeForTerminal(paragraphs.join('\n\n'));
}

/** Runs inference on the observation in the Name=value `pairs`, and writes the explanation or JSON. */
export async function inferObservation(
  model: Model,
  pairs: readonly string[],
  flags: InferFlags,
): Promise<void> {
  if (flags.map || flags.sheet !== undefined || /\.(xlsx|csv|tsv)$/i.test(flags.output ?? '')) {
    throw new UsageError('--map, --sheet and spreadsheet output need a data file, not Name=value pairs.');
  }
  const observation = parseObservationPairs(model.base, pairs, flags);
  const text = flags.json
    ? JSON.stringify({ row: 1, ...createNamedRowEvaluator(model, flags.trace)(observation) })
    : formatExplanation(model, observation);
  await writeOutput(flags.output, `${text}\n`);
}
