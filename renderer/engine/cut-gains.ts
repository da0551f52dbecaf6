// The gains from which `continuous` derives its weights, broken down by cut for the Table view.
import { classifyConsequents } from '../../shared/decision-table/consequent-classes';
import { computeCutGain } from '../../shared/decision-table/information-gain';
import type { OutputModel } from '../../shared/inference/output-model';

/** With more cuts than this, only their mean gains are returned. */
const MAX_LISTED_CUTS = 30;

/** The question whether the conclusion is at most `below`, or at least `above`. */
export interface CutGain {
  below: string;
  above: string;
  /** The distance between the two conclusions, as a fraction of that from the lowest to the highest. */
  length: number;
  entropy: number;
  /** By column. */
  gains: number[];
}

export interface CutGains {
  /** By column: Σ length · gain. */
  meanGains: number[];
  cuts: CutGain[];
}

/** Returns `undefined` if the weights come from the decision table's plain gains. */
export function computeCutGains(outputModel: OutputModel): CutGains | undefined {
  const { settings, variable, termTable } = outputModel.outputRules;
  if (settings.interpolation !== 'continuous' || variable.scale === 'nominal') return undefined;
  const { names, values } = classifyConsequents(outputModel.conjunctiveRules, termTable);
  // With two different conclusions, the only cut asks the same question as the plain gain.
  if (values.length < 2 || (values.length === 2 && values[0] < values[1])) return undefined;
  const meanGains = outputModel.getGains();
  if (values.length - 1 > MAX_LISTED_CUTS) return { meanGains, cuts: [] };

  const { columns, conclusions } = outputModel.table();
  // The gain of a column that determines the conclusion is the whole entropy.
  const determiningTerms = conclusions.map(({ part }, index) => ({
    part,
    entropy: 0,
    parts: values.map((_, classIndex) => (classIndex === index ? part : 0)),
  }));
  const span = values[values.length - 1] - values[0];
  const cuts = values.slice(1).map((value, lowerIndex): CutGain => {
    const binaryValues = values.map((_, classIndex) => Number(classIndex > lowerIndex));
    return {
      below: names[lowerIndex],
      above: names[lowerIndex + 1],
      length: span > 0 ? (value - values[lowerIndex]) / span : 0,
      entropy: computeCutGain(determiningTerms, binaryValues),
      gains: columns.map(({ terms }) => computeCutGain(terms, binaryValues)),
    };
  });
  return { meanGains, cuts };
}
