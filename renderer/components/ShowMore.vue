<script setup lang="ts">
import { groupDigits } from '../../shared/text/words';
import AppButton from './AppButton.vue';

/** Footer of a truncated list of `total` items. `noun` is plural. */
defineProps<{ total: number; noun: string }>();
const visibleCount = defineModel<number>({ required: true });
</script>

<template>
  <div v-if="visibleCount < total" class="row more small muted">
    {{ groupDigits(visibleCount) }} of {{ groupDigits(total) }} {{ noun }}
    <AppButton small @click="visibleCount *= 3">Show more</AppButton>
  </div>
</template>

<style scoped>
.more {
  justify-content: center;
}
</style>
