<script setup lang="ts">
import { ref } from 'vue';
import { getErrorMessage } from '../../shared/problem';
import AppButton from '../components/AppButton.vue';
import AppDialog from '../components/AppDialog.vue';
import JobProgress from '../components/JobProgress.vue';
import { host } from '../host/host';
import { showNotice } from '../shell/notices';
import { useAnalysisStore } from '../state/analysis';
import { useDocumentStore } from '../state/document';
import { useLayoutStore } from '../state/layout';
import { useObservationStore } from '../state/observation';
import { useBatchStore } from '../views/batch/batch-store';
import { useReportJob } from './use-report-job';

const FORMATS = [
  { id: 'pdf', label: 'Save as PDF…' },
  { id: 'html', label: 'Save as HTML…' },
] as const;
type Format = (typeof FORMATS)[number]['id'];

defineProps<{ format: Format }>();
const emit = defineEmits<{ close: [] }>();
const [analysis, document, observation, batch] = [
  useAnalysisStore(),
  useDocumentStore(),
  useObservationStore(),
  useBatchStore(),
];
const job = useReportJob<string>();
const reportScope = ref(batch.source && useLayoutStore().view === 'batch' ? 'batch' : 'observation');

async function saveReport(format: Format): Promise<void> {
  const { name } = document;
  const text = analysis.text ?? '';
  const source = reportScope.value === 'batch' ? batch.source : undefined;
  const html = await job.run((api, reportProgress) =>
    source
      ? api.createBatchReport(name, text, source, reportProgress)
      : api.createObservationReport(name, text, observation.values),
  );
  if (html === undefined) return;
  const suggestedName = `${name.replace(/\.frb$/i, '')} report.${format}`;
  try {
    const savedName =
      format === 'pdf'
        ? await host.exportPdf(suggestedName, html)
        : await host.exportFile(suggestedName, html, [{ name: 'Report', extensions: ['html'] }]);
    if (savedName === undefined) return;
    showNotice(`Saved ${savedName}.`, { tone: 'good' });
    emit('close');
  } catch (error) {
    job.error = getErrorMessage(error);
  }
}
</script>

<template>
  <AppDialog title="Save a report" size="small" @close="emit('close')">
    <div class="stack">
      <p>
        One file for someone who doesn’t have Lacuna: the rule text, the weights, and each conclusion with its
        reasons, charts and working.
      </p>
      <div class="choices" role="radiogroup" aria-label="What to report on">
        <label class="row"
          ><input v-model="reportScope" type="radio" value="observation" />The observation in Try</label
        >
        <label class="row" :class="{ muted: !batch.source }">
          <input v-model="reportScope" type="radio" value="batch" :disabled="!batch.source" />
          <span class="truncate">Every row of {{ batch.source?.name ?? 'a file opened in Batch' }}</span>
        </label>
      </div>
      <p class="muted small">Only the HTML file can be verified later, so keep it with any PDF.</p>
      <JobProgress :job label="Writing the report" />
    </div>
    <template #footer>
      <AppButton
        v-for="{ id, label } in FORMATS"
        :key="id"
        :variant="id === format ? 'primary' : 'plain'"
        :autofocus="id === format"
        :disabled="job.running"
        @click="saveReport(id)"
      >
        {{ label }}
      </AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
.choices {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: var(--space-1);
}
input {
  flex: none;
  margin: 0;
}
</style>
