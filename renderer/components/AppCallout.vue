<script setup lang="ts">
import { TONE_ICONS, type Tone } from './tones';

const { tone = 'info' } = defineProps<{ tone?: Tone }>();
</script>

<template>
  <div class="callout" :class="`tone-${tone}`" :role="tone === 'bad' ? 'alert' : undefined">
    <component :is="TONE_ICONS[tone]" class="icon" :size="15" />
    <div class="callout-text"><slot /></div>
  </div>
</template>

<style scoped>
.callout {
  display: flex;
  gap: var(--space-2);
  padding: 6px 10px;
  border-radius: var(--radius);
  background: var(--tone-soft);
}
.icon {
  margin-top: 2px;
  color: var(--tone);
}
.callout-text {
  flex: 1;
  min-width: 0;
  overflow-wrap: anywhere;
}
</style>
