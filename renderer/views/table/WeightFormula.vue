<script setup lang="ts">
defineProps<{ gain: number; totalGain: number; weight: number }>();
</script>

<template>
  <strong>{{ gain.toFixed(4) }}</strong> bits.
  <template v-if="totalGain > 0">
    Weight = {{ gain.toFixed(4) }} ÷ {{ totalGain.toFixed(4) }} (all the gains) =
    <strong>{{ weight.toFixed(4) }}</strong>.
  </template>
  <template v-else>No input has any gain, so the weights are equal.</template>
</template>
