import { findGapBoxes } from '../../regions/gap-boxes';
import { compile, type Model } from '../../inference/model';
import { InputError } from '../../problem';
import type { RuleBase } from '../../rule-base';
import { formatPercent } from '../../text/numbers';
import { formatCount } from '../../text/words';
import { TRUE_CONDITION, createJunction } from '../conditions';
import { fillGaps, type GapFilling } from './fill-gaps';
import type { ConditionLowerer } from './lower-condition';
import type { OutputLowerer } from './lower-output';
import type { PortableRuleBase, PortableRule } from './portable';
import { EXPORT_TARGETS } from './targets';

/** Above this rule count, the gap search is skipped and a gap is assumed. */
export const MAX_RULES_FOR_GAP_SEARCH = 2000;

/** The state for exporting one output. */
export interface OutputExportContext {
  model: Model;
  portable: PortableRuleBase;
  conditionLowerer: ConditionLowerer;
  output: number;
  outputLowerer: OutputLowerer;
}

/**
 * Handles the regions where no rule fires for one output: sets the target's default value, adds gap-filling
 * rules, or adds a note on the target's behaviour. Returns the added rules. `outputIndex` indexes
 * `portable.outputs`.
 */
export function coverGaps(
  { model, portable, conditionLowerer, output, outputLowerer }: OutputExportContext,
  outputIndex: number,
  shouldFillGaps: boolean,
): PortableRule[] {
  const ruleBase = model.base;
  const { name, source } = ruleBase.variables[output];
  const { tool, gapBehaviour } = EXPORT_TARGETS[portable.target];
  const otherwise = ruleBase.otherwise.find((consequent) => consequent.output === output);
  const line = (otherwise?.source ?? source)?.line;
  if (otherwise?.kind === 'formula' && otherwise.formula.parts.length > 0) {
    throw new InputError(
      `${tool} has no formula for where no rule fires. Give "otherwise" a number or a term.`,
      line,
    );
  }
  if (otherwise && portable.target !== 'fis') {
    const defaultConclusion = compile({ ...ruleBase, rules: [], networks: [] }).concludeOutput(
      output,
      ruleBase.variables.map(({ min }) => min),
    );
    outputLowerer.defaultValue = defaultConclusion.value ?? undefined;
    portable.notes.addInfo(
      'gaps',
      `${tool} won't interpolate, and needn't: "otherwise" becomes the default of ${name}.`,
      line,
    );
    return [];
  }
  if (!otherwise && !shouldFillGaps) {
    if (
      ruleBase.rules.length > MAX_RULES_FOR_GAP_SEARCH ||
      findGapBoxes(ruleBase, output, 1).boxes.length > 0
    ) {
      portable.notes.addWarning(
        'gaps',
        `${tool} won't interpolate. Where no rule fires, it gives ${gapBehaviour} for ${name}.`,
        line,
      );
    } else
      portable.notes.addInfo(
        'gaps',
        `${tool} won't interpolate, but no gap was found between the rules for ${name}.`,
        line,
      );
    return [];
  }

  const filling = fillGaps(model, output);
  const summary = otherwise
    ? `A .fis file has no default, so "otherwise" becomes ${formatCount(filling.cells.length, 'rule')} for ${name}.`
    : describeGapFilling(filling, ruleBase, output);
  portable.notes.addInfo('gaps', `${tool} won't interpolate. ${summary}`, line);
  if (!filling.isComplete) {
    const message = `Some gaps of ${name} may remain, where Lacuna is undecided too or their edges are too intricate.`;
    portable.notes.addWarning('gaps-left', `${message} There ${tool} gives ${gapBehaviour}.`, line);
  }
  return filling.cells.map(({ cell, value }) => {
    const condition = createJunction(
      'and',
      cell.map((interval, axis) =>
        conditionLowerer.crispLowerer.createMembershipCondition(filling.inputs[axis], interval),
      ),
    );
    return {
      condition: condition === TRUE_CONDITION ? conditionLowerer.crispLowerer.createTautology() : condition,
      consequents: [{ output: outputIndex, term: outputLowerer.getTermForValue(value) }],
      weight: 1,
      line,
    };
  });
}

function describeGapFilling(
  { cells, meanError, maxError }: GapFilling,
  { variables }: RuleBase,
  output: number,
): string {
  const { name, scale } = variables[output];
  if (cells.length === 0) return `No rules were added for ${name}.`;
  const prefix = `The gaps of ${name} are filled with ${formatCount(cells.length, 'rule')}. At random points in them,`;
  if (scale !== 'numeric') return `${prefix} ${formatPercent(1 - meanError)} get Lacuna's label.`;
  return `${prefix} the result is off Lacuna's by ${formatPercent(meanError)} of the range on average, and ${formatPercent(maxError)} at most.`;
}
