<script setup lang="ts">
import { computed } from 'vue';
import type { DatasetColumn, Dataset } from '../../../../shared/learning/learner';
import type { RowNovelty } from '../../../../shared/learning/tsk/decision-graph';
import { formatNumber } from '../../../../shared/text/numbers';
import type { GridColumn } from '../../../components/grid-columns';
import { ROW_HEIGHT } from '../../../components/grid-scroll';
import VirtualGrid from '../../../components/VirtualGrid.vue';

const props = defineProps<{
  rows: RowNovelty[];
  dataset: Dataset;
  getLineNumber: (rowIndex: number) => number;
  showsIsolation: boolean;
}>();

const MAX_VISIBLE_ROWS = 7;

type ListColumn = GridColumn & { formatCell(row: RowNovelty): string };

function createColumn(
  title: string,
  formatCell: ListColumn['formatCell'],
  align: GridColumn['align'] = 'right',
): ListColumn {
  return { title, formatCell, align, width: Math.max(76, Math.min(180, 30 + 6.5 * title.length)) };
}

function createDataColumn({ name, scale, labels, values }: DatasetColumn): ListColumn {
  const formatCellValue = (value: number): string =>
    Number.isNaN(value) ? '?' : (labels[value] ?? formatNumber(value, 6));
  return createColumn(
    name,
    ({ row }) => formatCellValue(values[row]),
    scale === 'numeric' ? 'right' : 'left',
  );
}

const columns = computed((): ListColumn[] => [
  createColumn('Line', ({ row }) => String(props.getLineNumber(row))),
  createColumn('Score', ({ score }) => score.toFixed(2)),
  ...(props.showsIsolation ? [createColumn('Isolation', ({ isolation }) => isolation.toFixed(2))] : []),
  {
    ...createColumn('Concluded', ({ prediction }) => (prediction === null ? '?' : formatNumber(prediction))),
    divided: true,
  },
  createDataColumn(props.dataset.target),
  ...props.dataset.inputs.map((input, inputIndex) => ({
    ...createDataColumn(input),
    divided: inputIndex === 0,
  })),
]);

/**
 * Height in pixels, including the header and about half a row for the scroll bar or a partly visible next
 * row.
 */
const height = computed(() => (Math.min(props.rows.length, MAX_VISIBLE_ROWS) + 1.6) * ROW_HEIGHT);
</script>

<template>
  <div class="list" :style="{ height: `${height}px` }">
    <VirtualGrid label="Flagged rows" :row-count="rows.length" :columns>
      <template #cell="{ row, column }">
        <span class="truncate">{{ columns[column].formatCell(rows[row]) }}</span>
      </template>
    </VirtualGrid>
  </div>
</template>

<style scoped>
.list {
  overflow: hidden;
  border: 1px solid var(--border);
  border-radius: var(--radius);
}
</style>
