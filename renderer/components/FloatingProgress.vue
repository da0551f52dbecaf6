<script setup lang="ts">
import JobProgress from './JobProgress.vue';
import type { JobState } from '../engine/job';

/** Overlays the bottom of a view, so that the job started by each keystroke causes no layout shift. */
defineProps<{ job: JobState; label: string }>();
</script>

<template>
  <div v-if="job.running || job.error" class="floating"><JobProgress :job="job" :label="label" /></div>
</template>

<style scoped>
.floating {
  position: absolute;
  inset: auto var(--space-4) var(--space-3);
  padding: var(--space-2) var(--space-3);
  border: 1px solid var(--border);
  border-radius: var(--radius-large);
  background: var(--surface-raised);
  box-shadow: var(--shadow);
  /* Hidden for the first 0.5 s, within which most jobs finish. */
  animation: appear 0s 0.5s backwards;
}
@keyframes appear {
  from {
    visibility: hidden;
  }
}
</style>
