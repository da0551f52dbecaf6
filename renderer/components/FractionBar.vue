<script setup lang="ts">
/**
 * A decorative bar for `value`, from 0 to 1, to be displayed beside the number. Its colour is `--rule`, or
 * else `--accent`.
 */
defineProps<{ value: number }>();
</script>

<template>
  <span class="bar" aria-hidden="true"><span :style="{ width: `${100 * value}%` }" /></span>
</template>

<style scoped>
.bar {
  display: block;
  flex: 1;
  min-width: 40px;
  height: 6px;
  overflow: hidden;
  border-radius: 3px;
  background: var(--surface-hover);
}
.bar > span {
  display: block;
  height: 100%;
  border-radius: inherit;
  background: var(--rule, var(--accent));
}
</style>
