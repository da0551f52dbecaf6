import { getMatchThreshold } from '../rule-base';
import { StepBudget } from '../step-budget';
import type { OutputAuditContext } from './audit-context';
import { describeTransition } from './describe-transition';
import { USE_CONTINUOUS_QUICK_FIX, type CheckResult, type Finding } from './finding';
import { classifyJump, getMinJumpSize, locateDiscontinuity, type Jump, type JumpCause } from './jump-causes';
import { LineScanner } from './line-scanner';

const MAX_FINDINGS = 5;
const MAX_EXAMINED_JUMPS = 100;
const RULE_EVALUATION_BUDGET = 6e5;
const MIN_INFERENCE_COUNT = 1000;
/** Confirming a discontinuity is charged less than it costs, so that a few of them don't end the search. */
const DISCONTINUITY_STEP_COST = 5;

/** Only `crisp-term` is likely to be a mistake. The other causes follow from a deliberate choice or from the method. */
const ADVICE_BY_CAUSE: Record<Exclude<JumpCause, 'method'>, string> = {
  'crisp-term': 'Let the terms slope and overlap if the change should be gradual.',
  comparison: 'A comparison draws a hard limit here. Use sloping terms if the change should be gradual.',
  priority: 'A rule of higher priority takes over as soon as it fires at all.',
  threshold: 'A rule drops out here, as its strength crosses the threshold.',
  otherwise: '“Otherwise” takes over as soon as no rule fires.',
  'low-strength': 'The rules hardly hold here, so a small change tips the balance.',
  defuzzifier: "This output's defuzzifier picks the strongest conclusion, and doesn't blend.",
  upstream: 'An earlier output that these rules test changes in a step here.',
  'fired-label': 'A rule decides the label as soon as it fires at all.',
  interpolation: 'The method of interpolation causes this, not the rules.',
};

function describeCause({ ruleBase, output, hasOtherwise }: OutputAuditContext, cause: JumpCause): string {
  if (cause === 'low-strength' && !hasOtherwise && getMatchThreshold(ruleBase, output) === 0)
    return `${ADVICE_BY_CAUSE[cause]} Under “continuous”, “set match = 0.5” lets them give way to interpolation.`;
  if (cause !== 'method') return ADVICE_BY_CAUSE[cause];
  return (
    `The “${ruleBase.settings.interpolation}” method causes this, not the rules. ` +
    'With “set interpolation = continuous” there is no jump here, though other values move too.'
  );
}

/** Returns the finding for `jump`, or an empty array if the jump is expected for an ordered output. */
function createJumpFindings(context: OutputAuditContext, jump: Jump): Finding[] {
  const { ruleBase, output } = context;
  const { observations, conclusions, rules, text } = describeTransition(context, jump);
  // A fired rule yields its consequent label, never a mean, so outside gaps any two labels may be adjacent.
  if (
    ruleBase.variables[output].scale === 'ordered' &&
    !conclusions.some(({ trace }) => trace?.interpolation)
  )
    return [];
  const cause = classifyJump(context, jump, conclusions);
  const changedRule =
    rules.find((rule) => conclusions.some((conclusion) => !conclusion.rules.includes(rule))) ?? rules[0];
  return [
    {
      code: 'jump',
      severity: cause === 'crisp-term' ? 'warning' : 'info',
      message: `${ruleBase.variables[output].name} jumps ${text} ${describeCause(context, cause)}`,
      source: ruleBase.rules[changedRule]?.source ?? ruleBase.variables[output].source,
      rules,
      output,
      observations,
      remedies: cause === 'method' ? [USE_CONTINUOUS_QUICK_FIX] : [],
    },
  ];
}

/**
 * Returns the largest jump for each comparison value, and for each discontinuity under `continuous` or else each pair
 * of rule sets, largest first.
 */
function scanForJumps(context: OutputAuditContext): Jump[] {
  const { variables, settings } = context.ruleBase;
  const minSize = getMinJumpSize(context);
  const scanner = new LineScanner(context);
  const inputs = context.inputs.filter((input) => variables[input].scale === 'numeric');
  const largestByKey = new Map<string, Jump>();
  for (const input of inputs) {
    const maxSpacing = scanner.resolutions[input] * (1 + 1e-9);
    const budget = new StepBudget(
      context.computeInferenceLimit(RULE_EVALUATION_BUDGET, MIN_INFERENCE_COUNT) / inputs.length,
    );
    for (const { fixedInputs, samples } of scanner.scanLines(input, budget)) {
      for (let sampleIndex = 1; sampleIndex < samples.length; sampleIndex++) {
        const [from, to] = [samples[sampleIndex - 1], samples[sampleIndex]];
        const size = Math.abs(to.outputValue - from.outputValue);
        if (size < minSize || to.inputValue - from.inputValue > maxSpacing) continue;
        const comparisonValue = [from.inputValue, to.inputValue].find((value) =>
          scanner.comparisonValues[input].has(value),
        );
        const jump = { input, fixedInputs, from, to, size, isAtComparison: comparisonValue !== undefined };
        let position = comparisonValue;
        if (settings.interpolation === 'continuous') {
          const inputValues = locateDiscontinuity(context, jump);
          if (!inputValues) continue;
          budget.spend(DISCONTINUITY_STEP_COST);
          position ??= Math.round(inputValues[0] / scanner.resolutions[input] + 0.25);
        }
        const key =
          position === undefined
            ? [from.rules.join(), to.rules.join()].sort().join('|')
            : `${input} ${jump.isAtComparison} ${position}`;
        if (size > (largestByKey.get(key)?.size ?? 0)) largestByKey.set(key, jump);
      }
    }
  }
  return [...largestByKey.values()].sort((a, b) => b.size - a.size);
}

/**
 * Finds adjacent observations whose output values differ by at least `MIN_JUMP_FRACTION` of the range, or
 * between which interpolation skips a label. Under `continuous`, a steep ramp is not a jump.
 */
export function findJumps(context: OutputAuditContext): CheckResult {
  const { scale } = context.ruleBase.variables[context.output];
  if (scale === 'nominal' || (scale === 'ordered' && context.hasOtherwise))
    return { findings: [], truncated: false };
  const jumps = scanForJumps(context);
  const findings = jumps.slice(0, MAX_EXAMINED_JUMPS).flatMap((jump) => createJumpFindings(context, jump));
  findings.sort((a, b) => Number(a.severity === 'info') - Number(b.severity === 'info'));
  return { findings: findings.slice(0, MAX_FINDINGS), truncated: findings.length > MAX_FINDINGS };
}
