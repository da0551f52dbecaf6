import { getRuleName, type RuleBase, type Source } from '../../shared/rule-base';

const SOURCE_FIELD_COUNT = 4;

/**
 * The parts of a rule base that the main thread needs. The rules stay in the workers, because cloning them
 * would block typing.
 */
export interface RuleBaseSummary extends Pick<RuleBase, 'title' | 'variables' | 'cases' | 'settings'> {
  ruleNames: string[];
  /** Each rule's start, end, line and column. */
  ruleSources: Int32Array;
}

export interface RuleHeading {
  name: string;
  source?: Source;
}

export function summariseRuleBase(ruleBase: RuleBase): RuleBaseSummary {
  const { title, variables, cases, settings, rules } = ruleBase;
  const ruleSources = new Int32Array(SOURCE_FIELD_COUNT * rules.length);
  rules.forEach(({ source }, ruleIndex) => {
    if (source)
      ruleSources.set([source.start, source.end, source.line, source.column], SOURCE_FIELD_COUNT * ruleIndex);
  });
  return {
    title,
    variables,
    cases,
    settings,
    ruleSources,
    ruleNames: rules.map((_, ruleIndex) => getRuleName(ruleBase, ruleIndex)),
  };
}

/** Returns a rule's name and source location, or only a default name if `summary` has no such rule. */
export function getRuleHeading(summary: RuleBaseSummary | undefined, ruleIndex: number): RuleHeading {
  if (!summary || ruleIndex >= summary.ruleNames.length) return { name: `rule ${ruleIndex + 1}` };
  const [start, end, line, column] = summary.ruleSources.subarray(SOURCE_FIELD_COUNT * ruleIndex);
  return { name: summary.ruleNames[ruleIndex], source: { start, end, line, column } };
}
