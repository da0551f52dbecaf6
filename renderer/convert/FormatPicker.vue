<script setup lang="ts">
import { EXPORT_TARGETS, type ExportTarget } from '../../shared/formats/export/targets';

const selectedTarget = defineModel<ExportTarget>({ required: true });
</script>

<template>
  <div class="formats" role="radiogroup" aria-label="Format">
    <label v-for="({ title, extension }, target) in EXPORT_TARGETS" :key="target" class="format">
      <input
        v-model="selectedTarget"
        type="radio"
        name="format"
        :value="target"
        :autofocus="target === selectedTarget"
      />
      <span class="title">{{ title }}</span>
      <span class="small muted">.{{ extension }}</span>
    </label>
  </div>
</template>

<style scoped>
.formats {
  display: grid;
  grid-template-columns: repeat(3, 1fr);
  grid-auto-flow: column;
  grid-template-rows: auto auto;
  gap: var(--space-2);
}
.format {
  display: flex;
  align-items: center;
  gap: var(--space-2);
  padding: var(--space-2) 10px;
  border: 1px solid var(--border-strong);
  border-radius: var(--radius);
  cursor: pointer;
}
.format:hover {
  background: var(--surface-hover);
}
.format:has(:checked) {
  border-color: var(--accent);
  background: var(--accent-soft);
}
input {
  margin: 0;
}
.title {
  flex: 1;
  font-weight: 500;
  white-space: nowrap;
}
</style>
