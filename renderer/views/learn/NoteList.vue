<script setup lang="ts">
import type { TrainingDataNote } from '../../../shared/learning/notes';
import AppCallout from '../../components/AppCallout.vue';

defineProps<{ notes: TrainingDataNote[] }>();
</script>

<template>
  <AppCallout
    v-if="notes.length > 0"
    :tone="notes.every(({ severity }) => severity === 'info') ? 'info' : 'warn'"
  >
    <p v-for="({ line, message }, index) in notes" :key="index">
      {{ line ? `Line ${line}: ` : '' }}{{ message }}
    </p>
  </AppCallout>
</template>
