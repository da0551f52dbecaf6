<script setup lang="ts">
import { BookmarkPlus, ListPlus } from '@lucide/vue';
import type { Conclusion } from '../../../shared/inference/conclusion';
import { addCase } from '../../../shared/language/edits/cases';
import { addRuleFromConclusion } from '../../../shared/language/edits/rule-from-conclusion';
import AppButton from '../../components/AppButton.vue';
import type { ObservationEvaluation } from '../../engine/evaluate-observation';
import { showNotice } from '../../shell/notices';
import { shellSlots } from '../../shell/slots';
import { useAnalysisStore } from '../../state/analysis';
import { applyViewEdit } from '../../shell/edit-text';

const props = defineProps<{ evaluation: ObservationEvaluation; conclusion: Conclusion }>();
const analysis = useAnalysisStore();

function addRule(): void {
  const wasAdded = applyViewEdit(props.evaluation.text, (text) =>
    addRuleFromConclusion(text, props.evaluation.observation, props.conclusion),
  );
  if (wasAdded) showNotice('The rule was added to the text.', { tone: 'good' });
}

function saveObservationAsCase(): void {
  const { text, observation, outputs } = props.evaluation;
  const conclusions = outputs.map(({ conclusion }) => conclusion);
  const wasAdded = applyViewEdit(text, () => addCase(text, observation, conclusions));
  if (wasAdded) showNotice('The case was added to the text.', { tone: 'good' });
}
</script>

<template>
  <div class="row actions">
    <AppButton
      small
      :icon="ListPlus"
      :disabled="analysis.outOfDate || !conclusion.trace?.interpolation || conclusion.value === null"
      title="Write an interpolated conclusion as a rule"
      @click="addRule"
    >
      Make this a rule
    </AppButton>
    <AppButton
      small
      :icon="BookmarkPlus"
      :disabled="analysis.outOfDate"
      title="Check this conclusion after every edit"
      @click="saveObservationAsCase"
      >Keep as a case</AppButton
    >
    <component :is="action" v-for="(action, index) in shellSlots['try-actions']" :key="index" />
  </div>
</template>

<style scoped>
.actions {
  gap: 6px;
}
</style>
