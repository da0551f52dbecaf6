<script setup lang="ts">
import type { Component } from 'vue';
import { TONE_ICONS, type Tone } from './tones';

/** A status bar button. Its click handler should navigate to the details of the displayed value. */
defineProps<{ tone?: Tone; icon?: Component }>();
</script>

<template>
  <button type="button" class="bare-button item numeric" :class="tone && `tone-${tone}`">
    <component :is="icon ?? (tone && TONE_ICONS[tone])" v-if="icon || tone" :size="13" />
    <slot />
  </button>
</template>

<style scoped>
.item {
  display: inline-flex;
  align-items: center;
  gap: 5px;
  height: 100%;
  padding: 0 var(--space-2);
  white-space: nowrap;
  outline-offset: -2px;
}
.item:hover {
  background: var(--surface-hover);
  color: var(--text);
}
svg {
  color: var(--tone, currentColor);
}
</style>
