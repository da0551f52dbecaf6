<script setup lang="ts">
import { computed, onBeforeUnmount, ref, shallowRef, watch } from 'vue';
import { EXPORT_TARGETS, isToolTarget, type ExportTarget } from '../../shared/formats/export/targets';
import type { ExportResult } from '../../shared/formats/export/export';
import { getErrorMessage, type Problem } from '../../shared/problem';
import AppButton from '../components/AppButton.vue';
import AppCallout from '../components/AppCallout.vue';
import AppDialog from '../components/AppDialog.vue';
import LineLink from '../components/LineLink.vue';
import AppSelect from '../components/AppSelect.vue';
import JobProgress from '../components/JobProgress.vue';
import { createJob } from '../engine/job';
import { host } from '../host/host';
import { showNotice } from '../shell/notices';
import { useAnalysisStore } from '../state/analysis';
import { useDocumentStore } from '../state/document';
import type { ConvertApi, ConversionResult } from './convert.worker';
import FormatPicker from './FormatPicker.vue';
import NoteList from './NoteList.vue';
import { convertWorker } from './worker';

const emit = defineEmits<{ close: [] }>();

const analysis = useAnalysisStore();
const document = useDocumentStore();
const job = createJob<ConvertApi, ConversionResult<ExportResult>>(convertWorker);
const target = ref<ExportTarget>('fis');
const selectedOutput = ref<number>();
const fillGaps = ref(false);
const saveError = ref<string>();

/**
 * Result for the current options. It is reset when they change, so that a cancelled run cannot leave a stale
 * file to be saved.
 */
const exportResult = shallowRef<ConversionResult<ExportResult>>();

watch(
  [target, selectedOutput, fillGaps, () => analysis.isCurrent && document.text],
  async ([format, output, shouldFillGaps, text]) => {
    exportResult.value = saveError.value = undefined;
    if (text === false) return job.cancel();
    exportResult.value = await job.run((api) =>
      api.exportRuleBase(text, format, { fillGaps: shouldFillGaps, only: output }),
    );
  },
  { immediate: true },
);
onBeforeUnmount(job.cancel);

const exported = computed(() =>
  exportResult.value && 'content' in exportResult.value ? exportResult.value : undefined,
);
const notes = computed((): Pick<Problem, 'severity' | 'message' | 'line'>[] => {
  if (!exportResult.value || 'notes' in exportResult.value) return exportResult.value?.notes ?? [];
  return [
    {
      severity: 'error',
      message: exportResult.value.inputError.message,
      line: exportResult.value.inputError.line ?? 0,
    },
  ];
});
const outputOptions = computed(() => [
  { value: undefined, label: 'All outputs' },
  ...analysis.outputs.map((output) => ({ value: output, label: `Only ${analysis.variables[output].name}` })),
]);

function revealLine(line: number): void {
  const lines = document.text.split('\n', line);
  const end = lines.join('\n').length;
  emit('close');
  document.revealSource({ start: end - lines[lines.length - 1].length, end, line, column: 1 });
}

async function saveExport(): Promise<void> {
  if (!exported.value) return;
  const { extension, title } = EXPORT_TARGETS[target.value];
  const fileName = `${document.name.replace(/\.\w+$/, '')}.${extension}`;
  try {
    const savedName = await host.exportFile(fileName, exported.value.content, [
      { name: title, extensions: [extension] },
    ]);
    if (!savedName) return;
    showNotice(`Exported ${savedName}.`, { tone: 'good' });
    emit('close');
  } catch (error) {
    saveError.value = getErrorMessage(error);
  }
}
</script>

<template>
  <AppDialog title="Export rule base" @close="$emit('close')">
    <div class="stack">
      <FormatPicker v-model="target" />

      <div v-if="isToolTarget(target)" class="options">
        <label class="fill-gaps">
          <input v-model="fillGaps" type="checkbox" />
          <span>
            Fill the gaps with interpolated rules
            <span class="small muted hint">They hold only where none of your rules fires.</span>
          </span>
        </label>
        <AppSelect
          v-if="analysis.outputs.length > 1"
          v-model="selectedOutput"
          class="outputs"
          label="Outputs to export"
          :options="outputOptions"
        />
      </div>
      <p v-else class="options muted">
        A rule in each row. Terms, settings and cases go in a last column, so the sheet opens in Lacuna as the
        same rule base.
      </p>

      <div class="export-result stack" aria-live="polite">
        <AppCallout v-if="analysis.outOfDate" tone="bad"
          >The text has errors. Mend them, and then export it.</AppCallout
        >
        <AppCallout v-else-if="saveError" tone="bad">{{ saveError }}</AppCallout>
        <JobProgress :job="job" label="Preparing the export" />
        <NoteList v-if="notes.length > 0" :notes="notes">
          <template #location="{ line }">
            <LineLink :line @click="revealLine(line)" />
          </template>
        </NoteList>
        <AppCallout v-else-if="exported" tone="good"
          >Everything but comments and layout is carried over.</AppCallout
        >
      </div>
    </div>
    <template #footer>
      <AppButton @click="$emit('close')">Cancel</AppButton>
      <AppButton variant="primary" :disabled="!exported" @click="saveExport">Export…</AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
.options {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: var(--space-3);
  min-height: 40px;
}
.fill-gaps {
  display: flex;
  align-items: start;
  gap: var(--space-2);
  cursor: pointer;
}
.fill-gaps input {
  margin: 3px 0 0 11px;
}
.hint {
  display: block;
}
.outputs {
  width: 200px;
}
/* Prevents the dialog from resizing when the notes change. */
.export-result {
  min-height: 160px;
}
</style>
