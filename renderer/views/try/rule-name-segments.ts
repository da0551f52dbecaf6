import type { ActiveRule } from '../../engine/active-rules';

export interface TextSegment {
  text: string;
  /** Set if `text` is this rule's name. */
  rule?: ActiveRule;
}

/**
 * Splits `sentence` at each mention of one of `rules`, as in "drought (72%)" or "rule drought", so that the name can be drawn
 * in the rule's colour.
 */
export function splitAtRuleNames(sentence: string, rules: readonly ActiveRule[]): TextSegment[] {
  if (rules.length === 0) return [{ text: sentence }];
  const names = rules.map(({ name }) => RegExp.escape(name)).join('|');
  const namePattern = new RegExp(
    `((?<= )(?:${names})(?= \\()|(?<=\\b[Rr]ule,? )(?:${names})(?=[,.:]? |\\.$))`,
  );
  // `split` puts the captured names at the odd indices.
  return sentence
    .split(namePattern)
    .map((text, index) =>
      index % 2 === 0 ? { text } : { text, rule: rules.find(({ name }) => name === text) },
    );
}
