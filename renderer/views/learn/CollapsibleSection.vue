<script setup lang="ts">
import { ChevronRight } from '@lucide/vue';

defineProps<{ title: string; summary: string }>();
const isOpen = defineModel<boolean>({ required: true });
</script>

<template>
  <section :aria-label="title">
    <h2>
      <button type="button" class="bare-button row heading" :aria-expanded="isOpen" @click="isOpen = !isOpen">
        <ChevronRight :size="15" :class="{ expanded: isOpen }" />
        {{ title }}
        <span class="muted summary truncate">{{ summary }}</span>
      </button>
    </h2>
    <div v-if="isOpen" class="stack content"><slot /></div>
  </section>
</template>

<style scoped>
.heading {
  width: 100%;
}
.expanded {
  transform: rotate(90deg);
}
.summary {
  font-weight: 400;
}
.content {
  margin: var(--space-2) 0;
}
</style>
