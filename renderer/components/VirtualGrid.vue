<script setup lang="ts" generic="Row extends number | bigint">
import { ArrowDown, ArrowUp } from '@lucide/vue';
import { computed, nextTick, ref, useId, useTemplateRef, watch, type CSSProperties } from 'vue';
import { clamp } from '../../shared/math';
import { layOutGridColumns, sumColumnWidths, type GridColumn, type GridColumnLayout } from './grid-columns';
import { clampRow, ROW_HEIGHT } from './grid-scroll';
import { useGridViewport } from './use-grid-viewport';

/** Renders only the visible cells. Row indices have the type of `rowCount`: number or bigint. */
const props = defineProps<{ label: string; rowCount: Row; columns: readonly GridColumn[] }>();
const emit = defineEmits<{
  range: [first: Row, count: number];
  /** Emitted on a click, Enter or Space. */
  activate: [row: Row, column: number, cell: HTMLElement];
  sort: [column: number];
}>();
defineSlots<{ cell(cell: { row: Row; column: number }): unknown }>();

/** Row index of the header row. */
const HEADER_ROW = -1n;

const gridId = useId();
const scroller = useTemplateRef('scroller');
const bigRowCount = computed(() => BigInt(props.rowCount));
const { width, height, scrollLeft, range, topRow, topRowOffset, scrollToTopRow, onScroll, onWheel } =
  useGridViewport(scroller, bigRowCount);
const cursor = ref({ row: 0n, column: 0 });

const toRowType = (row: bigint): Row => (typeof props.rowCount === 'bigint' ? row : Number(row)) as Row;
const getCellId = (row: bigint, column: number): string => `${gridId}-${row}-${column}`;
const columnLayouts = computed(() => layOutGridColumns(props.columns, width.value));
const totalWidth = computed(() => sumColumnWidths(columnLayouts.value));
const pinnedColumns = computed(() => columnLayouts.value.filter((column) => column.pinned));
const widthAfterPinned = computed(() =>
  sumColumnWidths(columnLayouts.value.slice((pinnedColumns.value.at(-1)?.index ?? Infinity) + 1)),
);
const hasColumnsUnderPinned = computed(
  () => scrollLeft.value + width.value < totalWidth.value - widthAfterPinned.value - 1,
);
const visibleColumns = computed(() =>
  columnLayouts.value.filter(
    (column) =>
      column.pinned ||
      (column.left + column.width > scrollLeft.value && column.left < scrollLeft.value + width.value),
  ),
);
const visibleRowCount = computed(() =>
  Number(clampRow(bigRowCount.value - topRow.value, BigInt(range.value.pageSize + 2))),
);
const visibleRows = computed(() =>
  Array.from({ length: visibleRowCount.value }, (_, index) => topRow.value + BigInt(index)),
);
const cursorCellId = computed(() => {
  const { row, column } = cursor.value;
  const isVisible = isRowVisible(row) && visibleColumns.value.some(({ index }) => index === column);
  return isVisible ? getCellId(row, column) : undefined;
});

watch([topRow, visibleRowCount], () => emit('range', toRowType(topRow.value), visibleRowCount.value), {
  immediate: true,
});

function isRowVisible(row: bigint): boolean {
  return row === HEADER_ROW || visibleRows.value.includes(row);
}

function getCellClass(row: bigint, { align, divided, pinned, index }: GridColumnLayout): unknown[] {
  return [align, { divided, pinned, cursor: row === cursor.value.row && index === cursor.value.column }];
}

/** Returns the total width, in pixels, of the pinned columns to the right of `column`. */
function getPinnedWidthAfter(column: GridColumnLayout): number {
  return sumColumnWidths(pinnedColumns.value.filter(({ index }) => index > column.index));
}

function getCellStyle(column: GridColumnLayout): CSSProperties {
  const position = column.pinned
    ? { right: `${getPinnedWidthAfter(column)}px` }
    : { left: `${column.left}px` };
  return { ...position, width: `${column.width}px` };
}

/** Moves the cursor to the target cell, clamped to the grid, and scrolls it into view. */
function moveCursor(targetRow: bigint, targetColumn: number): void {
  const isSortable = props.columns.some(({ sort }) => sort);
  const row =
    targetRow === HEADER_ROW && isSortable ? HEADER_ROW : clampRow(targetRow, bigRowCount.value - 1n);
  const column = columnLayouts.value[clamp(targetColumn, 0, columnLayouts.value.length - 1)];
  const pageSize = BigInt(range.value.pageSize);
  cursor.value = { row, column: column.index };
  if (row <= topRow.value) scrollToTopRow(row);
  else if (row >= topRow.value + pageSize) scrollToTopRow(row - pageSize + 1n);
  scroller.value?.scrollTo({
    left: clamp(
      scrollLeft.value,
      column.left + column.width + getPinnedWidthAfter(column) - width.value,
      column.left,
    ),
  });
  onScroll();
}

/** Emits `sort` for a sortable header cell, or `activate` for a data cell. */
function handleActivation(row: bigint, column: number): void {
  cursor.value = { row, column };
  const cell = document.getElementById(getCellId(row, column));
  if (row === HEADER_ROW) {
    if (props.columns[column].sort) emit('sort', column);
  } else if (cell) emit('activate', toRowType(row), column, cell);
}

function handleKeydown(event: KeyboardEvent): void {
  const { column } = cursor.value;
  const row = isRowVisible(cursor.value.row) ? cursor.value.row : topRow.value;
  const pageSize = BigInt(range.value.pageSize);
  const keyActions: Record<string, (() => void) | undefined> = {
    ArrowUp: () => moveCursor(row === HEADER_ROW ? row : row - 1n, column),
    ArrowDown: () => moveCursor(row + 1n, column),
    ArrowLeft: () => moveCursor(row, column - 1),
    ArrowRight: () => moveCursor(row, column + 1),
    PageUp: () => moveCursor(row - pageSize, column),
    PageDown: () => moveCursor(row + pageSize, column),
    Home: () => moveCursor(0n, column),
    End: () => moveCursor(bigRowCount.value, column),
    Enter: () => handleActivation(row, column),
    ' ': () => handleActivation(row, column),
  };
  if (!keyActions[event.key]) return;
  event.preventDefault();
  keyActions[event.key]?.();
}

defineExpose({
  scrollToRow: (row: Row, column = cursor.value.column): void => moveCursor(BigInt(row), column),
  async activateCell(row: Row, column: number): Promise<void> {
    moveCursor(BigInt(row), column);
    await nextTick();
    handleActivation(BigInt(row), column);
  },
  focus: (): void => scroller.value?.focus(),
});
</script>

<template>
  <div
    ref="scroller"
    class="grid"
    :class="{ 'has-obscured-columns': hasColumnsUnderPinned }"
    role="grid"
    tabindex="0"
    :aria-label="label"
    :aria-rowcount="bigRowCount < 2n ** 31n ? Number(bigRowCount) + 1 : -1"
    :aria-colcount="columns.length"
    :aria-activedescendant="cursorCellId"
    :style="{ '--row-height': `${ROW_HEIGHT}px`, '--after-pinned': `${widthAfterPinned}px` }"
    @scroll.passive="onScroll"
    @wheel="onWheel"
    @keydown.self="handleKeydown"
  >
    <div
      class="extent"
      :style="{ height: `${range.contentHeight + ROW_HEIGHT}px`, width: `${totalWidth}px` }"
    >
      <div class="viewport" :style="{ height: `${Math.min(height, range.contentHeight) + ROW_HEIGHT}px` }">
        <div class="grid-row head" role="row" aria-rowindex="1">
          <div
            v-for="column in visibleColumns"
            :id="getCellId(HEADER_ROW, column.index)"
            :key="column.index"
            class="cell"
            :class="getCellClass(HEADER_ROW, column)"
            :aria-sort="column.sort"
            role="columnheader"
            :aria-colindex="column.index + 1"
            :title="column.title"
            :style="getCellStyle(column)"
            @click="handleActivation(HEADER_ROW, column.index)"
          >
            <span class="truncate">{{ column.title }}</span>
            <ArrowUp v-if="column.sort === 'ascending'" :size="13" />
            <ArrowDown v-else-if="column.sort === 'descending'" :size="13" />
          </div>
        </div>
        <div role="rowgroup" :style="{ translate: `0 ${-topRowOffset}px` }">
          <div
            v-for="row in visibleRows"
            :key="Number(row % BigInt(range.pageSize + 2))"
            class="grid-row"
            role="row"
            :aria-rowindex="bigRowCount < 2n ** 31n ? Number(row) + 2 : undefined"
          >
            <div
              v-for="column in visibleColumns"
              :id="getCellId(row, column.index)"
              :key="column.index"
              class="cell"
              :class="getCellClass(row, column)"
              role="gridcell"
              :aria-colindex="column.index + 1"
              :style="getCellStyle(column)"
              @click="handleActivation(row, column.index)"
            >
              <slot name="cell" :row="toRowType(row)" :column="column.index" />
            </div>
          </div>
        </div>
      </div>
    </div>
  </div>
</template>

<style scoped src="./virtual-grid.css" />
