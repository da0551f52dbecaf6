<script setup lang="ts">
import { CirclePause, Download, FileText, Sheet } from '@lucide/vue';
import { computed } from 'vue';
import { formatList } from '../../../shared/text/words';
import AppButton from '../../components/AppButton.vue';
import EmptyState from '../../components/EmptyState.vue';
import JobProgress from '../../components/JobProgress.vue';
import DataViewLayout from '../../data/DataViewLayout.vue';
import { useDataInput } from '../../data/use-data-input';
import { createJob } from '../../engine/job';
import { host } from '../../host/host';
import { runCommand } from '../../shell/commands';
import { showNotice, showErrorNotice } from '../../shell/notices';
import { useAnalysisStore } from '../../state/analysis';
import type { BatchSession } from './batch-session';
import { batchWorker, useBatchStore } from './batch-store';
import BatchResults from './BatchResults.vue';

const FORMATS = { csv: 'CSV', xlsx: 'Excel' } as const;

const analysis = useAnalysisStore();
const batch = useBatchStore();
const dataInput = useDataInput(batch.loadData);
const exportJob = createJob<BatchSession, Uint8Array>(batchWorker);

const requiredColumnsText = computed(() => {
  const names = analysis.inputs.map((input) => analysis.variables[input].name);
  return `${names.length === 1 ? 'a column' : 'columns'} for ${formatList(names, 'and', 6)}`;
});
const canExport = computed(() => analysis.isCurrent && batch.isUpToDate && !exportJob.running);
const busyJob = computed(() => [exportJob, batch.job].find((job) => job.running));

async function exportResults(format: keyof typeof FORMATS): Promise<void> {
  const { request } = batch;
  const bytes =
    request &&
    (await exportJob.run((session, reportProgress) =>
      session.exportResults(request, format, reportProgress),
    ));
  if (exportJob.error) showNotice(exportJob.error, { tone: 'bad' });
  exportJob.clear();
  if (!bytes) return;
  const name = `${request.source.name.replace(/\.\w+$/, '')} conclusions.${format}`;
  const savedName = await host
    .exportFile(name, bytes, [{ name: FORMATS[format], extensions: [format] }])
    .catch(showErrorNotice);
  if (savedName) showNotice(`Exported ${savedName}.`, { tone: 'good' });
}
</script>

<template>
  <DataViewLayout
    :data-input
    :icon="Sheet"
    empty-title="Conclude for a whole spreadsheet"
    :file-name="batch.source?.name"
    :row-count="batch.summary?.rowCount"
    @close="batch.closeData"
  >
    <template #empty>
      Open or drop a CSV, Excel, KEEL or ARFF file, or paste cells. It needs a row for each observation, and
      {{ requiredColumnsText }}.
    </template>
    <BatchResults v-if="batch.summary" :key="batch.summary.loadId" :summary="batch.summary">
      <template #actions>
        <AppButton
          v-for="(name, format) in FORMATS"
          :key="format"
          :icon="Download"
          :disabled="!canExport"
          :label="analysis.outOfDate ? `Mend the errors in the text to export ${name}` : `Export ${name}`"
          @click="exportResults(format)"
        >
          {{ name }}
        </AppButton>
        <AppButton :icon="FileText" :disabled="!canExport" @click="runCommand('report.html')"
          >Report…</AppButton
        >
      </template>
    </BatchResults>
    <div v-else-if="batch.job.error" class="view-body">
      <JobProgress :job="batch.job" label="Concluding" />
    </div>
    <EmptyState v-else-if="!batch.job.running" :icon="CirclePause" title="Stopped">
      The rows weren’t all concluded, so nothing is shown.
      <template #actions
        ><AppButton variant="primary" @click="batch.runBatch">Start again</AppButton></template
      >
    </EmptyState>
    <div v-if="busyJob" class="progress" :class="{ centered: !batch.summary }">
      <JobProgress :job="busyJob" label="Concluding" />
    </div>
  </DataViewLayout>
</template>

<style scoped>
/* Absolutely positioned and delayed, so that a short run after each keystroke causes no layout shift. */
.progress {
  position: absolute;
  inset: auto var(--space-4) var(--space-5);
  z-index: 2;
  padding: var(--space-2) var(--space-3);
  border: 1px solid var(--border-strong);
  border-radius: var(--radius);
  background: var(--surface-raised);
  animation: appear 0.1s 0.25s backwards;
}
.centered {
  inset: 45% 12% auto;
}
@keyframes appear {
  from {
    opacity: 0;
  }
}
</style>
