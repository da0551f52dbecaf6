import { clamp } from '../../math';
import type { Term } from '../../rule-base';
import { findRoundestNumber } from '../../math';

export interface Gaussian {
  centre: number;
  width: number;
}

/**
 * Returns the name with the roundest centre value that is not in `usedNames`. `span` is the width of the
 * variable's range.
 */
function chooseTermName({ centre, width }: Gaussian, span: number, usedNames: Set<string>): string {
  if (width > 10 * span) return usedNames.has('any') ? `any ${usedNames.size + 1}` : 'any';
  const prefixes =
    width > span / 2 ? ['broadly', 'loosely'] : width > span / 8 ? ['around', 'about'] : ['near', 'close to'];
  const tolerance = Math.min(width, span / 4) / 6;
  const roundedCentres = [1, 0.2, 0.02].map((fraction) =>
    findRoundestNumber(centre - fraction * tolerance, centre + fraction * tolerance),
  );
  const names = roundedCentres.flatMap((value) => prefixes.map((word) => `${word} ${value}`));
  return names.find((name) => !usedNames.has(name)) ?? `${names[0]} (${usedNames.size + 1})`;
}

/**
 * Creates terms named after their centre and width, such as "near 12" and "broadly 300", in ascending order.
 * `termIndices[i]` is the term of `gaussians[i]`. Equal Gaussians share a term.
 */
export function createNamedTerms(
  gaussians: readonly Gaussian[],
  span: number,
): { terms: Term[]; termIndices: number[] } {
  const compareGaussians = (a: Gaussian, b: Gaussian): number => a.centre - b.centre || a.width - b.width;
  const distinct = gaussians
    .toSorted(compareGaussians)
    .filter((gaussian, index, sorted) => index === 0 || compareGaussians(sorted[index - 1], gaussian) !== 0);
  const usedNames = new Set<string>();
  const terms = distinct.map((gaussian): Term => {
    const name = chooseTermName(gaussian, span, usedNames);
    usedNames.add(name);
    return { name, shape: { kind: 'gaussian', parameters: [gaussian.centre, gaussian.width] } };
  });
  return {
    terms,
    termIndices: gaussians.map((gaussian) =>
      distinct.findIndex((other) => compareGaussians(gaussian, other) === 0),
    ),
  };
}

/**
 * Returns names such as low_1, low_2 and medium_1 for the ascending conclusions in `levels`, by the fifth of
 * [`min`, `max`] that each lies in.
 */
export function generateRuleNames(levels: readonly number[], min: number, max: number): string[] {
  const levelNames = ['lowest', 'low', 'medium', 'high', 'highest'];
  const baseNames = levels.map(
    (level) => levelNames[clamp(Math.floor((5 * (level - min)) / (max - min)), 0, 4)],
  );
  return baseNames.map((baseName, index) =>
    baseNames.indexOf(baseName) === baseNames.lastIndexOf(baseName)
      ? baseName
      : `${baseName}_${index - baseNames.indexOf(baseName) + 1}`,
  );
}
