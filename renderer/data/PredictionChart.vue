<script setup lang="ts">
import { computed } from 'vue';
import ChartCanvas from '../charts/ChartCanvas.vue';
import { createPredictionChart, type PredictionPairs } from './scatter-charts';

const { pairs, target, unit } = defineProps<{ pairs: PredictionPairs; target: string; unit?: string }>();
const config = computed(() => createPredictionChart(pairs, unit ? `${target} (${unit})` : target));
</script>

<template>
  <ChartCanvas :config :label="`Concluded against true ${target}`" />
</template>
