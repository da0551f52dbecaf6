<script setup lang="ts" generic="Item">
import { ref } from 'vue';
import ShowMore from '../../components/ShowMore.vue';

/** Passes the first `initialCount` items to the slot, and more each time the user expands the list. */
const props = defineProps<{ items: readonly Item[]; initialCount: number; noun: string }>();
const visibleCount = ref(props.initialCount);
</script>

<template>
  <slot :visible-items="items.slice(0, visibleCount)" />
  <ShowMore v-model="visibleCount" :total="items.length" :noun="noun" />
</template>
