<script setup lang="ts">
import { Copy, TriangleAlert } from '@lucide/vue';
import type { TableRow } from '../../../shared/decision-table/table-rows';
import { formatList } from '../../../shared/text/words';
import RuleChip from '../../components/RuleChip.vue';
import { useAnalysisStore } from '../../state/analysis';
import type { DecisionGridColumn } from './decision-columns';

/** `row` is undefined while it is being fetched. */
defineProps<{ row: TableRow | undefined; field: DecisionGridColumn['field'] }>();
const analysis = useAnalysisStore();

const formatRuleNames = (ruleIndices: readonly number[]): string =>
  formatList(
    ruleIndices.map((ruleIndex) => analysis.getRuleHeading(ruleIndex).name),
    'and',
    4,
  );
</script>

<template>
  <template v-if="row">
    <span
      v-if="typeof field === 'number'"
      class="truncate"
      :class="row.stated[field] ? 'emphasised' : 'muted'"
      >{{ row.terms[field] }}</span
    >
    <RuleChip v-else-if="field === 'rule'" :rule="row.rule" tabindex="-1" />
    <span v-else-if="field === 'conclusion'" class="truncate emphasised">{{ row.conclusion }}</span>
    <span
      v-else-if="row.conflicts.length > 0"
      class="remark conflict small"
      :title="`These terms have another conclusion in ${formatRuleNames(row.conflicts)}. Audit warns of it unless the two are close, or a priority settles it.`"
    >
      <TriangleAlert :size="13" /><span class="truncate">Conflict: {{ formatRuleNames(row.conflicts) }}</span>
    </span>
    <span
      v-else-if="row.repeats !== null"
      class="remark muted small"
      title="A repeat is dropped from the counts."
    >
      <Copy :size="13" /><span class="truncate">Repeats {{ formatRuleNames([row.repeats]) }}</span>
    </span>
  </template>
</template>

<style scoped>
.emphasised {
  font-weight: 550;
}
.remark {
  display: flex;
  align-items: center;
  gap: var(--space-1);
  min-width: 0;
}
.conflict {
  color: var(--warn);
}
</style>
