<script setup lang="ts">
import { ChevronDown, Ellipsis, Plus } from '@lucide/vue';
import { computed, ref, shallowRef, useTemplateRef } from 'vue';
import AppButton from '../../components/AppButton.vue';
import type { GridColumn } from '../../components/grid-columns';
import JobProgress from '../../components/JobProgress.vue';
import RuleChip from '../../components/RuleChip.vue';
import VirtualGrid from '../../components/VirtualGrid.vue';
import { watchWhileActive } from '../../components/watch-while-active';
import { createJob } from '../../engine/job';
import { useAnalysisStore } from '../../state/analysis';
import { getCellChoices } from './cell-choices';
import CellMenu from './CellMenu.vue';
import { computeColumnWidth } from './column-width';
import type { RowsApi, RulePage } from './rows.worker';
import type { RuleCell } from './rule-cells';
import { useRuleEditing } from './use-rule-editing';
import { rowsWorker, OVERSCAN_ROWS } from './workers';

const analysis = useAnalysisStore();
const grid = useTemplateRef('grid');
const job = createJob<RowsApi, RulePage>(rowsWorker, { staleTimeoutMs: Infinity, publishStaleResults: true });
const page = computed(() => job.result);
const visibleRange = ref({ first: 0, count: 0 });
const menuTarget = shallowRef<{ rule: number; column: number; cell: HTMLElement }>();
const { draft, setCell, getCellActions } = useRuleEditing(() => page.value);

watchWhileActive(
  () => [analysis.text, visibleRange.value],
  () => {
    const [text, { first, count }] = [analysis.text, visibleRange.value];
    if (text)
      void job.run((api) =>
        api.getRulePage(text, Math.max(0, first - OVERSCAN_ROWS), count + 2 * OVERSCAN_ROWS),
      );
  },
);

/** The rule name, one column per entry of `page.columns` (so indices are offset by 1), then the notes. */
const columns = computed((): GridColumn[] => {
  const { variables = [], columns = [], rows = [] } = page.value ?? {};
  const variableColumns = columns.map(({ side, variable }, columnIndex) => {
    const { name, terms } = variables[variable];
    const isFirstOfSide = columns[columnIndex - 1]?.side !== side;
    const title = `${isFirstOfSide ? side : 'and'} ${name}`;
    const texts = [...terms.map((term) => term.name), ...rows.map(({ cells }) => cells[columnIndex].text)];
    const width = Math.max(computeColumnWidth([title]) - 4, computeColumnWidth(texts) + 12, 68);
    return { title, width, divided: isFirstOfSide, pinned: side === 'then' };
  });
  return [
    { title: 'Rule', width: 120 },
    ...variableColumns,
    { title: 'Notes', width: rows.some(({ notes }) => notes) ? 110 : 60, divided: true },
  ];
});

/**
 * Returns the cell at a grid position, or undefined if it is not fetched. The row after the last rule shows
 * the draft.
 */
function getCell(ruleIndex: number, columnIndex: number): RuleCell | undefined {
  if (ruleIndex === page.value?.totalRowCount) return { text: draft.value[columnIndex - 1]?.text ?? '' };
  return page.value?.rows[ruleIndex - page.value.firstRowIndex]?.cells[columnIndex - 1];
}

const getNotes = (ruleIndex: number): string | undefined =>
  page.value?.rows[ruleIndex - page.value.firstRowIndex]?.notes;
const getEmptyLabel = (columnIndex: number): string =>
  page.value?.columns[columnIndex - 1].side === 'if' ? 'any' : 'nothing';

const menuProps = computed(() => {
  if (!menuTarget.value || !page.value) return undefined;
  const { rule, column, cell } = menuTarget.value;
  const [ruleColumn, ruleCell] = [page.value.columns[column - 1], getCell(rule, column)];
  const actions = getCellActions(rule, !ruleColumn);
  if (!ruleColumn || ruleCell?.isCompound) return { cell, actions, label: 'Rule' };
  const choices = getCellChoices(page.value.variables, ruleColumn);
  return {
    cell,
    actions,
    choices,
    label: columns.value[column].title,
    selectedText: ruleCell?.text,
    emptyLabel: getEmptyLabel(column),
  };
});

function openMenu(rule: number, column: number, cell: HTMLElement): void {
  if (!analysis.outOfDate) menuTarget.value = { rule, column, cell };
}

function closeMenu(): void {
  menuTarget.value = undefined;
  if (document.activeElement?.closest('.cell-menu')) grid.value?.focus();
}

function startNewRule(): void {
  if (page.value) void grid.value?.activateCell(page.value.totalRowCount, 1);
}
</script>

<template>
  <div class="grid-view">
    <VirtualGrid
      v-if="page"
      ref="grid"
      class="rules"
      label="Rules"
      :row-count="page.totalRowCount + 1"
      :columns="columns"
      @range="(first, count) => (visibleRange = { first, count })"
      @activate="openMenu"
    >
      <template #cell="{ row, column }">
        <span v-if="column === 0 && row === page.totalRowCount" class="row muted new"
          ><Plus :size="14" />New rule</span
        >
        <template v-else-if="column === 0">
          <RuleChip :rule="row" tabindex="-1" /><Ellipsis class="menu-icon" :size="14" />
        </template>
        <span v-else-if="column === columns.length - 1" class="truncate muted small" :title="getNotes(row)">{{
          getNotes(row)
        }}</span>
        <template v-else-if="getCell(row, column)">
          <span
            v-if="getCell(row, column)?.text"
            class="truncate"
            :class="{ compound: getCell(row, column)?.isCompound }"
            :title="getCell(row, column)?.text"
          >
            {{ getCell(row, column)?.text }}
          </span>
          <span v-else-if="row === page.totalRowCount" class="prompt">Pick…</span>
          <span v-else class="muted" role="img" :aria-label="getEmptyLabel(column)">·</span>
          <ChevronDown class="menu-icon" :size="13" />
        </template>
      </template>
    </VirtualGrid>
    <div v-else class="view-body"><JobProgress :job="job" label="Reading the rules" /></div>
    <footer class="row small muted">
      <p>Click a cell to pick a term. A new rule needs a condition and a conclusion.</p>
      <AppButton small :icon="Plus" :disabled="analysis.outOfDate" @click="startNewRule"
        >Add a rule</AppButton
      >
    </footer>
    <CellMenu
      v-if="menuTarget && menuProps"
      :key="menuTarget.cell.id"
      v-bind="menuProps"
      @pick="menuTarget && setCell(menuTarget.rule, menuTarget.column - 1, $event)"
      @close="closeMenu"
    />
  </div>
</template>

<style scoped src="./grid-view.css" />
<style scoped>
.rules :deep([role='gridcell']) {
  padding-right: var(--space-1);
  cursor: pointer;
}
.rules :deep([role='gridcell']:hover) {
  background: var(--surface-hover);
}
.menu-icon {
  margin-left: auto;
  color: var(--text-muted);
  visibility: hidden;
}
:hover > .menu-icon {
  visibility: visible;
}
.new {
  gap: var(--space-1);
}
.prompt {
  color: var(--accent);
}
.compound {
  font-style: italic;
}
</style>
