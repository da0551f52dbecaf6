import type { Model } from '../../shared/inference/model';
import { createSeededRandom } from '../../shared/random';
import type { Observation } from '../../shared/rule-base';
import { roundForSpan } from '../../shared/text/numbers';

const MAX_ATTEMPTS = 100;

/**
 * Returns a seeded random observation that is interpolated in a gap, for use as the initial observation.
 * Returns `undefined` if `MAX_ATTEMPTS` samples contain none.
 */
export function findInterpolatedObservation(model: Model): Observation | undefined {
  const random = createSeededRandom(1);
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const observation = model.base.variables.map(({ scale, min, max, terms }) =>
      scale === 'numeric'
        ? roundForSpan(min + random() * (max - min), max - min, 2)
        : Math.floor(random() * terms.length),
    );
    const firedConclusions = model.conclude(observation, { firingOnly: true });
    const isInGap = model
      .conclude(observation, { valuesOnly: true })
      .some(({ status }, index) => status === 'interpolated' && firedConclusions[index].value === null);
    if (isInGap) return observation;
  }
  return undefined;
}
