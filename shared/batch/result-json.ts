// Conclusions with names instead of indices, as printed by `lacuna infer --json`.
import type { Caution } from '../explain/cautions';
import type { Outline } from '../fuzzy/trapezoid';
import type { Novelty } from '../inference/conclusion';
import type { Interpolation } from '../inference/interpolation-trace';
import type { Model } from '../inference/model';
import { getRuleName, getVariableIndicesByRole, type RuleBase, type Status } from '../rule-base';
import { formatRowFault, isFault, type RowFault, type RowReading } from './observations';
import { createCautionAnnotator, mayBeInterpolated, type CautionedConclusion } from './cautioned-conclusions';
import { nameTrace, type NamedTrace } from './named-trace';

export interface NamedConclusion {
  status: Status;
  value: number | string | null;
  /** See `Conclusion.interval` and `Conclusion.alternatives`. Labels are given by name. */
  interval?: [low: number | string, high: number | string];
  alternatives?: string[];
  /** Absent if there are none. */
  cautions?: Caution[];
  rules: string[];
  notes: string[];
  /**
   * `shares` and `intermediate` are present for an interpolated conclusion; `set`, `scale` and `move` also
   * require a numeric output.
   */
  shares?: Record<string, number>;
  intermediate?: Record<string, Outline>;
  set?: Outline;
  scale?: number;
  move?: number;
  /** Present if a fired value was mixed with the interpolated one, to which `shares` refers. */
  fired?: { value: number; share: number };
  outlier?: Novelty;
  trace?: NamedTrace;
}

export interface NamedResult {
  conclusions: Record<string, NamedConclusion>;
  error?: Omit<RowFault, 'unclear'>;
}

function toNamedInterpolation(
  ruleBase: RuleBase,
  { chosen, inputs, transformation, mixture }: Interpolation,
): Partial<NamedConclusion> {
  const shares = new Map<string, number>();
  for (const { rule, share } of chosen.toSorted((a, b) => a.rule - b.rule)) {
    const name = getRuleName(ruleBase, rule);
    shares.set(name, (shares.get(name) ?? 0) + share);
  }
  const trapezoids = inputs.flatMap(({ variable, intermediate }) =>
    intermediate ? [[ruleBase.variables[variable].name, intermediate] as const] : [],
  );
  return {
    shares: Object.fromEntries(shares),
    intermediate: Object.fromEntries(trapezoids),
    ...(transformation && {
      set: transformation.set,
      scale: transformation.scale,
      move: transformation.move,
    }),
    ...(mixture && { fired: { value: mixture.firedValue, share: mixture.firedShare } }),
  };
}

/**
 * Replaces the indices in `conclusion` with names. The interpolation details are included only if
 * `conclusion` has a trace.
 */
export function nameConclusion(ruleBase: RuleBase, conclusion: CautionedConclusion): NamedConclusion {
  const { output, status, value, interval, alternatives, cautions, rules, notes, novelty, trace } =
    conclusion;
  const { scale, terms } = ruleBase.variables[output];
  const nameValue = (numberOrLabel: number): number | string =>
    scale === 'numeric' ? numberOrLabel : terms[numberOrLabel].name;
  return {
    status,
    value: value === null ? null : nameValue(value),
    ...(interval && { interval: [nameValue(interval[0]), nameValue(interval[1])] }),
    ...(alternatives && { alternatives: alternatives.map((label) => terms[label].name) }),
    ...(cautions?.length && { cautions }),
    rules: rules.map((rule) => getRuleName(ruleBase, rule)).sort(),
    notes: notes.map((note) => note.text),
    ...(trace?.interpolation && toNamedInterpolation(ruleBase, trace.interpolation)),
    ...(novelty && { outlier: novelty }),
  };
}

function createUndecidedResult(ruleBase: RuleBase, fault: RowFault): NamedResult {
  const conclusion: NamedConclusion = {
    status: 'undecided',
    value: null,
    rules: [],
    notes: [formatRowFault(fault)],
  };
  const entries = getVariableIndicesByRole(ruleBase, 'output').map((output) => [
    ruleBase.variables[output].name,
    conclusion,
  ]);
  const { line, column, message } = fault;
  return { conclusions: Object.fromEntries(entries), error: { line, column, message } };
}

/** Returns a function that runs inference on one row. With `includesTrace`, each conclusion has a `trace`. */
export function createNamedRowEvaluator(
  model: Model,
  includesTrace = false,
): (parsedRow: RowReading) => NamedResult {
  const { base: ruleBase } = model;
  const addCautions = createCautionAnnotator(model);
  // `shares` needs a trace, which is wasted on a matched row. The previous row predicts whether this one
  // needs it, so that a sequence of similar rows is evaluated once each. The result is the same either way.
  let needsTrace = includesTrace;
  return (parsedRow) => {
    if (isFault(parsedRow)) return createUndecidedResult(ruleBase, parsedRow);
    const hasTrace = needsTrace;
    let conclusions = model.conclude(parsedRow, { trace: hasTrace });
    needsTrace = includesTrace || conclusions.some(mayBeInterpolated);
    if (needsTrace && !hasTrace) conclusions = model.conclude(parsedRow, { trace: true });
    const entries = addCautions(parsedRow, conclusions).map((conclusion) => {
      const { output, trace } = conclusion;
      const namedConclusion = nameConclusion(ruleBase, conclusion);
      if (includesTrace && trace) namedConclusion.trace = nameTrace(model, output, trace);
      return [ruleBase.variables[output].name, namedConclusion];
    });
    return { conclusions: Object.fromEntries(entries) };
  };
}
