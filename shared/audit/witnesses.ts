// Finds witnesses: concrete observations that lie in a region.
import { createSeededRandom, toShuffled, type Random } from '../random';
import type { Observation, Observed, RuleBase } from '../rule-base';
import { getKnownDomain, pickValue } from '../regions/domain';
import { getConstraintValues, intersectBoxes, type Box } from '../regions/box';
import { containsValue, UNKNOWN } from '../regions/value-set';
import type { RuleRegions, OutputAuditContext } from './audit-context';

const MAX_CHAINED_ATTEMPTS = 120;

/**
 * Returns the observation at the centre of `box`, or at a random point of it if `random` is provided.
 * Constraints on outputs are ignored.
 */
export function pickObservation(ruleBase: RuleBase, box: Box, random?: Random): Observed[] {
  return ruleBase.variables.map((variable, variableIndex) =>
    variable.role === 'input'
      ? pickValue(variable, getConstraintValues(box, variableIndex) ?? getKnownDomain(variable), random?.())
      : null,
  );
}

/** Returns the rule's core boxes, or its firing boxes if it never holds fully. */
export function getRepresentativeBoxes({ core, firing }: RuleRegions): Box[] {
  return core.boxes.length > 0 ? core.boxes : firing.boxes;
}

/**
 * For each output that `box` constrains, intersects `box` with a representative box of a random rule for that
 * output, recursively.
 */
function narrowToUpstreamRules(context: OutputAuditContext, box: Box, random: Random): Box {
  let narrowed = box;
  for (const { variable } of box) {
    if (context.ruleBase.variables[variable].role === 'input') continue;
    const upstreamContext = context.getOutputContext(variable);
    const ruleRegions = upstreamContext.rules.at(Math.floor(random() * upstreamContext.rules.length));
    const upstreamBox = ruleRegions && toShuffled(getRepresentativeBoxes(ruleRegions), random).at(0);
    if (upstreamBox)
      narrowed =
        intersectBoxes(narrowed, narrowToUpstreamRules(upstreamContext, upstreamBox, random)) ?? narrowed;
  }
  return narrowed;
}

/** True if every upstream output that `box` constrains has a value within its constraint at `observation`. */
export function satisfiesOutputConstraints(
  context: OutputAuditContext,
  box: Box,
  observation: Observation,
): boolean {
  return box.every(
    ({ variable, values }) =>
      context.ruleBase.variables[variable].role === 'input' ||
      containsValue(values, context.getOutputContext(variable).concludeOutput(observation).value ?? UNKNOWN),
  );
}

/**
 * Returns an observation in `box` that satisfies `isWitness`, or `undefined`. Tries the centre first. An
 * upstream output cannot be set directly, so if `box` constrains one, a seeded random search over the inputs
 * follows.
 */
export function findWitness(
  context: OutputAuditContext,
  box: Box,
  isWitness: (observation: Observation) => boolean,
): Observation | undefined {
  const centre = pickObservation(context.ruleBase, box);
  if (isWitness(centre)) return centre;
  if (box.every(({ variable }) => context.ruleBase.variables[variable].role === 'input')) return undefined;
  const random = createSeededRandom(1);
  for (let attempt = 0; attempt < MAX_CHAINED_ATTEMPTS; attempt++) {
    const candidateBox = attempt % 3 < 2 ? narrowToUpstreamRules(context, box, random) : box;
    const observation = pickObservation(context.ruleBase, candidateBox, attempt % 3 > 0 ? random : undefined);
    if (isWitness(observation)) return observation;
  }
  return undefined;
}
