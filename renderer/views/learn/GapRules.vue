<script setup lang="ts">
import { Plus, Sprout } from '@lucide/vue';
import { computed, onBeforeUnmount, watch } from 'vue';
import { getScoreError } from '../../../shared/learning/evaluation';
import { formatPrimaryMetric } from '../../../shared/learning/format-metrics';
import { formatCount } from '../../../shared/text/words';
import AppButton from '../../components/AppButton.vue';
import AppCallout from '../../components/AppCallout.vue';
import AppPanel from '../../components/AppPanel.vue';
import JobProgress from '../../components/JobProgress.vue';
import { createJob } from '../../engine/job';
import { applyViewEdit } from '../../shell/edit-text';
import type { ScoreResult, ExtensionResult } from './learn-api';
import type { LearnSession } from './learn-session';
import { useLearnStore } from './learn-store';
import RuleTable from './RuleTable.vue';
import { learningWorker } from './workers';

/** The new rules count as an improvement if the ratio of new to current error is below this. */
const MAX_IMPROVED_ERROR_RATIO = 0.95;

const { scoreResult } = defineProps<{ scoreResult: ScoreResult }>();
const store = useLearnStore();
const job = createJob<LearnSession, ExtensionResult>(learningWorker);

const isNumeric = computed(() => scoreResult.metrics.score.kind === 'numbers');
const reducesError = computed(
  () =>
    job.result &&
    getScoreError(job.result.metrics.score) <
      MAX_IMPROVED_ERROR_RATIO * getScoreError(scoreResult.metrics.score),
);

function learnGapRules(): void {
  const request = { ...scoreResult.request, target: scoreResult.target };
  void job.run((session, reportProgress) => session.learnGapRules(request, store.seed ?? 1, reportProgress));
}

function addRulesToText({ request, edits }: ExtensionResult): void {
  applyViewEdit(request.text, () => edits);
}

// The learned rules and their edits are valid only for one text, data source and target.
watch(
  [() => scoreResult.request.text, () => scoreResult.request.source.id, () => scoreResult.target],
  job.clear,
);
onBeforeUnmount(job.cancel);
</script>

<template>
  <AppPanel title="Rules for the gaps">
    <template #actions>
      <AppButton
        v-if="job.result?.rules.length"
        variant="primary"
        :icon="Plus"
        @click="addRulesToText(job.result)"
      >
        Add {{ formatCount(job.result.rules.length, 'rule') }} to the text
      </AppButton>
      <AppButton v-else-if="!job.result" :icon="Sprout" :disabled="job.running" @click="learnGapRules"
        >Learn rules for the gaps</AppButton
      >
    </template>
    <JobProgress :job label="Learning" />
    <p v-if="!job.result" class="muted">
      Learn from just the rows where none of your rules fires. The new rules rank below yours, so they never
      overrule them.
    </p>
    <p v-else-if="job.result.rules.length === 0" class="muted">
      {{
        job.result.gapRowCount === 0
          ? 'One of your rules fires for every row, so this data shows no gap.'
          : `No rule fires for ${formatCount(job.result.gapRowCount, 'row')}, which is too little to learn a rule from.`
      }}
    </p>
    <template v-else>
      <AppCallout :tone="reducesError ? 'good' : 'warn'">
        No rule fires for {{ formatCount(job.result.gapRowCount, 'row') }}. With rules for them, the held-out
        {{ isNumeric ? 'typical error' : 'accuracy' }} is
        <strong>{{ formatPrimaryMetric(job.result.metrics.score) }}</strong>, against
        {{ formatPrimaryMetric(scoreResult.metrics.score) }} now.
        <template v-if="!reducesError"
          >Your own rules already serve these rows about as well, or better.</template
        >
        {{ job.result.changedRowsText }}
      </AppCallout>
      <RuleTable :rules="job.result.rules" :is-numeric />
    </template>
  </AppPanel>
</template>
