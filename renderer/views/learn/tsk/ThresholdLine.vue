<script setup lang="ts">
import type { ChartArea } from 'chart.js';
import { ChevronsUpDown } from '@lucide/vue';
import { computed } from 'vue';
import { clamp } from '../../../../shared/math';
import { scoreToCoordinate, coordinateToScore, type AxisRange } from './score-axis';

/**
 * A draggable line over a chart's `area`, whose y axis spans `range`. Screen readers announce `description`
 * with the value.
 */
const props = defineProps<{ area: ChartArea; range: AxisRange; description: string }>();
const threshold = defineModel<number>({ required: true });
const emit = defineEmits<{ commit: [] }>();

const STEP_FRACTION_BY_KEY: Record<string, number | undefined> = {
  ArrowUp: 0.01,
  ArrowRight: 0.01,
  ArrowDown: -0.01,
  ArrowLeft: -0.01,
  PageUp: 0.1,
  PageDown: -0.1,
  End: 1,
  Home: -1,
};

/** The threshold's position, from 0 at the bottom of the chart to 1 at the top. */
const heightFraction = computed(() => {
  const { min, max } = props.range;
  return clamp((scoreToCoordinate(threshold.value) - min) / (max - min), 0, 1);
});

const style = computed(() => {
  const { left, right, top, bottom } = props.area;
  return {
    left: `${left}px`,
    width: `${right - left}px`,
    top: `${bottom - heightFraction.value * (bottom - top)}px`,
  };
});

function getScoreAtFraction(fraction: number): number {
  const { min, max } = props.range;
  return coordinateToScore(min + clamp(fraction, 0, 1) * (max - min));
}

function handlePointerDown(event: PointerEvent): void {
  (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
}

function handlePointerMove(event: PointerEvent): void {
  const line = event.currentTarget as HTMLElement;
  if (!line.hasPointerCapture(event.pointerId) || !line.offsetParent) return;
  const { top, bottom } = props.area;
  const y = event.clientY - line.offsetParent.getBoundingClientRect().top;
  threshold.value = getScoreAtFraction((bottom - y) / (bottom - top));
}

function handleKeyDown(event: KeyboardEvent): void {
  let step = STEP_FRACTION_BY_KEY[event.key];
  if (step === undefined) return;
  event.preventDefault();
  // On a narrow range, one step may round to the same three significant digits, so double it until the value
  // changes.
  while (Math.abs(step) < 1 && getScoreAtFraction(heightFraction.value + step) === threshold.value) step *= 2;
  threshold.value = getScoreAtFraction(heightFraction.value + step);
  emit('commit');
}
</script>

<template>
  <div
    class="line"
    role="slider"
    tabindex="0"
    aria-label="Outlier threshold"
    aria-orientation="vertical"
    :aria-valuemin="getScoreAtFraction(0)"
    :aria-valuemax="getScoreAtFraction(1)"
    :aria-valuenow="threshold"
    :aria-valuetext="`${threshold}: ${description}`"
    :style
    @pointerdown="handlePointerDown"
    @pointermove="handlePointerMove"
    @lostpointercapture="emit('commit')"
    @keydown="handleKeyDown"
  >
    <span class="handle small numeric"><ChevronsUpDown :size="12" />{{ threshold }}</span>
  </div>
</template>

<style scoped>
.line {
  position: absolute;
  display: flex;
  align-items: center;
  height: 14px;
  margin-top: -7px;
  background: linear-gradient(var(--bad), var(--bad)) center / 100% 1.5px no-repeat;
  outline: 0;
  cursor: ns-resize;
  touch-action: none;
  user-select: none;
}
.handle {
  display: flex;
  align-items: center;
  gap: 2px;
  margin-left: var(--space-2);
  padding: 0 8px 0 4px;
  border: 1px solid var(--bad);
  border-radius: 10px;
  background: var(--surface-raised);
}
.line:focus-visible .handle {
  outline: 2px solid var(--accent);
  outline-offset: 1px;
}
</style>
