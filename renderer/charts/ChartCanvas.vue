<script setup lang="ts" generic="Type extends ChartType, Data">
import { Chart, type ChartConfiguration, type ChartType } from 'chart.js';
import { onBeforeUnmount, onMounted, useTemplateRef, watch } from 'vue';
import { useThemeStore } from '../state/theme';
import { applyChartTheme } from './chart';
import { queueRedraw } from './redraw-queue';

/** A Chart.js canvas that fills its parent element. */
const props = defineProps<{
  /** Its `type` and `plugins` are read only on mount. */
  config: ChartConfiguration<Type, Data>;
  /** Accessible description of the chart. */
  label: string;
  /** If provided, a new `config` is drawn only when this value changes too. */
  redrawKey?: string;
}>();
const canvas = useTemplateRef('canvas');
const theme = useThemeStore();
let chart: Chart<Type, Data> | undefined;

function redrawChart(): void {
  if (!chart) return;
  chart.canvas.ariaBusy = null;
  applyChartTheme();
  chart.data = props.config.data;
  if (props.config.options) chart.options = props.config.options;
  chart.update('none');
}

function scheduleRedraw(): void {
  if (chart) chart.canvas.ariaBusy = 'true';
  queueRedraw(redrawChart);
}

onMounted(() => {
  if (!canvas.value) return;
  applyChartTheme();
  chart = new Chart(canvas.value, { ...props.config });
  // A canvas has no DOM content for tests to inspect, so the chart is exposed as a property of the element.
  Object.assign(canvas.value, { chart });
  if (document.fonts.status === 'loading') void document.fonts.ready.then(scheduleRedraw);
});
watch([() => props.redrawKey ?? props.config, () => theme.dark], scheduleRedraw);
onBeforeUnmount(() => {
  chart?.destroy();
  chart = undefined;
});

defineExpose({ getChart: (): Chart<Type, Data> | undefined => chart });
</script>

<template>
  <div class="chart"><canvas ref="canvas" role="img" :aria-label="label" /></div>
</template>

<style scoped>
.chart {
  position: relative;
  height: 100%;
  min-width: 0;
  min-height: 0;
}
canvas {
  position: absolute;
}
</style>
