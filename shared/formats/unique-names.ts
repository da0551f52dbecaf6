import { foldName } from '../language/names';

const MAX_NAME_LENGTH = 200;

/** Replaces each run of whitespace and control characters in `text` with one space, and trims the result. */
export function collapseToSingleLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}

/** Allocates names that are unique, ignoring case. */
export class UniqueNameAllocator {
  private readonly usedNames = new Set<string>();
  private readonly lastSuffixByStem = new Map<string, number>();

  /** `separator` goes between a repeated name and its numeric suffix. */
  constructor(private readonly separator = ' ') {}

  /**
   * Returns `requestedName`, or `fallback` if it is blank, with a numeric suffix if the name is already used.
   */
  allocate(requestedName: string, fallback: string): string {
    const cleaned = collapseToSingleLine(requestedName.slice(0, MAX_NAME_LENGTH));
    const stem = foldName(cleaned) ? cleaned : fallback;
    let suffix = this.lastSuffixByStem.get(foldName(stem)) ?? 1;
    let name = stem;
    while (this.usedNames.has(foldName(name))) name = `${stem}${this.separator}${++suffix}`;
    this.lastSuffixByStem.set(foldName(stem), suffix);
    this.usedNames.add(foldName(name));
    return name;
  }
}
