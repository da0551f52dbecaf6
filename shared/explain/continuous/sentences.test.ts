import { expect, test } from 'vitest';
import { observationOf } from '../../batch/named-observation';
import { computeSum } from '../../collections/arrays';
import { compileModelFromText } from '../../inference/testing/models';
import { runSeededProperty } from '../../inference/testing/random-rule-bases';
import type { Observation } from '../../rule-base';
import { createCalculationTables } from '../calculation-steps';
import { findCautions } from '../cautions';
import { describeConclusionValue, explain, getRuleShares } from '../explain';
import { firmnessOf } from '../firmness';
import { getRuleTerms } from '../rule-terms';
import {
  createSparseCategorical,
  evaluateWithTrace,
  SPARSE_INPUT,
  SPARSE_NUMERIC,
} from '../testing/fixtures';
import { generateContinuousCase } from '../testing/random-cases';

const INTERVAL_SENTENCE = expect.stringMatching(/^Y is likely [\d.]+ to [\d.]+( mm)? \(a 90% range\)\.$/);

function explainWithoutNotes(text: string, observation: Observation) {
  const { model, conclusion } = evaluateWithTrace(text, observation);
  return explain(model, { ...conclusion, notes: [] });
}

const createContinuousCategorical = (scale: 'one of' | 'ordered') =>
  createSparseCategorical(scale).replace('directed', 'continuous');

// The cores of `SPARSE_INPUT` are at 1 and 9, so the position of X is (X − 1)/8.
test('a gap names the closest rule with its distance, the blend and the interval', () => {
  expect(explainWithoutNotes(SPARSE_NUMERIC, [4.2])).toEqual([
    'No rule covers X = 4.2.',
    'The closest rule, low, is 0.4 of a term away on X.',
    'Blending low (60%) and high (40%) gives 44 mm.',
    INTERVAL_SENTENCE,
  ]);
});

test('a weak match mixes the fired and the interpolated value, and their shares', () => {
  expect(explainWithoutNotes(SPARSE_NUMERIC, [1.8])).toEqual([
    'Rule low (strength 0.2) fired.',
    'The best match is only 0.2, short of 0.5, so interpolation has a say too.',
    'The closest rule, low, is 0.1 of a term away on X.',
    'Blending low (90%) and high (10%) gives 26 mm.',
    'Firing gives 20 mm. That counts for 40% and the interpolated 26 mm for the rest, which makes 23.6 mm.',
    INTERVAL_SENTENCE,
  ]);
  expect(getRuleShares(evaluateWithTrace(SPARSE_NUMERIC, [1.8]).conclusion.trace!)).toEqual([
    { rule: 0, share: expect.closeTo(0.4 + 0.6 * 0.9, 9) },
    { rule: 1, share: expect.closeTo(0.6 * 0.1, 9) },
  ]);
});

test('a degree just below match is not rounded up to it', () => {
  expect(explainWithoutNotes(SPARSE_NUMERIC, [1.501])[1]).toContain('only 0.499, short of 0.5');
});

test('at a border, the rule that nearly fires has the whole share', () => {
  expect(explainWithoutNotes(`${SPARSE_NUMERIC} set match = 0`, [2])[3]).toBe(
    'Rule low nearly fires, and if stretched this far gives 20 mm. That counts for 100% and the interpolated 27.5 mm for the rest, which makes 20 mm.',
  );
});

test('a rule that a direction binds the value to is named', () => {
  const text = `input Pulse from 0 to 40 terms A, B, C, D, E output Y from 0 to 100 expect Y rises with Pulse
    rule calm: if Pulse is A then Y = 10 rule fast: if Pulse is C then Y = 70`;
  expect(explainWithoutNotes(text, [40]).slice(1, 4)).toEqual([
    'The closest rule, fast, is two terms away on Pulse.',
    'Rule fast alone gives 70.',
    'By the declared directions, this observation is at or above rule fast, so interpolation gives at least 70.',
  ]);
});

test('formulas are evaluated at the observation, and a fuzzy input is measured from its centre', () => {
  const text = `${SPARSE_INPUT} output Y from 0 to 100
    rule low: if X is Low then Y = 2 * X rule high: if X is High then Y = 10 * X`;
  expect(explainWithoutNotes(text, [{ kind: 'triangle', parameters: [4, 5, 6] }]).slice(1, 4)).toEqual([
    'Distances are measured from the centre of X (5).',
    expect.stringContaining('is half a term away on X.'),
    expect.stringMatching(/^With each formula worked out for this observation, blending .* gives 30\.$/),
  ]);
});

test('an ordered output is counted in labels', () => {
  expect(explainWithoutNotes(createContinuousCategorical('ordered'), [4.2]).slice(2, 4)).toEqual([
    'Counting A as 0 and C as 2, blending low (60%) and high (40%) gives 0.8.',
    'The nearest label is B (1).',
  ]);
});

test('the votes of a "one of" output are not presented as probabilities', () => {
  expect(explainWithoutNotes(createContinuousCategorical('one of'), [4.2]).slice(2)).toEqual([
    'By closeness, 60% of the vote goes to A (rule low) and 40% to C (rule high). These shares are not probabilities.',
    'C is plausible too.',
  ]);
});

test('a fired output states the interval that it inherits', () => {
  const text = `${SPARSE_NUMERIC} output W from 0 to 200 rule twice: if Y > 0 then W = 2 * Y`;
  expect(explainWithoutNotes(text, [5])).toEqual([
    'Rule twice (strength 1) fired.',
    expect.stringMatching(/^Allowing for the uncertainty in Y, W is likely [\d.]+ to [\d.]+\.$/),
  ]);
});

const findNumbers = (text: string, pattern: RegExp) =>
  Array.from(text.matchAll(pattern), ([, digits]) => Number(digits.replace('−', '-')));

test('in every branch the figures add up, and the sentences, tables and firmness agree with the conclusion', async () => {
  let trendCount = 0;
  await runSeededProperty(120, (random) => {
    const { text, inputRows, output } = generateContinuousCase(random);
    const model = compileModelFromText(text);
    for (const inputValues of inputRows) {
      const observation = observationOf(model.base, inputValues);
      const [conclusion] = model.conclude(observation, { trace: true });
      const { weak, facts } = firmnessOf(model, observation, conclusion);
      const cautionCodes = facts.flatMap(({ code, caution }) => (caution ? [code] : []));
      expect(weak).toBe(cautionCodes.includes('strength') || cautionCodes.includes('unmet'));
      expect(findCautions(model, observation, conclusion)).toEqual([
        ...(weak ? ['weak'] : []),
        ...cautionCodes.filter((code) => code === 'equal-weights'),
      ]);
      const trace = conclusion.trace!;
      if (!trace.interpolation) continue;

      const sentences = explain(model, conclusion);
      const tables = createCalculationTables(model, conclusion);
      expect(JSON.stringify([sentences, tables, facts.map((fact) => fact.text)])).not.toMatch(
        /NaN|undefined|Infinity|null/,
      );
      expect(tables.every(({ header, rows }) => rows.every((row) => row.length === header.length))).toBe(
        true,
      );
      expect(sentences.join(' ')).toContain(`The closest rule, r${trace.interpolation.chosen[0].rule}, `);
      const shares = getRuleShares(trace);
      expect(computeSum(shares.map(({ share }) => share))).toBeCloseTo(1, 6);
      expect(shares.every(({ rule }) => getRuleTerms(model, trace, conclusion.output, rule).length > 1)).toBe(
        true,
      );

      const blendSentence =
        sentences.find((sentence) => /[Bb]lending|alone gives|By closeness/.test(sentence)) ?? '';
      const percentages = findNumbers(blendSentence.replace('>99', '100').replaceAll('<1', '0'), /(\d+)%/g);
      if (percentages.length > 0) expect(computeSum(percentages)).toBe(100);
      const trendSentence = sentences.find((sentence) => sentence.includes('the trend of all the rules'));
      if (trendSentence) {
        const addends = [
          ...findNumbers(blendSentence, /gives ([\d.]+)\.$/g),
          ...findNumbers(trendSentence, /([+−][\d.]+)/g),
        ];
        expect(computeSum(addends)).toBeCloseTo(findNumbers(trendSentence, /(-?[\d.]+):/g)[0], 9);
        trendCount++;
      }
      if (output.scale === 'numeric') {
        const results = findNumbers(
          sentences.join(' '),
          /(?:gives|it to|it at|held at|makes) (-?\d+(?:\.\d+)?)/g,
        );
        expect(String(results.at(-1)), sentences.join(' ')).toBe(
          describeConclusionValue(model.base, conclusion),
        );
      }
    }
  });
  expect(trendCount).toBeGreaterThan(100);
}, 60_000);
