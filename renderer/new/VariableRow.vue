<script setup lang="ts">
import { Trash2 } from '@lucide/vue';
import { useId } from 'vue';
import AppButton from '../components/AppButton.vue';
import AppSelect from '../components/AppSelect.vue';
import NumberField from '../components/NumberField.vue';
import type { FormError, VariableForm } from './skeleton';

const { error } = defineProps<{ label: string; error?: FormError; removable: boolean }>();
defineEmits<{ remove: [] }>();
const form = defineModel<VariableForm>({ required: true });
const messageId = useId();

const SCALE_OPTIONS = [
  { value: 'numeric', label: 'Numbers' },
  { value: 'ordered', label: 'Ordered labels' },
  { value: 'nominal', label: 'Labels' },
] as const;

const getErrorAttributes = (field: FormError['field']): object =>
  error?.field === field ? { 'aria-invalid': true, 'aria-describedby': messageId } : {};
</script>

<template>
  <div class="variable" role="group" :aria-label="label">
    <input v-model="form.name" class="input" aria-label="Name" v-bind="getErrorAttributes('name')" />
    <AppSelect v-model="form.scale" :options="SCALE_OPTIONS" label="Kind" />
    <template v-if="form.scale === 'numeric'">
      <NumberField
        v-model="form.min"
        class="bound"
        label="Lowest value"
        v-bind="getErrorAttributes('range')"
      />
      <NumberField
        v-model="form.max"
        class="bound"
        label="Highest value"
        v-bind="getErrorAttributes('range')"
      />
      <input v-model="form.unit" class="input" aria-label="Unit" />
    </template>
    <input
      v-model="form.terms"
      class="input terms"
      :class="{ wide: form.scale !== 'numeric' }"
      :aria-label="form.scale === 'numeric' ? 'Terms' : 'Labels'"
      v-bind="getErrorAttributes('terms')"
    />
    <AppButton
      variant="quiet"
      :icon="Trash2"
      :label="`Remove ${form.name}`"
      :disabled="!removable"
      @click="$emit('remove')"
    />
    <p v-if="error" :id="messageId" class="error small" role="alert">{{ error.message }}</p>
  </div>
</template>

<style scoped>
.variable {
  display: grid;
  grid-column: 1 / -1;
  grid-template-columns: subgrid;
  row-gap: 2px;
}
.variable .bound {
  width: auto;
}
.wide {
  grid-column: span 4;
}
.error {
  grid-column: 1 / -1;
  color: var(--bad);
}
</style>
