import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import type { Observation, Observed } from '../../shared/rule-base';
import type { ObservationEvaluation } from '../engine/evaluate-observation';
import type { EngineApi } from '../engine/engine.worker';
import { createJob } from '../engine/job';
import { engineWorker } from '../engine/workers';
import { useAnalysisStore } from './analysis';
import { useDocumentStore } from './document';
import { useLayoutStore } from './layout';
import {
  migrateRenamedValues,
  namedValuesToObservation,
  mergeObservation,
  type NamedValues,
} from './named-values';

/** The observation in the Try view, and its evaluation. */
export const useObservationStore = defineStore('observation', () => {
  const document = useDocumentStore();
  const analysis = useAnalysisStore();
  const layout = useLayoutStore();
  // Dragging a slider must never restart the worker, which may be sampling the weights that the evaluation
  // needs.
  const evaluationJob = createJob<EngineApi, ObservationEvaluation | undefined>(engineWorker, {
    staleTimeoutMs: Infinity,
    publishStaleResults: true,
  });

  /** `undefined` until the document's initial observation is set. */
  const storedValues = shallowRef<NamedValues>();
  const values = computed(() =>
    namedValuesToObservation(storedValues.value ?? new Map(), analysis.variables),
  );

  function storeObservation(observation: Observation): void {
    storedValues.value = mergeObservation(storedValues.value ?? new Map(), analysis.variables, observation);
  }

  function setValue(variableIndex: number, value: Observed): void {
    storeObservation(Object.assign([], { [variableIndex]: value }));
  }

  /** Replaces the observation and shows the Try view. Inputs that `observation` omits are unknown. */
  function tryObservation(observation: Observation): void {
    storeObservation(analysis.variables.map((_, variableIndex) => observation[variableIndex] ?? null));
    layout.showView('try');
  }

  function evaluateObservation(): void {
    // The text is read when the task starts, so that a retry on a restarted worker does not use stale text.
    void evaluationJob.run(async (engine) => {
      const { text, variables, cases } = analysis;
      if (text === undefined) return undefined;
      if (storedValues.value) {
        const observation = values.value;
        return { text, variables, observation, outputs: await engine.evaluateObservation(text, observation) };
      }
      const initialObservation = cases[0]?.given ?? (await engine.findInterpolatedObservation(text)) ?? [];
      if (!storedValues.value && text === analysis.text) storeObservation(initialObservation);
      return undefined;
    });
  }

  function resetObservation(): void {
    storedValues.value = undefined;
    evaluationJob.clear();
  }

  watch(() => document.documentId, resetObservation, { flush: 'sync' });
  watch(
    () => analysis.variables,
    (newVariables, oldVariables) =>
      (storedValues.value &&= migrateRenamedValues(storedValues.value, oldVariables, newVariables)),
  );
  watch(values, evaluateObservation, { immediate: true });

  return {
    values,
    evaluation: computed(() => evaluationJob.result),
    /** `evaluation` belongs to an earlier text or observation. */
    pending: computed(() => evaluationJob.running),
    workerError: computed(() => evaluationJob.error),
    setValue,
    tryObservation,
  };
});
