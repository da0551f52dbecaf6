<script setup lang="ts">
import { clamp } from '../../shared/math';

const {
  min = -Infinity,
  max = Infinity,
  integer,
} = defineProps<{ label: string; min?: number; max?: number; integer?: boolean }>();
/** `undefined` while the field is empty. */
const value = defineModel<number | undefined>();

function commitValue(event: Event): void {
  const field = event.target as HTMLInputElement;
  const enteredValue = integer ? Math.round(field.valueAsNumber) : field.valueAsNumber;
  const clampedValue = Number.isNaN(enteredValue) ? undefined : clamp(enteredValue, min, max);
  field.value = String(clampedValue ?? '');
  value.value = clampedValue;
}
</script>

<template>
  <input
    class="input numeric"
    type="number"
    :aria-label="label"
    :min="Number.isFinite(min) ? min : undefined"
    :max="Number.isFinite(max) ? max : undefined"
    :step="integer ? 1 : 'any'"
    :value="value"
    @change="commitValue"
  />
</template>

<style scoped>
input {
  width: 88px;
}
</style>
