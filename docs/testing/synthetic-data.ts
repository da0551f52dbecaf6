import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createSeededRandom } from '../../shared/random';

/**
 * Writes small synthetic files with the names and formats of the public data sets, which aren't in the
 * repository.
 */
export function writeSyntheticData(directory: string) {
  const random = createSeededRandom(1);
  const generateRows = (rowCount: number, computeTarget: (x: number) => number | string) =>
    Array.from({ length: rowCount }, random)
      .map((x) => `${x},${computeTarget(x)}\n`)
      .join('');
  const generateKeelFile = (type: string, computeTarget: (x: number) => number | string) =>
    `@relation made-up\n@attribute X real [0, 1]\n@attribute Y ${type}\n@inputs X\n@outputs Y\n@data\n${generateRows(24, computeTarget)}`;
  const files = {
    'classification/first.dat': generateKeelFile('{low, high}', (x) => (x < 0.5 ? 'low' : 'high')),
    'classification/second.dat': generateKeelFile('{low, high}', (x) => (x < 0.3 ? 'low' : 'high')),
    'regression/stock.dat': generateKeelFile('real [0, 2]', (x) => x + random() / 2),
    'regression/laser.dat': generateKeelFile('real [0, 2]', (x) => x * x + random() / 2),
    'regression/gas-furnace.csv': `InputGasRate,CO2\n${generateRows(260, (x) => 50 + x + random())}`,
  };
  for (const [name, text] of Object.entries(files)) {
    const path = join(directory, 'data', name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
