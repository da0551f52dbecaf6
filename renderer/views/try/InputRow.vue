<script setup lang="ts">
import { CircleHelp } from '@lucide/vue';
import { computed, ref, useId, watch } from 'vue';
import { printObserved, readObserved } from '../../../shared/language/observed';
import type { Observed, Variable } from '../../../shared/rule-base';
import { formatNumber } from '../../../shared/text/numbers';
import AppButton from '../../components/AppButton.vue';
import AppSelect from '../../components/AppSelect.vue';
import { snapToStep } from '../../components/value-steps';
import { useAnalysisStore } from '../../state/analysis';
import { useObservationStore } from '../../state/observation';
import InputSlider from './InputSlider.vue';
import { computeTermDegrees, getSliderPosition } from './slider-value';

const props = defineProps<{ index: number; variable: Variable; value: Observed }>();
const analysis = useAnalysisStore();
const observation = useObservationStore();
const errorId = useId();

/** The text being typed, until it is committed or discarded. */
const draftText = ref<string>();
const error = ref<string>();
let lastKnownValue: Observed = null;

const cutoff = computed(() => analysis.settings.cutoff);
const labelOptions = computed(() => [
  ...props.variable.terms.map(({ name }, value) => ({ value, label: name })),
  { value: null, label: '(unknown)' },
]);
const valueDescription = computed(() => {
  const { variable, value } = props;
  if (value === null) return variable.required ? 'unknown, but required' : 'unknown';
  if (variable.scale !== 'numeric') return '';
  if (typeof value === 'number' && value !== getSliderPosition(variable, value)) return 'outside its range';
  const degrees = computeTermDegrees(variable, value, cutoff.value).slice(0, 3);
  if (degrees.length === 0) return variable.terms.length > 0 ? 'in no term' : '';
  return degrees.map(({ name, degree }) => `${name} (${formatNumber(degree, 2)})`).join(', ');
});

function discardDraft(): void {
  draftText.value = error.value = undefined;
}

function setValue(value: Observed): void {
  discardDraft();
  observation.setValue(props.index, value);
}

function commitDraft(): void {
  if (draftText.value === undefined) return;
  const parseResult = readObserved(props.variable, draftText.value);
  if ('error' in parseResult) error.value = parseResult.error;
  else setValue(parseResult.value);
}

function toggleUnknown(): void {
  const { variable, value } = props;
  const defaultValue =
    variable.scale === 'numeric' ? snapToStep(variable, getSliderPosition(variable, null)) : 0;
  setValue(value === null ? (lastKnownValue ?? defaultValue) : null);
  lastKnownValue = value;
}

watch(() => props.value, discardDraft);
</script>

<template>
  <div class="input-row">
    <span class="name truncate" :title="variable.name">{{ variable.name }}</span>
    <template v-if="variable.scale === 'numeric'">
      <InputSlider
        :model-value="value"
        :variable="variable"
        :cutoff="cutoff"
        @update:model-value="setValue"
      />
      <label
        class="input text-field"
        :aria-invalid="error !== undefined"
        title="A number, a term, 20 .. 25, 22 ± 3, or ? for unknown"
      >
        <input
          class="numeric"
          spellcheck="false"
          :aria-label="`Value of ${variable.name}`"
          :aria-invalid="error !== undefined"
          :aria-describedby="error && errorId"
          :value="draftText ?? printObserved(variable, value)"
          @input="draftText = ($event.target as HTMLInputElement).value"
          @blur="commitDraft"
          @keydown.enter="commitDraft"
          @keydown.esc="discardDraft"
        />
        <span v-if="variable.unit" class="unit muted small truncate">{{ variable.unit }}</span>
      </label>
    </template>
    <AppSelect
      v-else
      class="labels"
      :model-value="value"
      :options="labelOptions"
      :label="variable.name"
      @update:model-value="setValue"
    />
    <AppButton
      variant="quiet"
      small
      :icon="CircleHelp"
      :label="`${variable.name} is unknown`"
      :aria-pressed="value === null"
      @click="toggleUnknown"
    />
    <span class="small muted numeric truncate" :title="valueDescription">{{ valueDescription }}</span>
    <p v-if="error" :id="errorId" class="error small" role="alert">{{ error }}</p>
  </div>
</template>

<style scoped>
.input-row {
  display: contents;
}
.name {
  grid-column: 1;
  min-width: 56px;
  font-weight: 500;
}
.labels {
  grid-column: span 2;
}
.text-field {
  display: flex;
  align-items: center;
  gap: var(--space-1);
  width: 112px;
}
.text-field:focus-within {
  outline: 2px solid var(--accent);
  outline-offset: -1px;
}
.text-field input {
  flex: 1;
  width: 0;
  padding: 0;
  border: 0;
  background: none;
  outline: 0;
  text-overflow: ellipsis;
}
.unit {
  max-width: 50%;
}
.input-row button {
  margin-inline: -6px;
}
.input-row button[aria-pressed='true'] {
  background: var(--accent-soft);
  color: var(--accent);
}
.error {
  grid-column: 2 / -1;
  color: var(--bad);
  overflow-wrap: anywhere;
}
</style>
