<script setup lang="ts" generic="Value">
import { ChevronDown } from '@lucide/vue';

defineProps<{ options: readonly { value: Value; label: string }[]; label: string; disabled?: boolean }>();
const selectedValue = defineModel<Value>({ required: true });
</script>

<template>
  <span class="select">
    <select v-model="selectedValue" class="input truncate" :aria-label="label" :disabled="disabled">
      <option v-for="(option, index) in options" :key="index" :value="option.value">
        {{ option.label }}
      </option>
    </select>
    <ChevronDown :size="14" />
  </span>
</template>

<style scoped>
.select {
  position: relative;
  display: inline-flex;
  align-items: center;
  min-width: 0;
  max-width: 100%;
}
select {
  width: 100%;
  padding-right: 26px;
  appearance: none;
  cursor: pointer;
}
svg {
  position: absolute;
  right: 7px;
  color: var(--text-muted);
  pointer-events: none;
}
</style>
