<script setup lang="ts">
import { ArrowLeftRight } from '@lucide/vue';
import AppButton from '../../components/AppButton.vue';

defineProps<{ name: string }>();
const order = defineModel<string[]>({ required: true });

function swapWithPrevious(index: number): void {
  order.value = order.value.toSpliced(index - 1, 2, order.value[index], order.value[index - 1]);
}
</script>

<template>
  <div class="order small" role="group" :aria-label="`The order of ${name}, lowest first`">
    <span class="muted">From lowest:</span>
    <template v-for="(label, index) in order" :key="index">
      <AppButton
        v-if="index > 0"
        small
        variant="quiet"
        :icon="ArrowLeftRight"
        :label="`Swap ${order[index - 1]} and ${label}`"
        @click="swapWithPrevious(index)"
      />
      <span class="truncate">{{ label }}</span>
    </template>
  </div>
</template>

<style scoped>
.order {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 0 var(--space-1);
}
</style>
