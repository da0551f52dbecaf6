// Other tools always return the fired value. Lacuna mixes it with the interpolated one below `match`.
import { RegionBuilder } from '../../regions/region-builder';
import { findUncoveredSubBox } from '../../regions/uncovered';
import { getMatchThreshold, type RuleBase } from '../../rule-base';
import { StepBudget } from '../../step-budget';
import { formatPercent } from '../../text/numbers';
import { MAX_RULES_FOR_GAP_SEARCH, type OutputExportContext } from './cover-gaps';
import { EXPORT_TARGETS } from './targets';

const SEARCH_STEPS = 200_000;
/** Subtracted from `match`, so that terms that cross exactly at that degree leave no weak match. */
const DEGREE_TOLERANCE = 1e-6;

/** False only if it is proved that some rule holds to `match` wherever a rule for `output` fires. */
function mayHaveWeakMatch(ruleBase: RuleBase, output: number, match: number): boolean {
  const { variables, settings } = ruleBase;
  if (ruleBase.rules.length > MAX_RULES_FOR_GAP_SEARCH) return true;
  // The degree that is compared with `match` uses `min` for `and`, and no rule weight.
  const rules = ruleBase.rules
    .filter(({ weight, consequents }) => weight > 0 && consequents.some((item) => item.output === output))
    .map((rule) => ({ ...rule, weight: 1 }));
  const byOutput = { [output]: { ...settings.byOutput[output], and: 'min' as const } };
  const regionBuilder = new RegionBuilder({ ...ruleBase, rules, settings: { ...settings, byOutput } });
  const firingRegions = rules.map((_, rule) => regionBuilder.computeRegionAboveStrength(rule, output, 0));
  const matchRegions = rules.map((_, rule) =>
    regionBuilder.computeRegionAboveStrength(rule, output, Math.max(0, match - DEGREE_TOLERANCE)),
  );
  if ([...firingRegions, ...matchRegions].some(({ exact }) => !exact)) return true;
  const matchBoxes = matchRegions.flatMap(({ boxes }) => boxes);
  const budget = new StepBudget(SEARCH_STEPS);
  return firingRegions.some(({ boxes }) =>
    boxes.some((box) => findUncoveredSubBox(variables, matchBoxes, box, budget) || budget.exhausted),
  );
}

/** Adds a warning if the target can differ from Lacuna where a rule for the context's output fires weakly. */
export function warnOfWeakMatches({
  model: { base: ruleBase },
  portable,
  output,
}: OutputExportContext): void {
  const { name, scale, source } = ruleBase.variables[output];
  const match = getMatchThreshold(ruleBase, output);
  const mixesWeakMatches =
    match > 0 &&
    scale === 'numeric' &&
    ruleBase.settings.interpolation === 'continuous' &&
    !ruleBase.otherwise.some((consequent) => consequent.output === output);
  if (!mixesWeakMatches || !mayHaveWeakMatch(ruleBase, output, match)) return;
  portable.notes.addWarning(
    'weak-match',
    `Where the best rule for ${name} holds to less than ${formatPercent(match)}, Lacuna blends in interpolation and ${EXPORT_TARGETS[portable.target].tool} doesn't, so they differ there. With "set match = 0" they agree.`,
    source?.line,
  );
}
