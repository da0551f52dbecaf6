import { shallowRef } from 'vue';

const COLOUR_COUNT = 12;

/** Colour index by rule index, for the rules that do not use their default colour. */
const colourOverrides = shallowRef<ReadonlyMap<number, number>>(new Map());

/** The default colour cycles with `ruleIndex`, so that adjacent rules never have the same colour. */
function getColourIndex(ruleIndex: number): number {
  return colourOverrides.value.get(ruleIndex) ?? ruleIndex % COLOUR_COUNT;
}

/**
 * Resolves colour collisions among rules that are displayed together: the lowest index retains its colour,
 * and the others get unused colours.
 */
export function assignDistinctColours(ruleIndices: readonly number[]): void {
  const sortedRules = [...new Set(ruleIndices)].slice(0, COLOUR_COUNT).sort((a, b) => a - b);
  const defaultColours = sortedRules.map((ruleIndex) => ruleIndex % COLOUR_COUNT);
  const usedColours = new Set(defaultColours);
  const overrides = new Map<number, number>();
  for (const [index, ruleIndex] of sortedRules.entries()) {
    if (defaultColours.indexOf(defaultColours[index]) === index) continue;
    let colour = defaultColours[index];
    // Adjacent palette colours have the most contrast.
    while (usedColours.has(colour)) colour = (colour + 1) % COLOUR_COUNT;
    usedColours.add(colour);
    overrides.set(ruleIndex, colour);
  }
  if (String([...overrides]) !== String([...colourOverrides.value])) colourOverrides.value = overrides;
}

export function getRuleColourToken(ruleIndex: number): string {
  return `--rule-${getColourIndex(ruleIndex)}`;
}

/** Returns the CSS class that sets `--rule` to the rule's colour. */
export function getRuleColourClass(ruleIndex: number): string {
  return `rule-colour-${getColourIndex(ruleIndex)}`;
}
