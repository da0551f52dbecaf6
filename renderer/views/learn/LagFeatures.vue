<script setup lang="ts">
import { Plus, X } from '@lucide/vue';
import { computed } from 'vue';
import { getDerivedColumnName, type Derivation } from '../../../shared/learning/time-series';
import AppButton from '../../components/AppButton.vue';
import AppSelect from '../../components/AppSelect.vue';
import NumberField from '../../components/NumberField.vue';
import { useLearnStore } from './learn-store';

const DIFFERENCE_OPTIONS = [
  { value: false, label: 'The value of' },
  { value: true, label: 'The change in' },
];

const store = useLearnStore();
const columnOptions = computed(() =>
  store.columns
    .filter(({ used }, index) => used || index === store.target)
    .map(({ name }) => ({ value: name, label: name })),
);

function updateDerivation(index: number, changes: Partial<Derivation>): void {
  store.derivations = store.derivations.with(index, { ...store.derivations[index], ...changes });
}

function addDerivation(): void {
  store.derivations = [
    ...store.derivations,
    { column: store.columns[store.target].name, lag: 1, difference: false },
  ];
}
</script>

<template>
  <div
    v-for="(derivation, index) in store.derivations"
    :key="index"
    class="row"
    role="group"
    :aria-label="`Earlier value ${index + 1}`"
  >
    <AppSelect
      label="Value or change"
      :options="DIFFERENCE_OPTIONS"
      :model-value="derivation.difference"
      @update:model-value="updateDerivation(index, { difference: $event })"
    />
    <AppSelect
      label="Column"
      :options="columnOptions"
      :model-value="derivation.column"
      @update:model-value="updateDerivation(index, { column: $event })"
    />
    <NumberField
      class="rows"
      label="Rows earlier"
      :min="0"
      integer
      :model-value="derivation.lag"
      @update:model-value="updateDerivation(index, { lag: $event ?? 1 })"
    />
    <span class="muted unit">rows earlier</span>
    <AppButton
      variant="quiet"
      :icon="X"
      :label="`Remove ${getDerivedColumnName(derivation)}`"
      @click="store.derivations = store.derivations.toSpliced(index, 1)"
    />
  </div>
  <div><AppButton :icon="Plus" @click="addDerivation">Add an earlier value</AppButton></div>
</template>

<style scoped>
.rows {
  flex: none;
  width: 64px;
}
.unit {
  flex: none;
}
</style>
