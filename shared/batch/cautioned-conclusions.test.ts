import { expect, test, vi } from 'vitest';
import { findCautions } from '../explain/cautions';
import { createSeededRandom } from '../random';
import { createCautionAnnotator } from './cautioned-conclusions';
import { observationOf } from './named-observation';
import { KILN } from './testing/kiln';
import { compileWateringModel, WATERING } from './testing/watering';

test.each(['continuous', 'directed'])('under %s, the cautions equal those of findCautions', (method) => {
  const model = compileWateringModel(`${KILN}set interpolation = ${method}\nset weight Damp = 0.9`);
  const addCautions = createCautionAnnotator(model);
  const random = createSeededRandom(12);
  const foundCautions = new Set<string>();
  for (let rowIndex = 0; rowIndex < 300; rowIndex++) {
    const observation = observationOf(model.base, { Heat: 100 * random(), Damp: 100 * random() });
    for (const conclusion of addCautions(observation, model.conclude(observation))) {
      const { output, cautions = [] } = conclusion;
      expect(cautions).toEqual(findCautions(model, observation, conclusion));
      for (const caution of cautions) foundCautions.add(`${model.base.variables[output].name} ${caution}`);
    }
  }
  // Cost tests one variable, so its value depends on weights only through Time.
  expect([...foundCautions]).toEqual(
    expect.arrayContaining(['Time weak', 'Defect equal-weights', 'Cost equal-weights']),
  );
});

test.each([
  ['four interpolated outputs', KILN, { Heat: 30, Damp: 30 }, 1],
  ['matched outputs', KILN, { Heat: 10, Damp: 10 }, 0],
  ['equal weights', `${KILN}set weights = equal`, { Heat: 30, Damp: 30 }, 0],
  ['one input', WATERING, { Moisture: 30 }, 0],
])('the number of extra evaluations for %s', (_, text, values, expectedCount) => {
  const model = compileWateringModel(text);
  const observation = observationOf(model.base, values);
  const conclusions = model.conclude(observation);
  const conclude = vi.spyOn(model, 'conclude');
  createCautionAnnotator(model)(observation, conclusions);
  expect(conclude).toHaveBeenCalledTimes(expectedCount);
});
