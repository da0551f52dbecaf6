<script setup lang="ts">
import { describeConclusionValue } from '../../../shared/explain/explain';
import { describeConclusionInterval } from '../../../shared/explain/interval';
import StatusBadge from '../../components/StatusBadge.vue';
import type { ObservationEvaluation, OutputEvaluation } from '../../engine/evaluate-observation';

defineProps<{ evaluation: ObservationEvaluation; selectedOutput: OutputEvaluation }>();
defineEmits<{ select: [name: string] }>();
</script>

<template>
  <div class="outputs" role="group" aria-label="Outputs">
    <button
      v-for="{ conclusion } in evaluation.outputs"
      :key="conclusion.output"
      type="button"
      class="bare-button output row"
      :aria-pressed="conclusion === selectedOutput.conclusion"
      @click="$emit('select', evaluation.variables[conclusion.output].name)"
    >
      <span class="truncate muted">{{ evaluation.variables[conclusion.output].name }}</span>
      <strong class="truncate numeric">{{
        conclusion.value === null ? '–' : describeConclusionValue(evaluation, conclusion)
      }}</strong>
      <span class="interval truncate numeric small muted">{{
        describeConclusionInterval(evaluation.variables[conclusion.output], conclusion)
      }}</span>
      <StatusBadge :status="conclusion.status" />
    </button>
  </div>
</template>

<style scoped>
.outputs {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(100%, 350px), 1fr));
  gap: 6px;
  max-height: 126px;
  overflow-y: auto;
}
/* Shows two rows and part of a third, so that the charts start within the viewport. */
@media (height < 800px) {
  .outputs {
    max-height: 92px;
  }
}
.output {
  height: 32px;
  padding: 0 6px 0 var(--space-3);
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--surface);
  outline-offset: -2px;
}
.output:hover {
  border-color: var(--border-strong);
}
.output[aria-pressed='true'] {
  border-color: var(--accent);
}
.interval {
  flex: 1 1 0;
  text-align: left;
}
.interval:not(:empty)::before {
  content: '· ' / '';
}
</style>
