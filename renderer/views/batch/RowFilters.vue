<script setup lang="ts">
import { computed } from 'vue';
import type { OutputSummary } from '../../../shared/batch/batch-run';
import type { RowFilter } from '../../../shared/batch/row-order';
import { CAUTION_TEXTS, type Caution } from '../../../shared/explain/cautions';
import { STATUSES } from '../../../shared/rule-base';
import { groupDigits } from '../../../shared/text/words';

const { rowCount, invalidRowCount, summary } = defineProps<{
  rowCount: number;
  invalidRowCount: number;
  summary: OutputSummary;
}>();
const filter = defineModel<RowFilter>({ required: true });

interface FilterOption {
  filter: RowFilter;
  name: string;
  count: number;
  colour?: string;
}

const filterOptions = computed(() => {
  const { statusCounts, outlierCount, cautionCounts, score } = summary;
  const allOptions: FilterOption[] = [
    { filter: 'all', name: 'all', count: rowCount },
    ...STATUSES.map((status) => ({
      filter: status,
      name: status,
      count: statusCounts[status],
      colour: `--status-${status}`,
    })),
    { filter: 'unreadable', name: 'unreadable', count: invalidRowCount, colour: '--bad' },
    { filter: 'outlier', name: 'outliers', count: outlierCount, colour: '--warn' },
    ...(Object.keys(CAUTION_TEXTS) as Caution[]).map((caution) => ({
      filter: caution,
      name: CAUTION_TEXTS[caution],
      count: cautionCounts[caution],
      colour: '--warn',
    })),
  ];
  if (score?.kind === 'labels') {
    allOptions.push({ filter: 'wrong', name: 'wrong', count: score.rows - score.correct });
    if (typeof filter.value === 'object') {
      const { actual, predicted } = filter.value;
      const name = `truly ${score.labels[actual]}, ${predicted === null ? 'undecided' : `concluded ${score.labels[predicted]}`}`;
      allOptions.push({
        filter: filter.value,
        name,
        count: score.confusion[actual][predicted ?? score.labels.length],
      });
    }
  }
  return allOptions.filter(
    (option) => option.count > 0 || option.filter === 'all' || option.filter === filter.value,
  );
});
</script>

<template>
  <div class="filters" role="group" aria-label="Rows to show">
    <button
      v-for="option in filterOptions"
      :key="option.name"
      type="button"
      class="bare-button row small filter"
      :aria-pressed="option.filter === filter"
      @click="filter = option.filter === filter ? 'all' : option.filter"
    >
      <span v-if="option.colour" class="dot" :style="{ background: `var(${option.colour})` }" />
      <span class="truncate name">{{ option.name }}</span>
      <strong class="numeric">{{ groupDigits(option.count) }}</strong>
    </button>
  </div>
</template>

<style scoped>
.filters {
  display: flex;
  flex: none;
  flex-wrap: wrap;
  gap: 6px;
  padding: var(--space-2) var(--space-4);
  border-bottom: 1px solid var(--border);
}
.filter {
  gap: 6px;
  max-width: 100%;
  height: 24px;
  padding: 0 10px;
  border: 1px solid var(--border);
  border-radius: 12px;
}
.filter:hover {
  background: var(--surface-hover);
}
.filter[aria-pressed='true'] {
  border-color: var(--accent);
  background: var(--accent-soft);
}
.name::first-letter {
  text-transform: uppercase;
}
.dot {
  flex: none;
  width: 7px;
  height: 7px;
  border-radius: 50%;
}
</style>
