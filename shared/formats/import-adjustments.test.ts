import { expect, it } from 'vitest';
import { applyEdits } from '../language/edits/text-edits';
import {
  createTermsToLabelsEdits,
  createRemoveDefaultsEdits,
  findCategoricalCandidates,
} from './import-adjustments';
import { importSampleFile, compileTestModel } from './testing/import-helpers';

it('interpolates once the default value is removed', async () => {
  const { text, computeConclusions } = await importSampleFile('fan.fcl');
  expect(computeConclusions(20, 10)[0].status).toBe('otherwise');
  expect(
    compileTestModel(applyEdits(text, createRemoveDefaultsEdits(text))).computeConclusions(20, 10)[0].status,
  ).toBe('interpolated');
});

it('converts classes to labels, and concludes the strongest label', async () => {
  const { text } = await importSampleFile('fan.fcl');
  const labelled = applyEdits(text, createTermsToLabelsEdits(text, 'speed'));
  expect(labelled).toMatch(
    /^# Imported[^]*output Speed one of slow, fast, other\n[^]*otherwise Speed is other/,
  );
  expect(compileTestModel(labelled).computeOutputValue(15, 75)).toBe(0);
});

it('maps a default value inside a class to that label', async () => {
  const { text } = await importSampleFile('fan.fcl', { 'DEFAULT := 0': 'DEFAULT := 8' });
  expect(applyEdits(text, createTermsToLabelsEdits(text, 'Speed'))).toMatch(
    /one of slow, fast\n[^]*otherwise Speed is fast/,
  );
});

it('rejects variables whose numeric values are used, and unknown names', () => {
  const text = `input A from 0 to 9 terms L, H  input B from 0 to 9 terms L, H  input C from 0 to 9 terms L, H
    output Y from 0 to 9 terms L, H  output Z from 0 to 9 terms L, H
    if A < 5 and C is L then Y = 2 * B and Z is L`;
  expect(findCategoricalCandidates(compileTestModel(text).ruleBase)).toEqual([4, 2]);
  expect(() => createTermsToLabelsEdits(text, 'Y')).toThrow("Y can't become labels");
  expect(() => createTermsToLabelsEdits(text, 'Heat')).toThrow('no variable called "Heat"');
});
