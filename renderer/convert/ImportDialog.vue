<script setup lang="ts">
import type { Remote } from 'comlink';
import { computed, ref, useTemplateRef, watch } from 'vue';
import type { Problem, TextEdit } from '../../shared/problem';
import { formatCount, formatList } from '../../shared/text/words';
import AppButton from '../components/AppButton.vue';
import AppCallout from '../components/AppCallout.vue';
import AppDialog from '../components/AppDialog.vue';
import AppSelect from '../components/AppSelect.vue';
import { createJob } from '../engine/job';
import { useAnalysisStore } from '../state/analysis';
import { useDocumentStore } from '../state/document';
import type { ConvertApi, ImportAdaptations } from './convert.worker';
import NoteList from './NoteList.vue';
import { convertWorker } from './worker';

defineProps<{ fileName: string; notes: Problem[] }>();
defineEmits<{ close: [] }>();

const analysis = useAnalysisStore();
const document = useDocumentStore();
const adaptationsJob = createJob<ConvertApi, ImportAdaptations>(convertWorker, { staleTimeoutMs: Infinity });
const editJob = createJob<ConvertApi, TextEdit[]>(convertWorker, { staleTimeoutMs: Infinity });
const selectedName = ref<string>();
const successMessages = ref<string[]>([]);
const doneButton = useTemplateRef('doneButton');

watch(
  () => analysis.isCurrent && document.text,
  (text) => text && adaptationsJob.run((api) => api.findAdaptations(text)),
  { immediate: true },
);

const isReady = computed(() => analysis.isCurrent && !adaptationsJob.running && !editJob.running);
const labelCandidates = computed(() => adaptationsJob.result?.labelCandidates ?? []);
const selectedCandidate = computed(() =>
  labelCandidates.value.find(({ name }) => selectedName.value === undefined || name === selectedName.value),
);
const candidateOptions = computed(() => [
  ...(selectedCandidate.value ? [] : [{ value: '', label: 'Another…' }]),
  ...labelCandidates.value.map(({ name }) => ({ value: name, label: name })),
]);
const sizeSummary = computed(() =>
  formatList([
    formatCount(analysis.inputs.length, 'input'),
    formatCount(analysis.outputs.length, 'output'),
    formatCount(analysis.ruleCount, 'rule'),
  ]),
);

async function applyAdaptation(
  computeEdits: (api: Remote<ConvertApi>, text: string) => Promise<TextEdit[]>,
  successMessage: string,
): Promise<void> {
  const { text } = document;
  const edits = await editJob.run((api) => computeEdits(api, text));
  if (!edits || text !== document.text) return;
  document.applyEdits(edits);
  successMessages.value.push(successMessage);
  // The clicked button may be removed by the edit.
  doneButton.value?.$el.focus();
}

function enableInterpolation(): Promise<void> {
  return applyAdaptation(
    (api, text) => api.createRemoveDefaultsEdits(text),
    'Lacuna now interpolates where no rule fires.',
  );
}

function convertToLabels(name: string): Promise<void> {
  // Pin the selection. Otherwise the next candidate would be selected, under the button that was just
  // clicked.
  selectedName.value = name;
  return applyAdaptation((api, text) => api.createTermsToLabelsEdits(text, name), `${name} now has labels.`);
}
</script>

<template>
  <AppDialog :title="`Imported ${fileName}`" @close="$emit('close')">
    <div class="stack">
      <p>
        <template v-if="adaptationsJob.result">It has {{ sizeSummary }}. </template>
        Wherever a rule fires, the import concludes what the original does. Saving makes a new .frb file and
        leaves the original alone.
      </p>

      <NoteList v-if="notes.length > 0" :notes="notes">
        <template #location="{ line }">line {{ line }} of the original</template>
      </NoteList>

      <section v-if="adaptationsJob.result?.defaults.length" class="adaptation">
        <div>
          <h3>Where no rule fires</h3>
          <p class="muted">
            The file’s default applies: {{ formatList(adaptationsJob.result.defaults, 'and', 4) }}. Lacuna can
            use the closest rules.
          </p>
        </div>
        <AppButton :disabled="!isReady" @click="enableInterpolation">Interpolate instead</AppButton>
      </section>

      <section v-if="labelCandidates.length > 0" class="adaptation">
        <div>
          <h3>Classes on a number line?</h3>
          <p class="muted">
            If
            {{
              selectedCandidate ? formatList(selectedCandidate.terms, 'and', 5) : 'another variable’s terms'
            }}
            are kinds and not amounts, make them labels, so that no answer lies between two.
          </p>
        </div>
        <AppSelect
          class="variable"
          label="Variable to turn into labels"
          :model-value="selectedCandidate?.name ?? ''"
          :options="candidateOptions"
          @update:model-value="selectedName = $event"
        />
        <AppButton
          :disabled="!isReady || !selectedCandidate"
          @click="selectedCandidate && convertToLabels(selectedCandidate.name)"
          >Turn into labels</AppButton
        >
      </section>

      <AppCallout v-if="editJob.error" tone="bad">{{ editJob.error }}</AppCallout>
      <AppCallout v-if="successMessages.length > 0" tone="good" role="status"
        >{{ successMessages.join(' ') }} Undo takes it back.</AppCallout
      >
    </div>
    <template #footer>
      <AppButton ref="doneButton" variant="primary" autofocus @click="$emit('close')">Done</AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
.adaptation {
  display: flex;
  align-items: center;
  gap: var(--space-2);
  padding-top: var(--space-3);
  border-top: 1px solid var(--border);
}
.adaptation > div {
  flex: 1;
  min-width: 0;
  margin-right: var(--space-2);
  overflow-wrap: anywhere;
}
.variable {
  flex: none;
  width: 140px;
}
</style>
