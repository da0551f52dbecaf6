<script setup lang="ts">
import type { ChartConfiguration, ChartDataset, Point } from 'chart.js';
import { proxy } from 'comlink';
import { computed, onMounted, shallowRef, toRaw } from 'vue';
import type { Dataset, LearnOptions } from '../../../../shared/learning/learner';
import type { ErrorByNetworkCount } from '../../../../shared/learning/tsk/error-by-network-count';
import { formatNumber } from '../../../../shared/text/numbers';
import { formatCount } from '../../../../shared/text/words';
import ChartCanvas from '../../../charts/ChartCanvas.vue';
import { createAxisStyle, getThemeColour } from '../../../charts/theme';
import AppButton from '../../../components/AppButton.vue';
import AppPanel from '../../../components/AppPanel.vue';
import JobProgress from '../../../components/JobProgress.vue';
import { useTskJob } from './tsk-job';

/** `networkCount` is the number of networks in the learned model. */
const props = defineProps<{
  dataset: Dataset;
  form: 'default' | 'published';
  networkCount: number;
  options: LearnOptions;
}>();

const job = useTskJob<true>();
const errors = shallowRef<ErrorByNetworkCount>();

function compareNetworkCounts(): void {
  const options = { seed: props.options.seed, parameters: { ...props.options.parameters } };
  const onPartialResult = (partialResult: ErrorByNetworkCount): void => void (errors.value = partialResult);
  void job.run(async (api, reportProgress) => {
    await api.streamErrorByNetworks(
      toRaw(props.dataset),
      props.form,
      props.networkCount,
      options,
      reportProgress,
      proxy(onPartialResult),
    );
    return true;
  });
}
onMounted(compareNetworkCounts);

const points = computed(() => errors.value?.points ?? []);
const formatError = (error: number): string => formatNumber(error, 3);

const errorMetrics = computed(() => {
  const [zeroNetworkPoint] = points.value;
  const selectedPoint =
    points.value.find(({ networks }) => networks === (props.networkCount || 3)) ?? zeroNetworkPoint;
  const networkCountText = formatCount(selectedPoint.networks, 'network');
  return [
    { title: 'Rules alone (t = 0)', error: zeroNetworkPoint.withRules },
    { title: `Rules with ${networkCountText}`, error: selectedPoint.withRules },
    { title: `${networkCountText} alone`, error: selectedPoint.alone ?? 0 },
  ];
});

const summaryText = computed(() => {
  const ratio = errorMetrics.value[0].error / errorMetrics.value[1].error;
  return ratio > 1.1
    ? `Without networks the error is ${formatNumber(ratio, 2)} times as large, so the readable rules are not the whole model.`
    : 'The networks add little here. Rules with no network would do as well, and be the whole model.';
});

const config = computed((): ChartConfiguration<'scatter'> => {
  const createLineSeries = (label: string, colourToken: string, data: Point[]): ChartDataset<'scatter'> => {
    const colour = getThemeColour(colourToken);
    return { label, data, showLine: true, borderColor: colour, backgroundColor: colour, borderWidth: 1.5 };
  };
  const maxNetworkCount = points.value[points.value.length - 1].networks;
  const withRules = points.value.map(({ networks, withRules }) => ({ x: networks, y: withRules }));
  const alone = points.value.flatMap(({ networks, alone }) =>
    alone === undefined ? [] : [{ x: networks, y: alone }],
  );
  const [x, y] = [createAxisStyle('Networks (t)'), createAxisStyle('Error on held-out rows (Err)')];
  return {
    type: 'scatter',
    data: {
      datasets: [
        {
          ...createLineSeries('Rules with networks', '--accent', withRules),
          pointRadius: withRules.map(({ x }) => (x === props.networkCount ? 6 : 3)),
          clip: false,
        },
        {
          ...createLineSeries('Networks alone', '--warn', alone),
          borderDash: [5, 3],
          pointStyle: 'triangle',
          pointRadius: 4,
          clip: false,
        },
        {
          ...createLineSeries('Rules alone (t = 0)', '--text-muted', [
            withRules[0],
            { ...withRules[0], x: maxNetworkCount },
          ]),
          borderDash: [2, 3],
          pointStyle: 'line',
          pointRadius: 0,
        },
      ],
    },
    options: {
      layout: { padding: { right: 8 } },
      scales: {
        x: { ...x, min: 0, max: maxNetworkCount, ticks: { ...x.ticks, precision: 0 } },
        y: {
          ...y,
          min: 0,
          grace: '5%',
          ticks: { ...y.ticks, maxTicksLimit: 6, callback: (value) => formatError(Number(value)) },
        },
      },
      plugins: {
        legend: { display: true, position: 'bottom', labels: { usePointStyle: true, boxHeight: 6 } },
        tooltip: {
          callbacks: { label: ({ dataset, parsed }) => `${dataset.label}: ${formatError(parsed.y ?? 0)}` },
        },
      },
    },
  };
});
</script>

<template>
  <AppPanel title="What the networks add">
    <template #actions>
      <span v-if="errors" class="small muted"
        >On {{ formatCount(errors.testedRowCount, 'held-out row') }}</span
      >
      <AppButton v-if="!job.running && !job.result" small @click="compareNetworkCounts"
        >Compare again</AppButton
      >
    </template>
    <JobProgress :job label="Learning with more and fewer networks" />
    <template v-if="errors">
      <p>{{ summaryText }}</p>
      <dl class="metrics">
        <div v-for="{ title, error } in errorMetrics" :key="title">
          <dt class="small muted">{{ title }}</dt>
          <dd class="numeric">{{ formatError(error) }}</dd>
        </div>
      </dl>
      <div class="plot"><ChartCanvas :config label="Error against the number of networks" /></div>
    </template>
    <p v-else class="muted">
      The error with no network, and of the networks alone, will show how much of the accuracy is the rules'
      own.
    </p>
  </AppPanel>
</template>

<style scoped>
.metrics {
  display: flex;
  flex-wrap: wrap;
  gap: var(--space-2) var(--space-6);
  margin: 0;
}
dd {
  margin: 0;
  font-weight: 600;
}
.plot {
  height: 230px;
}
</style>
