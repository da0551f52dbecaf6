<script setup lang="ts">
defineProps<{ kind: 'observed' | 'intermediate' | 'fired' | 'concluded' | 'votes' | 'band' }>();
</script>

<template>
  <span class="key" :class="kind"><slot /></span>
</template>

<style scoped>
.key {
  display: inline-flex;
  align-items: center;
  gap: 5px;
}
.key::before {
  width: 14px;
  border-top: 2px solid var(--accent);
  content: '';
}
.observed::before {
  border-color: var(--text);
}
.intermediate::before {
  border-top-style: dashed;
}
.fired::before {
  border-color: var(--status-matched);
}
.votes::before,
.band::before {
  height: 10px;
  background: color-mix(in srgb, var(--accent) 30%, transparent);
}
.band::before {
  border: 0;
  background: color-mix(in srgb, var(--accent) 18%, transparent);
}
</style>
