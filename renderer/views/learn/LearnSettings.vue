<script setup lang="ts">
import type { DecimalMark } from '../../../shared/data-files/data-table';
import { capitaliseFirstLetter } from '../../../shared/text/words';
import FormField from '../../components/FormField.vue';
import NumberField from '../../components/NumberField.vue';
import DecimalMarkField from '../../data/DecimalMarkField.vue';
import LagFeatures from './LagFeatures.vue';
import { useLearnStore } from './learn-store';

defineProps<{ rowCount: number }>();
const store = useLearnStore();

function setDecimalMark(decimal: DecimalMark | undefined): void {
  if (store.source) store.source = { ...store.source, decimal };
}
</script>

<template>
  <p class="small muted">{{ store.method.title }}: {{ store.method.description }}</p>
  <div class="fields">
    <FormField
      v-for="{ name, description, min, max, whole } in store.method.parameters"
      :key="name"
      :label="capitaliseFirstLetter(description)"
    >
      <NumberField
        v-model="store.parameters[name]"
        :label="capitaliseFirstLetter(description)"
        :min
        :max
        :integer="whole"
        placeholder="Automatic"
      />
    </FormField>
    <FormField label="Folds to test with">
      <NumberField
        v-model="store.folds"
        label="Folds to test with"
        :min="2"
        :max="100"
        integer
        placeholder="Automatic"
        :disabled="store.trainRows !== undefined"
      />
    </FormField>
    <FormField label="Seed for random choices">
      <NumberField
        v-model="store.seed"
        label="Seed for random choices"
        :min="0"
        :max="2 ** 31 - 1"
        integer
        placeholder="1"
      />
    </FormField>
    <DecimalMarkField
      automatic-label="As the file shows"
      :model-value="store.source?.decimal"
      @update:model-value="setDecimalMark"
    />
  </div>
  <h3 class="small">If the rows follow one another in time</h3>
  <div class="fields">
    <FormField label="First rows to learn from">
      <NumberField
        v-model="store.trainRows"
        label="First rows to learn from"
        :min="2"
        :max="Math.max(2, rowCount - 1)"
        integer
        placeholder="All rows"
      />
    </FormField>
    <p class="small muted aside">The later rows then test the rules, in place of folds.</p>
  </div>
  <LagFeatures />
</template>

<style scoped>
.fields {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(145px, 1fr));
  align-items: end;
  gap: var(--space-2) var(--space-3);
}
.fields input {
  width: 100%;
}
.aside {
  grid-column: 2 / -1;
  padding-bottom: var(--space-1);
}
</style>
