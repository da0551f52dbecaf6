// With min for `and`, two rules that share their weakest proposition have equal strength across a whole
// region. Lacuna then breaks the tie by the rules' other propositions, which no other tool can reproduce.
import { intersectBoxes } from '../../regions/box';
import { RegionBuilder, type Region } from '../../regions/region-builder';
import { InputError } from '../../problem';
import { printName } from '../../language/print';
import { getRuleName, getOutputSettings, collectPropositions, type RuleBase } from '../../rule-base';

/** After this many rule pairs have been checked, a tie is assumed. */
const MAX_PAIR_CHECKS = 200_000;

/**
 * Throws `InputError` if two of `ruleIndices` conclude different labels of `output` and can tie across a
 * region.
 */
export function rejectLabelTies(ruleBase: RuleBase, output: number, ruleIndices: readonly number[]): void {
  const { and, conflict } = getOutputSettings(ruleBase, output);
  const { name, scale } = ruleBase.variables[output];
  if (scale === 'numeric' || conflict !== 'strongest' || !['min', 'nilpotent'].includes(and)) return;

  const rulesByProposition = new Map<
    string,
    { ruleIndex: number; label: number; fuzzyPropositionCount: number }[]
  >();
  for (const ruleIndex of ruleIndices) {
    const { condition, consequents, weight, priority } = ruleBase.rules[ruleIndex];
    const outputConsequent = consequents.find((consequent) => consequent.output === output);
    const fuzzyPropositionKeys = collectPropositions(condition).flatMap((proposition) => {
      const isFuzzy =
        'term' in proposition &&
        !['number', 'interval'].includes(
          ruleBase.variables[proposition.variable].terms[proposition.term].shape.kind,
        );
      return isFuzzy ? [`${proposition.variable} ${proposition.term} ${weight} ${priority}`] : [];
    });
    const entry = {
      ruleIndex,
      label: outputConsequent?.kind === 'term' ? outputConsequent.term : -1,
      fuzzyPropositionCount: fuzzyPropositionKeys.length,
    };
    for (const key of fuzzyPropositionKeys) rulesByProposition.getOrInsert(key, []).push(entry);
  }

  const regions = new RegionBuilder(ruleBase);
  const firingRegions: Region[] = [];
  const getFiringBoxes = (ruleIndex: number): Region['boxes'] =>
    (firingRegions[ruleIndex] ??= regions.computeFiringRegion(ruleIndex, output)).boxes;
  let pairCount = 0;
  for (const group of rulesByProposition.values()) {
    for (const [index, a] of group.entries()) {
      const tiedRule = group.slice(0, index).find((b) => {
        if (a.label === b.label || a.fuzzyPropositionCount + b.fuzzyPropositionCount === 2) return false;
        return (
          ++pairCount > MAX_PAIR_CHECKS ||
          getFiringBoxes(a.ruleIndex).some((box) =>
            getFiringBoxes(b.ruleIndex).some((other) => intersectBoxes(box, other)),
          )
        );
      });
      if (!tiedRule) continue;
      const cause = `This rule can be exactly as strong as ${getRuleName(ruleBase, tiedRule.ruleIndex)}, and other tools would not pick the label that Lacuna does.`;
      const hint = `Add "set and ${printName(name)} = product", with which all agree.`;
      throw new InputError(`${cause} ${hint}`, ruleBase.rules[a.ruleIndex].source?.line);
    }
  }
}
