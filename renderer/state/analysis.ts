import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import type { CaseResult } from '../../shared/inference/cases';
import type { Problem } from '../../shared/problem';
import { createDefaultSettings, type Variable } from '../../shared/rule-base';
import type { EngineApi } from '../engine/engine.worker';
import { createJob } from '../engine/job';
import type { ParseSummary, ParserApi } from '../engine/parser.worker';
import { getRuleHeading, type RuleHeading, type RuleBaseSummary } from '../engine/summary';
import type { OutputWeights } from '../engine/output-weights';
import { engineWorker, parserWorker } from '../engine/workers';
import { useDocumentStore } from './document';

/** The timeout exceeds the time that a large rule base takes, so that only sampling is aborted. */
const JOB_OPTIONS = { staleTimeoutMs: 800 };

/**
 * Analysis of the document's text. While the text has errors, everything except the problems describes the
 * last valid text.
 */
export const useAnalysisStore = defineStore('analysis', () => {
  const document = useDocumentStore();
  const parseJob = createJob<ParserApi, ParseSummary>(parserWorker, JOB_OPTIONS);
  const analysisJob = createJob<EngineApi, unknown>(engineWorker, JOB_OPTIONS);

  const lastParse = shallowRef<{ text: string; problems: Problem[] }>();
  const lastValidParse = shallowRef<{ text: string; summary: RuleBaseSummary }>();
  const weightResults = shallowRef<{ text: string; outputs: OutputWeights[] }>();
  const caseRun = shallowRef<{ text: string; results: CaseResult[] }>();
  /** The weights are being sampled, and `weightResults` belongs to an earlier text. */
  const weightsPending = shallowRef(false);

  const text = computed(() => lastValidParse.value?.text);
  const problems = computed(() => lastParse.value?.problems ?? []);
  const errors = computed(() => problems.value.filter(({ severity }) => severity === 'error'));
  const variables = computed(() => lastValidParse.value?.summary.variables ?? []);
  const getVariableIndices = (role: Variable['role']): number[] =>
    variables.value.flatMap((variable, index) => (variable.role === role ? [index] : []));

  async function parseDocument(): Promise<void> {
    const { text } = document;
    const result = await parseJob.run((parser) => parser.parseText(text));
    if (!result) return;
    lastParse.value = { text, problems: result.problems };
    if (result.summary && text !== lastValidParse.value?.text)
      lastValidParse.value = { text, summary: result.summary };
  }

  /** Uses separate worker calls, so that a conclusion that needs no weights can be computed between them. */
  function computeWeightsAndCases(analysedText: string): void {
    const isStale = (): boolean => analysedText !== text.value;
    void analysisJob.run(async (engine) => {
      const needsSampling = !isStale() && (await engine.needsWeightSampling(analysedText));
      if (isStale()) return;
      weightsPending.value = needsSampling;
      const outputs = await engine.computeOutputWeights(analysedText);
      if (isStale()) return;
      weightResults.value = { text: analysedText, outputs };
      weightsPending.value = false;
      const results = await engine.runCases(analysedText);
      if (!isStale()) caseRun.value = { text: analysedText, results };
    });
  }

  function resetAnalysis(): void {
    lastParse.value = lastValidParse.value = weightResults.value = caseRun.value = undefined;
    weightsPending.value = false;
  }

  watch(() => document.documentId, resetAnalysis, { flush: 'sync' });
  watch([() => document.text, () => document.documentId], parseDocument, { immediate: true });
  // Synchronous, so that `weightsPending` is set before a conclusion starts the sampling.
  watch(lastValidParse, (parse) => parse && computeWeightsAndCases(parse.text), { flush: 'sync' });

  return {
    problems,
    errors,
    /** The text that `problems` refers to. */
    checkedText: computed(() => lastParse.value?.text),
    text,
    outOfDate: computed(() => errors.value.length > 0 || parseJob.error !== undefined),
    /** The analysis is of the editor's current text, so its indices and offsets are valid for edits. */
    isCurrent: computed(() => text.value === document.text),
    busy: computed(() => parseJob.running || analysisJob.running),
    workerError: computed(() => parseJob.error ?? analysisJob.error),
    title: computed(() => lastValidParse.value?.summary.title),
    variables,
    inputs: computed(() => getVariableIndices('input')),
    outputs: computed(() => getVariableIndices('output')),
    cases: computed(() => lastValidParse.value?.summary.cases ?? []),
    settings: computed(() => lastValidParse.value?.summary.settings ?? createDefaultSettings()),
    ruleCount: computed(() => lastValidParse.value?.summary.ruleNames.length ?? 0),
    getRuleHeading: (ruleIndex: number): RuleHeading =>
      getRuleHeading(lastValidParse.value?.summary, ruleIndex),
    weightResults,
    weightsPending: computed(() => weightsPending.value && analysisJob.running),
    caseRun,
  };
});
