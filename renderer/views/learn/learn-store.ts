import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import type { ColumnPlan } from '../../../shared/learning/columns/plan';
import { METHODS } from '../../../shared/learning/methods';
import type { Derivation } from '../../../shared/learning/time-series';
import { canPredictTarget } from '../../../shared/learning/training';
import { createJob } from '../../engine/job';
import type { DataSource, LearnRequest, LearnResult, DataPreview } from './learn-api';
import type { LearnSession } from './learn-session';
import { learningWorker, previewWorker } from './workers';

/** The Learn view's state: the data source, the learning options, and the preview and learning jobs. */
export const useLearnStore = defineStore('learn', () => {
  const source = shallowRef<DataSource>();
  const previewJob = createJob<LearnSession, DataPreview>(previewWorker, { staleTimeoutMs: Infinity });
  const learningJob = createJob<LearnSession, LearnResult>(learningWorker);

  const selectedTarget = ref<number>();
  /**
   * The user's overrides of the inferred column plans, by column index. They persist when a change of target
   * infers the plans again.
   */
  const columnOverrides = shallowRef<Record<number, Partial<ColumnPlan>>>({});
  const selectedMethod = ref(METHODS[0].name);
  const parameters = ref<Record<string, number | undefined>>({});
  const seed = ref<number>();
  const folds = ref<number>();
  const trainRows = ref<number>();
  const derivations = shallowRef<Derivation[]>([]);

  const columns = computed(() =>
    (previewJob.result?.plan.columns ?? []).map((column, columnIndex) => ({
      ...column,
      ...columnOverrides.value[columnIndex],
    })),
  );
  const target = computed(() => previewJob.result?.plan.target ?? 0);
  const methods = computed(() => {
    const scale = columns.value.at(target.value)?.type === 'numbers' ? 'numeric' : 'nominal';
    return METHODS.filter((method) => canPredictTarget(method, { scale }));
  });
  const method = computed(
    () => methods.value.find(({ name }) => name === selectedMethod.value) ?? METHODS[0],
  );

  const request = computed((): LearnRequest | undefined => {
    if (!source.value || !previewJob.result) return undefined;
    const parameterEntries = method.value.parameters.flatMap(({ name }) => {
      const value = parameters.value[name];
      return value === undefined ? [] : [[name, value] as const];
    });
    return {
      source: source.value,
      trainingDataOptions: {
        columns: columns.value,
        target: target.value,
        derivations: derivations.value,
        trainRows: trainRows.value,
      },
      method: method.value.name,
      seed: seed.value ?? 1,
      parameters: Object.fromEntries(parameterEntries),
      folds: folds.value,
    };
  });
  const isResultStale = computed(
    () => JSON.stringify(learningJob.result?.request) !== JSON.stringify(request.value),
  );

  watch([source, selectedTarget], ([currentSource, targetIndex]) => {
    if (currentSource) void previewJob.run((session) => session.previewData(currentSource, targetIndex));
  });
  watch(
    () => method.value.name,
    () => (parameters.value = {}),
  );

  let lastSourceId = 0;
  function replaceSource(newSource: DataSource | undefined): void {
    previewJob.clear();
    learningJob.clear();
    selectedTarget.value = trainRows.value = undefined;
    columnOverrides.value = {};
    parameters.value = {};
    derivations.value = [];
    source.value = newSource;
  }

  function loadData(name: string, content: Uint8Array | string): void {
    replaceSource({ id: ++lastSourceId, name, data: new Blob([content as BlobPart]) });
  }

  function overrideColumn(columnIndex: number, change: Partial<ColumnPlan>): void {
    columnOverrides.value = {
      ...columnOverrides.value,
      [columnIndex]: { ...columnOverrides.value[columnIndex], ...change },
    };
  }

  async function learnRules(): Promise<void> {
    const currentRequest = request.value;
    if (currentRequest)
      await learningJob.run((session, reportProgress) => session.learnRules(currentRequest, reportProgress));
  }

  return {
    source,
    previewJob,
    learningJob,
    selectedTarget,
    selectedMethod,
    parameters,
    seed,
    folds,
    trainRows,
    derivations,
    columns,
    target,
    methods,
    method,
    isResultStale,
    replaceSource,
    loadData,
    overrideColumn,
    learnRules,
  };
});
