<script setup lang="ts">
import { computed } from 'vue';
import type { OutputSummary } from '../../../shared/batch/batch-run';
import type { Score } from '../../../shared/batch/scores';
import type { Variable } from '../../../shared/rule-base';
import { formatNumber } from '../../../shared/text/numbers';
import { formatCount, groupDigits } from '../../../shared/text/words';
import AppCallout from '../../components/AppCallout.vue';
import AppPanel from '../../components/AppPanel.vue';
import MetricList from '../../components/MetricList.vue';
import PredictionChart from '../../data/PredictionChart.vue';
import ConfusionMatrix from '../../data/ConfusionMatrix.vue';
import { formatRate } from '../../../shared/batch/format-rate';

const { score, summary, output } = defineProps<{ score: Score; summary: OutputSummary; output: Variable }>();
const emit = defineEmits<{ pick: [actual: number, predicted: number | null] }>();

const metrics = computed(() => {
  const formatError = (error: number | null): string =>
    error === null ? '–' : `${formatNumber(error, 3)} ${output.unit ?? ''}`;
  const rowsMetric = { label: 'Rows scored', value: groupDigits(score.rows), detail: 'with a true outcome' };
  const undecidedMetric = { label: 'Undecided', value: groupDigits(score.undecided) };
  if (score.kind === 'labels') {
    const accuracy = formatRate(score.rows > 0 ? score.accuracy : null);
    const detail = `${groupDigits(score.correct)} right`;
    return [
      { label: 'Accuracy', value: accuracy, detail },
      rowsMetric,
      { ...undecidedMetric, detail: 'counted as wrong' },
    ];
  }
  return [
    { label: 'Average error', value: formatError(score.meanAbsoluteError), detail: 'mean absolute' },
    {
      label: 'Typical error (RMSE)',
      value: formatError(score.rootMeanSquareError),
      detail: 'root mean square',
    },
    rowsMetric,
    { ...undecidedMetric, detail: 'left out' },
  ];
});
</script>

<template>
  <div class="view-body stack">
    <AppPanel :title="`Your rules for ${output.name}`">
      <MetricList :facts="metrics" />
      <ConfusionMatrix
        v-if="score.kind === 'labels'"
        :score="score"
        @pick="(...cell) => emit('pick', ...cell)"
      />
    </AppPanel>
    <AppCallout v-if="summary.invalidOutcomes.count > 0" tone="warn">
      In {{ formatCount(summary.invalidOutcomes.count, 'row') }} the true outcome is not a
      {{ score.kind === 'labels' ? `label of ${output.name}` : 'number' }}, and isn’t scored. The first is
      {{ summary.invalidOutcomes.first }}.
    </AppCallout>
    <template v-if="score.kind === 'numbers' && summary.sample.truth.length > 0">
      <figure class="plot">
        <PredictionChart :pairs="summary.sample" :target="output.name" :unit="output.unit" />
      </figure>
      <p v-if="summary.sample.truth.length < score.rows - score.undecided" class="small muted">
        The chart shows {{ formatCount(summary.sample.truth.length, 'row') }}, evenly spread through the file.
      </p>
    </template>
  </div>
</template>

<style scoped>
.plot {
  flex: 1 0 260px;
  min-height: 0;
  max-height: 520px;
}
</style>
