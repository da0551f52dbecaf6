// The accuracy and smoothness of each interpolation method, against relations with known values.
import { INTERPOLATION_METHOD_NAMES } from '../shared/rule-base';
import type { Measurement } from './measure';
import { FURTHER_RELATIONS, MAIN_RELATIONS } from './scoreboard/relations';
import { scoreMethod } from './scoreboard/score';

const SCENARIOS = [
  { name: 'main relations', relations: MAIN_RELATIONS, seeds: [1, 2, 3] },
  { name: 'further relations', relations: FURTHER_RELATIONS, seeds: [1, 2, 3] },
  { name: 'main relations, other seeds', relations: MAIN_RELATIONS, seeds: [101, 102, 103, 104, 105, 106] },
];

export default async function measureInterpolation(): Promise<Measurement[]> {
  return SCENARIOS.flatMap(({ name, relations, seeds }) =>
    INTERPOLATION_METHOD_NAMES.flatMap((method) =>
      Object.entries(scoreMethod(method, relations, seeds))
        .filter(([, value]) => !Number.isNaN(value))
        .map(([figure, value]) => ({ name: `${name}, ${method}: ${figure}`, value, unit: '' })),
    ),
  );
}
