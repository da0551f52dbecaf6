<script setup lang="ts">
import { formatPercent } from '../../shared/text/numbers';
import type { JobState } from '../engine/job';
import AppButton from './AppButton.vue';
import AppCallout from './AppCallout.vue';

/** Shows a job's progress while it runs, and its error if it fails. */
defineProps<{ job: JobState; label: string }>();
</script>

<template>
  <div v-if="job.running" class="row job late">
    <span class="truncate muted">{{ job.note ?? label }}</span>
    <div
      class="track"
      role="progressbar"
      :aria-label="label"
      :aria-valuenow="job.progress === undefined ? undefined : Math.round(100 * job.progress)"
    >
      <div v-if="job.progress === undefined" class="fill indeterminate" />
      <div v-else class="fill" :style="{ width: `${100 * job.progress}%` }" />
    </div>
    <span v-if="job.progress !== undefined" class="numeric muted small">{{
      formatPercent(job.progress)
    }}</span>
    <AppButton small @click="job.cancel()">Cancel</AppButton>
  </div>
  <AppCallout v-else-if="job.error" tone="bad">{{ job.error }}</AppCallout>
</template>

<style scoped>
.job {
  min-width: 0;
}
.track {
  flex: 1;
  min-width: 80px;
  height: 4px;
  overflow: hidden;
  border-radius: 2px;
  background: var(--border);
}
.fill {
  height: 100%;
  border-radius: inherit;
  background: var(--accent);
}
.indeterminate {
  width: 30%;
  animation: sweep 1.2s ease-in-out infinite;
}

@keyframes sweep {
  from {
    translate: -100%;
  }
  to {
    translate: 340%;
  }
}
</style>
