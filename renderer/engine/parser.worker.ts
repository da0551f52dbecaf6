// A worker that only parses, so that error reporting is never blocked by a computation.
import { expose } from 'comlink';
import { readRuleBase } from '../../shared/language/read';
import type { Problem } from '../../shared/problem';
import { summariseRuleBase, type RuleBaseSummary } from './summary';

export interface ParseSummary {
  problems: Problem[];
  summary: RuleBaseSummary | undefined;
}

const parserApi = {
  parseText(text: string): ParseSummary {
    const { base: ruleBase, problems } = readRuleBase(text);
    return { problems, summary: ruleBase && summariseRuleBase(ruleBase) };
  },
};

export type ParserApi = typeof parserApi;

expose(parserApi);
