import { distance } from 'fastest-levenshtein';

/** The only words that can't be unquoted names. Every other keyword is contextual. */
export const RESERVED_WORDS: ReadonlySet<string> = new Set(['if', 'then', 'and', 'or', 'not', 'is']);

const ASCII_WORD_PATTERN = /^\w*$/;
const MAX_COMPARED_LENGTH = 100;

/** Returns the comparison key of `name`, which ignores case, spacing and Unicode normalisation form. */
export function foldName(name: string): string {
  if (ASCII_WORD_PATTERN.test(name)) return name.toLowerCase();
  const composed = name.normalize('NFKC').toLowerCase().toUpperCase().toLowerCase().normalize('NFC');
  return composed.replace(/[‘’]/g, "'").replace(/\s+/g, ' ').trim();
}

/** Folds `name` and strips accents and separators, which users often omit. */
function toFuzzyMatchKey(name: string): string {
  return foldName(name.slice(0, MAX_COMPARED_LENGTH))
    .normalize('NFD')
    .replace(/[\p{Mn}\s_-]/gu, '');
}

/** Returns the Levenshtein distance, except that a transposition counts as 1. */
function computeTypoDistance(a: string, b: string): number {
  const editDistance = distance(a, b);
  const isTransposition = editDistance === 2 && [...a].sort().join('') === [...b].sort().join('');
  return isTransposition ? 1 : editDistance;
}

/** True if one name is a prefix of the other, or they differ only in vowels. */
function isAbbreviation(a: string, b: string): boolean {
  const stripVowels = (name: string): string => name[0] + name.slice(1).replace(/[aeiouy]/g, '');
  return (
    Math.min(a.length, b.length) >= 3 &&
    (a.startsWith(b) || b.startsWith(a) || stripVowels(a) === stripVowels(b))
  );
}

/** Returns the candidate that `name` is most likely a misspelling of, or undefined if none is close. */
export function suggestName(name: string, candidates: Iterable<string>): string | undefined {
  const nameKey = toFuzzyMatchKey(name);
  const maxDistance = Math.min(nameKey.length - 1, Math.max(1, Math.floor(nameKey.length / 3)));
  let bestCandidate: string | undefined;
  let bestDistance = maxDistance + 1;
  for (const candidate of candidates) {
    const candidateKey = toFuzzyMatchKey(candidate);

    const typoDistance = Math.min(
      computeTypoDistance(nameKey, candidateKey),
      isAbbreviation(nameKey, candidateKey) ? maxDistance + 0.5 : Infinity,
    );
    if (typoDistance < bestDistance) [bestCandidate, bestDistance] = [candidate, typoDistance];
  }
  return bestCandidate;
}

/** Maps names to indices by folded name. Exact spellings are cached, so repeated lookups skip the folding. */
export class NameIndex {
  private readonly indexByFoldedName = new Map<string, number>();
  private readonly indexBySpelling = new Map<string, number>();

  constructor(items: readonly { name: string }[] = []) {
    items.forEach(({ name }, index) => this.add(name, index));
  }

  /** Adds `name`. Returns false, without changing the mapping, if the name already exists. */
  add(name: string, index: number): boolean {
    const key = foldName(name);
    if (this.indexByFoldedName.has(key)) return false;
    this.indexByFoldedName.set(key, index);
    return true;
  }

  find(name: string): number | undefined {
    let index = this.indexBySpelling.get(name);
    if (index !== undefined) return index;
    index = this.indexByFoldedName.get(foldName(name));
    if (index !== undefined) this.indexBySpelling.set(name, index);
    return index;
  }
}
