import { describe, expect, it } from 'vitest';
import { readRuleBase } from '../../shared/language/read';
import { migrateRenamedValues, namedValuesToObservation, mergeObservation } from './named-values';

const parseVariables = (inputs) => readRuleBase(`${inputs} output Y from 0 to 1`).base.variables;
const ORIGINAL_VARIABLES = parseVariables('input Heat from 0 to 40 input Soil one of Clay, Loam');
const STORED_VALUES = mergeObservation(new Map(), ORIGINAL_VARIABLES, [33, 1]);

function getObservationAfterEdit(inputs) {
  const variables = parseVariables(inputs);
  return namedValuesToObservation(
    migrateRenamedValues(STORED_VALUES, ORIGINAL_VARIABLES, variables),
    variables,
  ).slice(0, -1);
}

describe('named values', () => {
  it('follow reordered inputs and labels', () => {
    expect(getObservationAfterEdit('input Soil one of Sand, Clay, Loam input HEAT from 0 to 50')).toEqual([
      2, 33,
    ]);
  });

  it('follow a renamed input, and default a new input to its midpoint', () => {
    expect(getObservationAfterEdit('input Warmth from 0 to 40 input Soil one of Clay, Loam')).toEqual([
      33, 1,
    ]);
    expect(getObservationAfterEdit('input Rain from 0 to 30 input Heat from 0 to 40')).toEqual([15, 33]);
  });

  it('discard a value that is invalid for the new scale of its input', () => {
    expect(getObservationAfterEdit('input Heat ordered Low, High input Soil from 0 to 10')).toEqual([0, 5]);
  });

  it('preserve an unknown value', () => {
    expect(
      namedValuesToObservation(
        mergeObservation(STORED_VALUES, ORIGINAL_VARIABLES, [null]),
        ORIGINAL_VARIABLES,
      ),
    ).toEqual([null, 1, null]);
  });
});
