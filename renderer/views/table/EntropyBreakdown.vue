<script setup lang="ts">
import { computed } from 'vue';

import type { TableColumn, TableSummary } from '../../../shared/decision-table/decision-table';
import { groupDigits } from '../../../shared/text/words';
import AppPanel from '../../components/AppPanel.vue';

/** With more conclusions than this, only the totals are shown. */
const MAX_CONCLUSION_COLUMNS = 12;
/** Tables with at least this many rows show percentages instead of row counts. */
const PERCENTAGE_ROW_THRESHOLD = 1e7;

/** `countsOnly` omits the entropies, for weights that don't derive from them. The slot completes the gain's formula. */
const props = defineProps<{
  name: string;
  column: TableColumn;
  summary: TableSummary;
  countsOnly: boolean;
}>();
const conclusions = computed(() =>
  props.summary.conclusions.length > MAX_CONCLUSION_COLUMNS ? [] : props.summary.conclusions,
);

const showsRowCounts = computed(() => props.summary.rows < PERCENTAGE_ROW_THRESHOLD);

function formatRowFraction(fraction: number): string {
  return showsRowCounts.value
    ? groupDigits(Math.round(fraction * props.summary.rows))
    : `${(100 * fraction).toFixed(2)}%`;
}

const formatFourDecimals = (value: number): string => value.toFixed(4);
</script>

<template>
  <AppPanel :title="`The ${countsOnly ? 'counts' : 'sums'} for ${name}`">
    <div class="scroller" tabindex="0" role="group" aria-label="Rows by term and conclusion">
      <table class="data-table small">
        <thead>
          <tr>
            <th>Term</th>
            <th v-for="conclusion in conclusions" :key="conclusion.name" class="numeric">
              {{ conclusion.name }}
            </th>
            <th class="numeric total">Rows</th>
            <th class="numeric">Part</th>
            <th v-if="!countsOnly" class="numeric">Entropy</th>
            <th v-if="!countsOnly" class="numeric">Part × entropy</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="term in column.terms" :key="term.name">
            <th scope="row">{{ term.name }}</th>
            <td
              v-for="(_, conclusionIndex) in conclusions"
              :key="conclusionIndex"
              class="numeric"
              :class="{ muted: term.parts[conclusionIndex] === 0 }"
            >
              {{ formatRowFraction(term.parts[conclusionIndex]) }}
            </td>
            <td class="numeric total">{{ formatRowFraction(term.part) }}</td>
            <td class="numeric">{{ formatFourDecimals(term.part) }}</td>
            <td v-if="!countsOnly" class="numeric">{{ formatFourDecimals(term.entropy) }}</td>
            <td v-if="!countsOnly" class="numeric">{{ formatFourDecimals(term.part * term.entropy) }}</td>
          </tr>
          <tr class="totals-row">
            <th scope="row">All rows</th>
            <td v-for="conclusion in conclusions" :key="conclusion.name" class="numeric">
              {{ formatRowFraction(conclusion.part) }}
            </td>
            <td class="numeric total">{{ formatRowFraction(1) }}</td>
            <td class="numeric">{{ formatFourDecimals(1) }}</td>
            <td v-if="!countsOnly" class="numeric">{{ formatFourDecimals(summary.entropy) }}</td>
            <td v-if="!countsOnly" class="numeric">Σ {{ formatFourDecimals(column.remainder) }}</td>
          </tr>
        </tbody>
      </table>
    </div>
    <p v-if="!countsOnly" class="numeric">
      Gain = {{ formatFourDecimals(summary.entropy) }} − {{ formatFourDecimals(column.remainder) }} =
      <slot />
    </p>
    <p v-if="!countsOnly" class="small muted">
      Entropy is −Σ p log₂ p over the conclusions of those rows: 0 when they all agree.
    </p>
  </AppPanel>
</template>

<style scoped>
.scroller {
  margin-inline: calc(-1 * var(--space-2));
  overflow-x: auto;
  white-space: nowrap;
}
.total {
  border-left: 1px solid var(--border);
}
.data-table .totals-row > * {
  font-weight: 600;
}
</style>
