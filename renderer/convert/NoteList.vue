<script setup lang="ts">
import type { Problem } from '../../shared/problem';
import AppCallout from '../components/AppCallout.vue';

defineProps<{ notes: readonly Pick<Problem, 'severity' | 'message' | 'line'>[] }>();
defineSlots<{ location(props: { line: number }): unknown }>();

const SEVERITY_TONES = { error: 'bad', warning: 'warn', info: 'info' } as const;
</script>

<template>
  <ul class="notes" aria-label="Notes">
    <li v-for="note in notes" :key="note.message">
      <AppCallout :tone="SEVERITY_TONES[note.severity]">
        <div class="note">
          <span>{{ note.message }}</span>
          <span v-if="note.line" class="location"><slot name="location" :line="note.line" /></span>
        </div>
      </AppCallout>
    </li>
  </ul>
</template>

<style scoped>
.notes {
  display: flex;
  flex-direction: column;
  gap: var(--space-1);
  margin: 0;
  padding: 0;
  list-style: none;
}
.note {
  display: flex;
  align-items: baseline;
  justify-content: space-between;
  gap: var(--space-3);
}
.location {
  flex: none;
  font-size: var(--text-small);
  white-space: nowrap;
}
</style>
