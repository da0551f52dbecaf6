<script setup lang="ts">
import { TriangleAlert, X } from '@lucide/vue';
import { computed } from 'vue';
import type { Status, Variable } from '../../../shared/rule-base';

import StatusBadge from '../../components/StatusBadge.vue';
import ToneBadge from '../../components/ToneBadge.vue';
import type { GridRow } from './batch-api';
import { formatAlignedNumber, type BatchColumn } from './grid-layout';

const { row, column, output } = defineProps<{ row: GridRow; column: BatchColumn; output: Variable }>();

function formatResult(columnIndex: number): string {
  const cell = row.results[columnIndex] ?? '';
  if (typeof cell === 'string') return cell.slice(0, 1000);
  return column.kind === 'outlier score'
    ? cell.toFixed(2)
    : formatAlignedNumber(cell, output.max - output.min);
}

const pairedText = computed(() => (column.pairedIndex === undefined ? '' : formatResult(column.pairedIndex)));
const text = computed(() => {
  if (column.kind === 'line') return String(row.line);
  if (column.kind === 'data') return row.cells[column.index].slice(0, 1000);
  const resultText = formatResult(column.index);
  return column.kind === 'low' && resultText !== pairedText.value
    ? `${resultText} to ${pairedText.value}`
    : resultText;
});
const isInvalidCell = computed(() => column.kind === 'data' && row.error?.column === column.index + 1);
</script>

<template>
  <template v-if="column.kind === 'status'">
    <ToneBadge v-if="row.error" tone="bad" :title="row.error.message">Unreadable</ToneBadge>
    <StatusBadge v-else :status="text as Status" />
    <span v-if="pairedText" class="row caution" role="img" :aria-label="pairedText" :title="pairedText"
      ><TriangleAlert :size="13"
    /></span>
  </template>
  <span v-else-if="isInvalidCell" class="row bad" :title="row.error?.message">
    <TriangleAlert :size="13" /><span class="truncate">{{ text }}</span>
  </span>
  <span
    v-else-if="column.kind === 'value' && row.isMispredicted"
    class="row bad conclusion"
    title="The true outcome differs from this."
  >
    <span class="truncate">{{ text }}</span><X :size="13" role="img" aria-label="wrong" />
  </span>
  <ToneBadge v-else-if="column.kind === 'outlier' && text === 'yes'" tone="warn">Yes</ToneBadge>
  <span
    v-else
    class="truncate"
    :class="{
      muted: ['line', 'low', 'alternatives', 'notes', 'outlier'].includes(column.kind),
      conclusion: column.kind === 'value',
    }"
    :title="text.length > 20 ? text : undefined"
    >{{ text }}</span
  >
</template>

<style scoped>
.conclusion {
  font-weight: 600;
}
.caution {
  flex: none;
  margin-left: var(--space-1);
  color: var(--warn);
}
.bad {
  gap: var(--space-1);
  min-width: 0;
  color: var(--bad);
}
</style>
