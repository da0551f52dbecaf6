<script setup lang="ts" generic="Value extends string | number">
import { useId } from 'vue';

/** An option's `title` is the unabbreviated form of its `label`. */
defineProps<{ options: readonly { value: Value; label: string; title?: string }[]; label: string }>();
const selectedValue = defineModel<Value>({ required: true });
const groupName = useId();
</script>

<template>
  <div class="segments" role="radiogroup" :aria-label="label">
    <label v-for="option in options" :key="option.value" class="segment">
      <input
        v-model="selectedValue"
        type="radio"
        :name="groupName"
        :value="option.value"
        :aria-label="option.title"
        :title="option.title"
      />
      <span class="truncate">{{ option.label }}</span>
    </label>
  </div>
</template>

<style scoped>
.segments {
  display: inline-flex;
  max-width: 100%;
  height: var(--control-height);
  padding: 2px;
  border-radius: calc(var(--radius) + 1px);
  background: var(--surface-hover);
}
.segment {
  position: relative;
  display: flex;
  align-items: center;
  min-width: 0;
  padding: 0 10px;
  border-radius: calc(var(--radius) - 1px);
  color: var(--text-muted);
  font-size: var(--text-small);
  font-weight: 500;
}
input {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  margin: 0;
  border-radius: inherit;
  appearance: none;
  cursor: pointer;
}
.segment:hover {
  color: var(--text);
}
.segment:has(:checked) {
  background: var(--surface);
  box-shadow: 0 0 0 1px var(--border-strong);
  color: var(--text);
}
</style>
