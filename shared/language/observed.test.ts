import { describe, expect, it } from 'vitest';
import { createCategoricalVariable } from '../rule-base';
import { foldName, suggestName } from './names';
import { printObserved, readObserved } from './observed';
import { DECLARATIONS, parseWithoutSources } from './testing/texts';

const [moisture, , soil] = parseWithoutSources(DECLARATIONS).variables;
const ambiguousLabels = createCategoricalVariable('Odd', 'input', 'nominal', ['NA', '?', '2']);
const createShape = (kind: string, ...parameters: number[]) => ({ kind, parameters });

describe('an observed value', () => {
  it.each([
    [moisture, ' 20.5 ', 20.5],
    [moisture, '−1.5e1', -15],
    [moisture, '20,5', 20.5],
    [moisture, '0,125', 0.125],
    [moisture, '20 %', 20],
    [moisture, '20..25', createShape('interval', 20, 25)],
    [moisture, '22 +- 3', createShape('triangle', 19, 22, 25)],
    [moisture, 'Trapezoid(1,2,3,4)', createShape('trapezoid', 1, 2, 3, 4)],
    [moisture, 'moist', createShape('triangle', 22, 30, 38)],
    [moisture, '', null],
    [moisture, '?', null],
    [soil, 'na', null],
    [soil, 'coarse  SAND', 2],
    [soil, '"Coarse sand"', 2],
    [ambiguousLabels, 'NA', 0],
    [ambiguousLabels, '?', 1],
    [ambiguousLabels, '2.0', 2],
    [ambiguousLabels, '', null],
  ])('%#: is parsed, and round-trips through printing', (variable, text, value) => {
    expect(readObserved(variable, text)).toEqual({ value });
    expect(readObserved(variable, printObserved(variable, value as never))).toEqual({ value });
  });

  it.each([
    [moisture, 'Mosit', 'Did you mean Moist?'],
    [moisture, '1,500', '1.500 or 1500'],
    [moisture, '20-25', '20 .. 25'],
    [moisture, '20 # or so', "isn't a number"],
    [moisture, '25 .. 20', 'low to high'],
    [moisture, 'Infinity', "isn't a number"],
    [moisture, '1e999', 'too large'],
    [soil, '1', 'Clay, Loam or "Coarse sand"'],
  ])('%#: is rejected with an error message', (variable, text, reason) => {
    expect(readObserved(variable, text)).toEqual({ error: expect.stringContaining(reason) });
  });
});

describe('names', () => {
  it('fold to the same key regardless of case, spacing and normalisation form', () => {
    expect(foldName(' GRÖSSE\u00a0 µg')).toBe(foldName('gro\u0308ße μg'));
    expect(foldName('côte')).not.toBe(foldName('cote'));
  });

  it.each([
    ['Haet', 'Heat'],
    ['temp', 'Température'],
    ['temperature', 'Température'],
    ['Wind', undefined],
    ['B', undefined],
  ])('suggest for %s: %s', (name, expected) =>
    expect(suggestName(name, ['A', 'Heat', 'Température'])).toBe(expected),
  );
});
