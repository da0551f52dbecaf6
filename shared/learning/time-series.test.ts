import { describe, expect, it } from 'vitest';
import { deriveColumns, parseDerivation } from './time-series';
import { createNumericColumn } from './tsk/testing/data';

const FURNACE_DATASET = {
  inputs: [createNumericColumn('Gas', [1, 2, 4, 7, 11])],
  target: createNumericColumn('CO2', [53.8, 53.6, 53.5, 53.9, 53.4]),
};
const parseLag = (text) => parseDerivation(text, false);
const parseDifference = (text) => parseDerivation(text, true);
const toColumnArrays = ({ inputs, target }) =>
  [...inputs, target].map(({ name, values }) => [name, ...values]);

describe('parseDerivation', () => {
  it('defaults to lag 1 for a lag, and to lag 0 for a difference', () => {
    expect(parseLag('CO2')).toEqual({ column: 'CO2', lag: 1, difference: false });
    expect(parseDifference('CO2')).toEqual({ column: 'CO2', lag: 0, difference: true });
    expect(parseLag(' ratio a:b : 12')).toEqual({ column: 'ratio a:b', lag: 12, difference: false });
  });
});

describe('deriveColumns', () => {
  it('derives the gas furnace columns, and drops the rows without enough history', () => {
    expect(
      toColumnArrays(
        deriveColumns(FURNACE_DATASET, [
          parseDifference('gas'),
          parseLag('CO2'),
          parseDifference('CO2:1'),
          parseLag('co2:1'),
        ]),
      ),
    ).toEqual([
      ['Gas', 4, 7, 11],
      ['Gas change', 2, 3, 4],
      ['CO2 lag 1', 53.6, 53.5, 53.9],
      ['CO2 change lag 1', -0.2, -0.1, 0.4],
      ['CO2', 53.5, 53.9, 53.4],
    ]);
  });

  it('propagates a missing value to the rows derived from it', () => {
    const datasetWithMissingValue = {
      ...FURNACE_DATASET,
      inputs: [createNumericColumn('Gas', [1, NaN, 4, 7, 11])],
    };
    expect(toColumnArrays(deriveColumns(datasetWithMissingValue, [parseDifference('Gas')]))[1]).toEqual([
      'Gas change',
      NaN,
      NaN,
      3,
      4,
    ]);
  });

  it('lags a label column, but rejects its difference', () => {
    const valve = {
      name: 'Valve',
      scale: 'nominal',
      labels: ['Shut', 'Open'],
      values: Float64Array.of(0, 1, 1, 0, 1),
    };
    const labelled = { ...FURNACE_DATASET, inputs: [valve] };
    expect(deriveColumns(labelled, [parseLag('Valve')]).inputs[1]).toEqual({
      ...valve,
      name: 'Valve lag 1',
      values: Float64Array.of(0, 1, 1, 0),
    });
    expect(() => deriveColumns(labelled, [parseDifference('Valve')])).toThrow('holds labels');
  });

  it.each([
    [parseDifference('CO2'), 'would give away'],
    [parseLag('CO2:0'), "can't be taken 0 rows back"],
    [parseLag('Gass'), 'Did you mean Gas?'],
    [parseLag('Gas:5'), 'leaves none of the 5 rows'],
  ])('rejects %j', (derivation, message) => {
    expect(() => deriveColumns(FURNACE_DATASET, [derivation])).toThrow(message);
  });

  it('rejects a derived name that an existing column has', () => {
    const conflictingDataset = {
      ...FURNACE_DATASET,
      inputs: [createNumericColumn('CO2 lag 1', [0, 0, 0, 0, 1])],
    };
    expect(() => deriveColumns(conflictingDataset, [parseLag('CO2')])).toThrow('already');
  });
});
