<script setup lang="ts">
import { FileQuestion } from '@lucide/vue';
import { computed, onBeforeUnmount, ref, watch } from 'vue';
import { formatMetrics } from '../../../shared/learning/format-metrics';
import { formatCount } from '../../../shared/text/words';
import AppCallout from '../../components/AppCallout.vue';
import AppPanel from '../../components/AppPanel.vue';
import AppSelect from '../../components/AppSelect.vue';
import EmptyState from '../../components/EmptyState.vue';
import FormField from '../../components/FormField.vue';
import JobProgress from '../../components/JobProgress.vue';
import { watchWhileActive } from '../../components/watch-while-active';
import { createJob } from '../../engine/job';
import { useAnalysisStore } from '../../state/analysis';
import { useDocumentStore } from '../../state/document';
import GapRules from './GapRules.vue';
import type { ScoreResult, DataSource } from './learn-api';
import type { LearnSession } from './learn-session';
import NoteList from './NoteList.vue';
import ScorePanel from './ScorePanel.vue';
import RuleTable from './RuleTable.vue';
import { previewWorker } from './workers';

const { source } = defineProps<{ source: DataSource }>();
const analysis = useAnalysisStore();
const document = useDocumentStore();
const job = createJob<LearnSession, ScoreResult>(previewWorker);
const target = ref<string>();
/** Undefined after an error, because the job's last result then belongs to an earlier text or data source. */
const result = computed(() => (job.error ? undefined : job.result));
const targetOptions = computed(() =>
  (result.value?.targets ?? []).map((name) => ({ value: name, label: name })),
);

const primaryMetric = computed(() => result.value && formatMetrics(result.value.metrics)[0]);
/** The first formatted score for this document, data source and output: the baseline for later edits. */
const initialScore = ref<string>();
watch(
  [() => document.documentId, () => source, () => result.value?.target],
  () => (initialScore.value = undefined),
);
watch(primaryMetric, (metric) => (initialScore.value ??= metric?.value), { flush: 'post' });

watchWhileActive(
  () => [source, analysis.text, target.value],
  () => {
    const { text } = analysis;
    if (text !== undefined)
      void job.run((session) => session.scoreRules({ source, text, target: target.value }));
  },
);
onBeforeUnmount(job.cancel);
</script>

<template>
  <EmptyState v-if="analysis.text === undefined" :icon="FileQuestion" title="No rules to test yet">
    Write or open a rule base, and it is scored against this data as you type.
  </EmptyState>
  <div v-else class="view-body stack">
    <JobProgress v-if="!result" :job label="Scoring your rules" />
    <template v-else>
      <AppCallout v-if="analysis.outOfDate" tone="warn"
        >The text has errors, so these scores are for its last good version.</AppCallout
      >
      <FormField v-if="targetOptions.length > 1" label="Output to score">
        <AppSelect
          label="Output to score"
          :options="targetOptions"
          :model-value="result.target"
          @update:model-value="target = $event"
        />
      </FormField>
      <NoteList :notes="result.notes" />
      <ScorePanel
        :title="`Your rules for ${result.target}`"
        :caption="`on ${formatCount(result.metrics.truth.length, 'row')}`"
        :metrics="result.metrics"
        :target="result.target"
      >
        <p v-if="initialScore && primaryMetric && initialScore !== primaryMetric.value" role="status">
          Your edits took
          {{ result.metrics.score.kind === 'labels' ? 'the accuracy' : 'the typical error' }} from
          {{ initialScore }} to <strong>{{ primaryMetric.value }}</strong>.
        </p>
      </ScorePanel>
      <GapRules :score-result="result" />
      <AppPanel v-if="result.rules.length > 0" title="Rule by rule">
        <RuleTable linked :rules="result.rules" :is-numeric="result.metrics.score.kind === 'numbers'" />
      </AppPanel>
    </template>
  </div>
</template>

<style scoped>
.view-body > * {
  flex: none;
}
</style>
