<script setup lang="ts">
import { computed, ref } from 'vue';
import type { Dataset } from '../../../../shared/learning/learner';
import type { DecisionGraph } from '../../../../shared/learning/tsk/decision-graph';
import { formatPercent } from '../../../../shared/text/numbers';
import { formatCount, groupDigits } from '../../../../shared/text/words';
import AppButton from '../../../components/AppButton.vue';
import AppPanel from '../../../components/AppPanel.vue';
import NumberField from '../../../components/NumberField.vue';
import DecisionChart from './DecisionChart.vue';
import FlaggedRows from './FlaggedRows.vue';

const props = defineProps<{ graph: DecisionGraph; dataset: Dataset; lines?: number[] }>();
const emit = defineEmits<{ commit: [threshold: number] }>();

const threshold = ref(props.graph.threshold);
const flaggedRows = computed(() => props.graph.rows.filter(({ score }) => score < threshold.value));
const getLineNumber = (rowIndex: number): number => props.lines?.[rowIndex] ?? rowIndex + 1;

const summary = computed(() => {
  const [flaggedCount, totalCount] = [flaggedRows.value.length, props.graph.rows.length];
  if (flaggedCount === 0) return `None of the ${formatCount(totalCount, 'row')} is flagged.`;
  return `${groupDigits(flaggedCount)} of ${formatCount(totalCount, 'row')} (${formatPercent(flaggedCount / totalCount)}) ${flaggedCount === 1 ? 'is' : 'are'} flagged.`;
});

function commitThreshold(value = props.graph.threshold): void {
  threshold.value = value;
  emit('commit', value);
}
</script>

<template>
  <AppPanel title="Unusual rows (decision graph)">
    <template #actions>
      <AppButton v-if="threshold !== graph.threshold" small variant="quiet" @click="commitThreshold()"
        >Reset</AppButton
      >
      <label class="row">
        <span class="small muted">Flag below</span>
        <NumberField label="Flag below" :model-value="threshold" @update:model-value="commitThreshold" />
      </label>
    </template>
    <p>
      <strong>{{ summary }}</strong>
      Rows below the line are unlike any that the rules describe. Drag it to flag more or fewer. It is saved
      with the rules, and a new row below it is marked as extrapolated.
    </p>
    <DecisionChart
      v-model="threshold"
      :graph
      :get-line-number
      :description="summary"
      @commit="commitThreshold(threshold)"
    />
    <FlaggedRows
      v-if="flaggedRows.length > 0"
      :rows="flaggedRows"
      :dataset
      :get-line-number
      :shows-isolation="graph.networkCount > 0"
    />
  </AppPanel>
</template>
