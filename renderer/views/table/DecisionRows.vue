<script setup lang="ts">
import { Table2 } from '@lucide/vue';
import { computed, shallowRef, useTemplateRef } from 'vue';
import { describeTableSize } from '../../../shared/explain/table-size';
import { foldName } from '../../../shared/language/names';
import type { TableRow } from '../../../shared/decision-table/table-rows';
import { groupDigits } from '../../../shared/text/words';
import EmptyState from '../../components/EmptyState.vue';
import { clampRow } from '../../components/grid-scroll';
import JobProgress from '../../components/JobProgress.vue';
import VirtualGrid from '../../components/VirtualGrid.vue';
import { watchWhileActive } from '../../components/watch-while-active';
import { createJob } from '../../engine/job';
import { showNotice } from '../../shell/notices';
import { useAnalysisStore } from '../../state/analysis';
import { useDocumentStore } from '../../state/document';
import { createDecisionColumns, formatRowNumber } from './decision-columns';
import DecisionCell from './DecisionCell.vue';
import type { DecisionPage, RowsApi } from './rows.worker';
import { useTableSummary } from './use-table-summary';
import { rowsWorker, OVERSCAN_ROWS } from './workers';

const props = defineProps<{ output: number }>();
const analysis = useAnalysisStore();
const document = useDocumentStore();
const grid = useTemplateRef('grid');
const job = createJob<RowsApi, DecisionPage>(rowsWorker, {
  staleTimeoutMs: Infinity,
  publishStaleResults: true,
});
const page = computed(() => job.result);
const visibleRange = shallowRef({ first: 0n, count: 0 });
const { summary, isPending } = useTableSummary(() => props.output);

watchWhileActive(
  () => [analysis.text, props.output, visibleRange.value],
  () => {
    const [text, output, { first, count }] = [analysis.text, props.output, visibleRange.value];
    const firstFetchedRow = clampRow(first - BigInt(OVERSCAN_ROWS), first);
    if (text)
      void job.run((api) => api.getDecisionPage(text, output, firstFetchedRow, count + 2 * OVERSCAN_ROWS));
  },
);

const columns = computed(() => (page.value ? createDecisionColumns(page.value) : []));

function getRow(rowIndex: bigint): TableRow | undefined {
  return page.value?.rows[Number(rowIndex - page.value.firstRowIndex)];
}

/**
 * Reveals the row's rule in the editor or, from the remarks column, the rule that it conflicts with or
 * duplicates.
 */
function revealRuleSource(rowIndex: bigint, columnIndex: number): void {
  const row = getRow(rowIndex);
  if (!row) return;
  const relatedRuleIndex =
    columns.value[columnIndex].field === 'remarks' ? (row.conflicts.at(0) ?? row.repeats) : null;
  const { source } = analysis.getRuleHeading(relatedRuleIndex ?? row.rule);
  if (source) document.revealSource(source);
}

/** Scrolls to the row number typed in the event's input, or to the first row of the rule with that name. */
async function goToRow(event: Event): Promise<void> {
  const query = (event.target as HTMLInputElement).value.trim();
  if (!query || !analysis.text) return;
  const { text, ruleCount } = analysis;
  const ruleIndex = Array.from({ length: ruleCount }, (_, index) =>
    foldName(analysis.getRuleHeading(index).name),
  ).indexOf(foldName(query));
  const rowIndex = /^\d[\d, ]*$/.test(query)
    ? BigInt(query.replace(/\D/g, '')) - 1n
    : await rowsWorker.call((api) => api.findFirstRowIndex(text, props.output, ruleIndex));
  if (rowIndex === undefined) return showNotice(`No row of this table comes from a rule called “${query}”.`);
  grid.value?.scrollToRow(rowIndex);
  grid.value?.focus();
}
</script>

<template>
  <div class="grid-view">
    <div v-if="!page || job.error" class="view-body">
      <JobProgress :job="job" label="Expanding the rules" />
    </div>
    <EmptyState v-else-if="page.totalRowCount === 0n" :icon="Table2" title="The table has no rows yet">
      Add a rule that concludes {{ page.output.name }}. It is spelt out here for every term of the inputs that
      it leaves open.
    </EmptyState>
    <template v-else>
      <VirtualGrid
        ref="grid"
        label="Decision table"
        :row-count="page.totalRowCount"
        :columns="columns"
        @range="(first, count) => (visibleRange = { first, count })"
        @activate="revealRuleSource"
      >
        <template #cell="{ row: rowIndex, column }">
          <span
            v-if="columns[column].field === 'number'"
            class="muted small"
            :title="groupDigits(rowIndex + 1n)"
            >{{ formatRowNumber(rowIndex + 1n) }}</span
          >
          <DecisionCell v-else :row="getRow(rowIndex)" :field="columns[column].field" /> </template
      ></VirtualGrid>
      <footer class="row small muted">
        <p>
          {{
            summary && !(isPending && analysis.weightsPending)
              ? describeTableSize(summary)
              : 'Counting the rows…'
          }}
          Grey terms are filled in.
        </p>
        <input
          class="input go-to-row"
          aria-label="Go to a row or rule"
          placeholder="Go to a row or rule"
          @keydown.enter="goToRow"
        />
      </footer>
    </template>
  </div>
</template>

<style scoped src="./grid-view.css" />
<style scoped>
.go-to-row {
  --control-height: 24px;
  flex: none;
  width: 140px;
  color: var(--text);
}
</style>
