<script setup lang="ts">
import type { Component } from 'vue';

const { variant = 'plain' } = defineProps<{
  variant?: 'primary' | 'plain' | 'quiet' | 'danger';
  icon?: Component;
  small?: boolean;
  /** Accessible name of an icon-only button. */
  label?: string;
}>();
</script>

<template>
  <button
    type="button"
    class="button"
    :class="[variant, { small, square: !$slots.default }]"
    :aria-label="label"
    :title="label"
  >
    <component :is="icon" v-if="icon" :size="small ? 14 : 15" />
    <slot />
  </button>
</template>

<style scoped>
.button {
  display: inline-flex;
  flex: none;
  align-items: center;
  justify-content: center;
  gap: 6px;
  height: var(--control-height);
  padding: 0 10px;
  border: 1px solid var(--border-strong);
  border-radius: var(--radius);
  background: var(--surface-raised);
  color: var(--text);
  font-weight: 500;
  white-space: nowrap;
  cursor: pointer;
}
.button:hover:enabled {
  background: var(--surface-hover);
}
.button:disabled {
  opacity: 0.5;
  cursor: default;
}
.small {
  --control-height: 24px;
  gap: var(--space-1);
  padding: 0 var(--space-2);
}
.square {
  width: var(--control-height);
  padding: 0;
}
.primary {
  border-color: transparent;
  background: var(--accent);
  color: var(--on-accent);
}
.primary:hover:enabled {
  background: color-mix(in srgb, var(--accent) 85%, var(--text));
}
.quiet {
  border-color: transparent;
  background: none;
  color: var(--text-muted);
}
.quiet:hover:enabled {
  color: var(--text);
}
.danger {
  color: var(--bad);
}
</style>
