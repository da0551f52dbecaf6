<script setup lang="ts">
import { computed } from 'vue';
import { formatRowFault } from '../../../shared/batch/observations';
import { formatCount } from '../../../shared/text/words';
import AppButton from '../../components/AppButton.vue';
import AppCallout from '../../components/AppCallout.vue';
import type { BatchSummary } from './batch-api';
import { useBatchStore } from './batch-store';

const { summary } = defineProps<{ summary: BatchSummary }>();
const batch = useBatchStore();
const rowErrors = computed(() => summary.results?.errors);
</script>

<template>
  <div v-if="rowErrors?.first || summary.notes.length > 0" class="stack notes">
    <AppCallout v-if="rowErrors?.first" tone="warn">
      <strong
        >{{ formatCount(rowErrors.count, 'row') }} can’t be read, and
        {{ rowErrors.count > 1 ? 'are' : 'is' }} undecided.</strong
      >
      {{ formatRowFault(rowErrors.first) }}
      <div v-if="rowErrors.ambiguousCount > 0" class="row marks">
        <AppButton small @click="batch.updateSource({ decimal: 'point' })">Decimal point: 1,234.5</AppButton>
        <AppButton small @click="batch.updateSource({ decimal: 'comma' })">Decimal comma: 1.234,5</AppButton>
      </div>
    </AppCallout>
    <p v-if="summary.notes.length > 0" class="small muted">
      {{ summary.notes.map((note) => note.message).join(' ') }}
    </p>
  </div>
</template>

<style scoped>
.notes {
  flex: none;
  gap: var(--space-2);
  padding: var(--space-2) var(--space-4) 0;
}
.marks {
  margin-top: var(--space-2);
}
</style>
