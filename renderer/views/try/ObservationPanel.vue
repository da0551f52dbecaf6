<script setup lang="ts">
import { computed, ref } from 'vue';
import { foldName } from '../../../shared/language/names';
import AppSelect from '../../components/AppSelect.vue';
import { useAnalysisStore } from '../../state/analysis';
import { useObservationStore } from '../../state/observation';
import InputRow from './InputRow.vue';

/** The search field appears when there are more inputs than this. */
const SEARCH_INPUT_THRESHOLD = 10;
const MAX_LISTED_CASES = 200;
const NO_CASE = -1;

const analysis = useAnalysisStore();
const observation = useObservationStore();

const searchText = ref('');
const isSearchable = computed(() => analysis.inputs.length > SEARCH_INPUT_THRESHOLD);
const matchingInputs = computed(() => {
  const query = isSearchable.value ? foldName(searchText.value.trim()) : '';
  return analysis.inputs.filter((input) => foldName(analysis.variables[input].name).includes(query));
});

const cases = computed(() => analysis.cases.slice(0, MAX_LISTED_CASES));
const caseOptions = computed(() => [
  { value: NO_CASE, label: 'Try a case…' },
  ...cases.value.map(({ name, source }, value) => ({ value, label: name ?? `Case on line ${source?.line}` })),
]);
const selectedCaseIndex = computed({
  get: () =>
    cases.value.findIndex(({ given }) =>
      analysis.inputs.every(
        (input) => JSON.stringify(given[input] ?? null) === JSON.stringify(observation.values[input]),
      ),
    ),
  set: (caseIndex) => caseIndex !== NO_CASE && observation.tryObservation(cases.value[caseIndex].given),
});
</script>

<template>
  <section class="observation" aria-label="Observation">
    <header class="row">
      <h2>Observation</h2>
      <input
        v-if="isSearchable"
        v-model="searchText"
        class="input small"
        type="search"
        aria-label="Find an input"
        placeholder="Find an input"
      />
      <AppSelect
        v-if="cases.length > 0"
        v-model="selectedCaseIndex"
        class="cases small"
        :options="caseOptions"
        label="Try a case"
      />
    </header>
    <div class="inputs">
      <InputRow
        v-for="input in matchingInputs"
        :key="analysis.variables[input].name"
        :index="input"
        :variable="analysis.variables[input]"
        :value="observation.values[input] ?? null"
      />
      <p v-if="matchingInputs.length === 0" class="muted">No input has that in its name.</p>
    </div>
  </section>
</template>

<style scoped>
.observation {
  --control-height: 24px;
  display: flex;
  flex: none;
  flex-direction: column;
  max-height: 38%;
  border-bottom: 1px solid var(--border);
  background: var(--surface);
}
header {
  flex: none;
  height: 34px;
  padding: var(--space-1) var(--space-4) 0;
}
h2 {
  margin-right: auto;
}
.cases {
  width: 200px;
}
.inputs {
  position: relative;
  display: grid;
  align-items: center;
  gap: var(--space-1) 10px;
  grid-template-columns: fit-content(26%) minmax(70px, 1fr) auto auto clamp(60px, 22%, 190px);
  padding: 3px var(--space-4) 10px;
  overflow-y: auto;
}
.inputs > p {
  grid-column: 1 / -1;
}
</style>
