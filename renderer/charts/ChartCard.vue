<script setup lang="ts">
import ChartCanvas from './ChartCanvas.vue';
import type { ScatterConfig } from './membership';

defineProps<{ title: string; note?: string; label: string; config: ScatterConfig; redrawKey?: string }>();
</script>

<template>
  <figure class="card">
    <figcaption class="row small">
      <strong class="truncate">{{ title }}</strong>
      <span class="muted numeric note">{{ note }}</span>
    </figcaption>
    <ChartCanvas :config="config" :label="label" :redraw-key="redrawKey" />
  </figure>
</template>

<style scoped>
.card {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  gap: 2px;
  min-width: 0;
  contain: strict;
  padding: 6px var(--space-2) var(--space-1);
  border: 1px solid var(--border);
  border-radius: var(--radius-large);
  background: var(--surface);
}
figcaption {
  justify-content: space-between;
  padding: 0 2px;
}
.note {
  white-space: nowrap;
}
</style>
