<script setup lang="ts">
import { computed, ref } from 'vue';
import type { LabelChange } from '../../../shared/explain/what-if';
import { STATUSES } from '../../../shared/rule-base';
import ChartCard from '../../charts/ChartCard.vue';
import AppButton from '../../components/AppButton.vue';
import AppPanel from '../../components/AppPanel.vue';
import JobProgress from '../../components/JobProgress.vue';
import ShowMore from '../../components/ShowMore.vue';
import { snapToStep } from '../../components/value-steps';
import { watchWhileActive } from '../../components/watch-while-active';
import type { ObservationEvaluation, OutputEvaluation } from '../../engine/evaluate-observation';
import { createJob } from '../../engine/job';
import { useObservationStore } from '../../state/observation';
import { selectImportantInputs } from './important-inputs';
import LegendKey from './LegendKey.vue';
import { STATUS_DASHES, createWhatIfChart } from './what-if-chart';
import type { WhatIfApi, WhatIfCurve } from './what-if.worker';
import { whatIfWorker } from './workers';

const MAX_LISTED_CHANGES = 5;

interface WhatIfResult {
  evaluation: ObservationEvaluation;
  selectedOutput: OutputEvaluation;
  inputCount: number;
  curves: WhatIfCurve[];
  changes: LabelChange[];
}

const props = defineProps<{ evaluation: ObservationEvaluation; selectedOutput: OutputEvaluation }>();
const observation = useObservationStore();
const job = createJob<WhatIfApi, WhatIfResult>(whatIfWorker, {
  staleTimeoutMs: 2000,
  publishStaleResults: true,
});
const visibleInputCount = ref(9);

watchWhileActive(
  () => [props.selectedOutput, visibleInputCount.value],
  () => {
    const { evaluation, selectedOutput } = props;
    const requestArgs = [evaluation.text, selectedOutput.conclusion.output] as const;
    void job.run(async (api) => {
      const allInputs = (await api.getInputs(...requestArgs)).map((variable) => ({ variable }));
      const inputs = selectImportantInputs(selectedOutput, allInputs, visibleInputCount.value).map(
        ({ variable }) => variable,
      );
      const curves = await api.computeCurves(...requestArgs, evaluation.observation, inputs);
      const changes = await api.findSmallestChanges(...requestArgs, evaluation.observation);
      return { evaluation, selectedOutput, inputCount: allInputs.length, curves, changes };
    });
  },
);

const charts = computed(() => {
  if (!job.result) return [];
  const { evaluation, selectedOutput, curves } = job.result;
  const outputName = evaluation.variables[selectedOutput.conclusion.output].name;
  return curves.map((curve) => {
    const input = evaluation.variables[curve.input];
    const setInputValue = (x: number): void =>
      observation.setValue(curve.input, input.scale === 'numeric' ? snapToStep(input, x) : x);
    return {
      title: `If ${input.name} changes`,
      label: `Chart of ${outputName} as ${input.name} changes and the other inputs stay as they are.`,
      config: createWhatIfChart(evaluation, selectedOutput.conclusion, curve, setInputValue),
    };
  });
});
const statuses = computed(() =>
  STATUSES.filter(
    (status) =>
      status !== 'undecided' &&
      job.result?.curves.some(({ points }) => points.some((point) => point.status === status)),
  ),
);
const hasIntervals = computed(() =>
  job.result?.curves.some(({ points }) => points.some(({ interval }) => interval)),
);
const isLabelConclusion = computed(() => {
  const { output, value } = props.selectedOutput.conclusion;
  return value !== null && props.evaluation.variables[output].scale !== 'numeric';
});
</script>

<template>
  <div class="stack">
    <AppPanel v-if="job.result && isLabelConclusion" title="The smallest changes that give another label">
      <div
        v-for="{ input, to, text } in job.result.changes.slice(0, MAX_LISTED_CHANGES)"
        :key="input"
        class="row change"
      >
        <p>{{ text }}</p>
        <AppButton small :aria-label="`Try it: ${text}`" @click="observation.setValue(input, to)"
          >Try it</AppButton
        >
      </div>
      <p v-if="job.result.changes.length === 0" class="muted">
        No change to a single known input gives another label.
      </p>
    </AppPanel>
    <div class="chart-grid curves">
      <ChartCard v-for="chart in charts" :key="chart.title" v-bind="chart" />
    </div>
    <div v-if="job.result" class="row legend small muted">
      <span v-for="status in statuses" :key="status" class="row key">
        <svg width="20" height="2" aria-hidden="true">
          <path
            d="M0 1h20"
            stroke-width="2"
            :stroke="`var(--status-${status})`"
            :stroke-dasharray="STATUS_DASHES[status].join(' ')"
          />
        </svg>
        {{ status }}
      </span>
      <LegendKey v-if="hasIntervals" kind="band">Likely range</LegendKey>
      <span>The ring is the observation. Click a curve to try that value.</span>
    </div>
    <ShowMore v-model="visibleInputCount" :total="job.result?.inputCount ?? 0" noun="inputs" />
    <JobProgress :job="job" label="Varying each input" />
  </div>
</template>

<style scoped>
.curves {
  --chart-width: clamp(270px, 28cqw, 400px);
  --chart-height: clamp(170px, round(24cqh, 1px), 260px);
}
.change {
  justify-content: space-between;
  overflow-wrap: anywhere;
}
.legend {
  flex-wrap: wrap;
  column-gap: var(--space-3);
}
.key {
  gap: 5px;
}
</style>
