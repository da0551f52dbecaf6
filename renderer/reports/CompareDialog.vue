<script setup lang="ts">
import type { WeightChange } from '../../shared/diff/diff';
import type { OutcomeChange } from '../../shared/diff/model-pair';
import { describeRowChanges } from '../../shared/diff/row-changes';
import {
  describeOutputChange,
  describeChangeRate,
  NO_CHANGES_MESSAGE,
  NO_EFFECT_MESSAGE,
} from '../../shared/diff/messages';
import type { Source } from '../../shared/rule-base';
import AppButton from '../components/AppButton.vue';
import AppCallout from '../components/AppCallout.vue';
import AppDialog from '../components/AppDialog.vue';
import JobProgress from '../components/JobProgress.vue';
import { useAnalysisStore } from '../state/analysis';
import { useDocumentStore } from '../state/document';
import { useObservationStore } from '../state/observation';
import { useBatchStore } from '../views/batch/batch-store';
import BeforeAfterTable from './BeforeAfterTable.vue';
import ChangeList from './ChangeList.vue';
import type { ComparisonResult, BaselineRuleBase } from './reports.worker';
import { useReportJob } from './use-report-job';

const { baseline } = defineProps<{ baseline: BaselineRuleBase }>();
const emit = defineEmits<{ close: [] }>();
const { text = '' } = useAnalysisStore();
const { source } = useBatchStore();
const job = useReportJob<ComparisonResult>();
void job.run((api) => api.compareWithBaseline({ ...baseline }, text, source));

const formatOutcomes = ({ before, after }: OutcomeChange): [string, string] => [before.text, after.text];
const formatWeights = ({ before, after }: WeightChange): [string, string] => [
  before.toFixed(3),
  after.toFixed(3),
];

function revealSource(sourceRange: Source): void {
  emit('close');
  useDocumentStore().revealSource(sourceRange);
}

function tryObservation(observation: (number | null)[]): void {
  emit('close');
  useObservationStore().tryObservation(observation);
}
</script>

<template>
  <AppDialog
    :title="`Changes since ${baseline.name}`"
    :size="job.result?.changes.length ? 'large' : 'medium'"
    @close="emit('close')"
  >
    <JobProgress :job label="Comparing" />
    <AppCallout v-if="job.result?.changes.length === 0" tone="good">{{ NO_CHANGES_MESSAGE }}</AppCallout>
    <div v-else-if="job.result" class="sections" tabindex="0" role="region" aria-label="Changes">
      <ChangeList :changes="job.result.changes" @reveal="revealSource" />
      <AppCallout v-if="job.result.cases.length + job.result.situations.length === 0">{{
        NO_EFFECT_MESSAGE
      }}</AppCallout>
      <BeforeAfterTable
        v-if="job.result.cases.length > 0"
        v-slot="{ row }"
        title="Cases whose conclusion changes"
        row-header="Case"
        :rows="job.result.cases"
        :format-values="formatOutcomes"
      >
        {{ row.case }}
      </BeforeAfterTable>
      <BeforeAfterTable
        v-for="outputChange in job.result.situations"
        :key="outputChange.output"
        v-slot="{ row }"
        :title="describeOutputChange(outputChange)"
        row-header="Where"
        :rows="outputChange.regions"
        :format-values="formatOutcomes"
      >
        {{ row.region }} <span class="muted">({{ describeChangeRate(row) }})</span>
        <button class="bare-button example small" @click="tryObservation(row.observation)">
          Try {{ row.example }}
        </button>
      </BeforeAfterTable>
      <BeforeAfterTable
        v-if="job.result.rows"
        v-slot="{ row }"
        :title="`${source?.name}: ${describeRowChanges(job.result.rows)}`"
        row-header="Row"
        :rows="job.result.rows.listed"
        :format-values="formatOutcomes"
      >
        {{ row.row }} <span class="muted">(line {{ row.line }})</span>
      </BeforeAfterTable>
      <AppCallout v-if="job.result.rowsError" tone="warn"
        >The rows of {{ source?.name }} weren’t compared. {{ job.result.rowsError }}</AppCallout
      >
      <BeforeAfterTable
        v-if="job.result.weights.length > 0"
        v-slot="{ row }"
        title="Weights"
        row-header="Input"
        :rows="job.result.weights"
        :format-values="formatWeights"
      >
        {{ row.input }}
      </BeforeAfterTable>
    </div>
    <template #footer
      ><AppButton variant="primary" autofocus @click="emit('close')">Done</AppButton></template
    >
  </AppDialog>
</template>

<style scoped>
.sections {
  display: flex;
  flex-direction: column;
  gap: var(--space-5);
}
.example {
  display: block;
  min-height: 24px;
  color: var(--accent);
}
.example:hover {
  text-decoration: underline;
}
</style>
