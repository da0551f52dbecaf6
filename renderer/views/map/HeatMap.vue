<script setup lang="ts">
import type { ChartArea } from 'chart.js';
import { computed, ref, shallowRef, watch } from 'vue';
import { computeRepresentativeValue } from '../../../shared/fuzzy/trapezoid';
import { clamp } from '../../../shared/math';
import { getExactTrapezoid } from '../../../shared/fuzzy/shapes';
import type { Observation } from '../../../shared/rule-base';
import ChartCanvas from '../../charts/ChartCanvas.vue';
import type { ColourLayer } from './colour-layer';
import { findLabelRectangles } from './label-rectangles';
import { createCellsPlugin, getAxisExtent, createMapChartConfig } from './map-chart';
import type { ComputedMap } from './map.worker';

export interface MapCell {
  column: number;
  row: number;
}

const props = defineProps<{
  map: ComputedMap;
  layer: ColourLayer;
  observation: Observation;
  label: string;
}>();
const emit = defineEmits<{ pick: [cell: MapCell] }>();
const cursor = defineModel<MapCell | undefined>('cursor');

/** Number of arrow key presses needed to traverse an axis. With Shift, a press moves one cell. */
const KEY_PRESSES_PER_AXIS = 40;
const ARROW_KEY_DELTAS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};
const MIN_LABEL_SIZE_PX = { width: 48, height: 22 };

const chartArea = shallowRef<ChartArea>();
const cellsPlugin = createCellsPlugin(
  () => props.map,
  () => props.layer,
  (newArea) => (chartArea.value = newArea),
);
const config = computed(() => createMapChartConfig(props.map, cellsPlugin));
/** A new layer needs a redraw although the chart's data are the same. Each new map has a new layer. */
const redrawCount = ref(0);
watch(
  () => props.layer,
  () => redrawCount.value++,
);
const overlayStyle = computed(() => {
  const { left = 0, top = 0, width = 0, height = 0 } = chartArea.value ?? {};
  return { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` };
});

/**
 * Returns the CSS position for `x` and `y`, which are fractions of the map measured from its lower left
 * corner.
 */
function toPositionStyle(x: number, y: number): Record<string, string> {
  return { left: `${100 * x}%`, bottom: `${100 * y}%` };
}

/**
 * Returns the observed value of `input` as a fraction of its axis: 0.5 if there is no such axis, `undefined`
 * if the value is unknown.
 */
function getObservedFraction(input: number | undefined): number | undefined {
  if (input === undefined) return 0.5;
  const observed = props.observation[input];
  const trapezoid = observed && typeof observed === 'object' ? getExactTrapezoid(observed) : undefined;
  const value = trapezoid ? computeRepresentativeValue(trapezoid) : observed;
  const { min, max } = getAxisExtent(props.map.variables[input]);
  return typeof value === 'number' ? clamp((value - min) / (max - min), 0, 1) : undefined;
}

const marker = computed(() => {
  const [x, y] = [getObservedFraction(props.map.xInput), getObservedFraction(props.map.yInput)];
  return x === undefined || y === undefined ? undefined : { x, y };
});

const labelNames = computed(() => ('names' in props.layer.legend ? props.layer.legend.names : undefined));
const labelRectangles = computed(() =>
  labelNames.value ? findLabelRectangles({ ...props.map, values: props.layer.values }) : [],
);
const visibleLabels = computed(() => {
  const { width = 0, height = 0 } = chartArea.value ?? {};
  return labelRectangles.value
    .filter(
      (rectangle) =>
        rectangle.width * width >= MIN_LABEL_SIZE_PX.width &&
        rectangle.height * height >= MIN_LABEL_SIZE_PX.height,
    )
    .map((rectangle) => ({
      text: labelNames.value?.get(rectangle.label),
      style: { ...toPositionStyle(rectangle.x, rectangle.y), maxWidth: `${100 * rectangle.width}%` },
    }));
});

function clampToCell(column: number, row: number): MapCell {
  return {
    column: clamp(Math.floor(column), 0, props.map.columnCount - 1),
    row: clamp(Math.floor(row), 0, props.map.rowCount - 1),
  };
}

function getCellAtPointer({ currentTarget, clientX, clientY }: MouseEvent): MapCell {
  const { left, bottom, width, height } = (currentTarget as HTMLElement).getBoundingClientRect();
  return clampToCell(
    ((clientX - left) / width) * props.map.columnCount,
    ((bottom - clientY) / height) * props.map.rowCount,
  );
}

/** Returns the cursor's cell, or else the cell at the observation marker, or else the centre cell. */
function getActiveCell(): MapCell {
  const { x, y } = marker.value ?? { x: 0.5, y: 0.5 };
  return cursor.value ?? clampToCell(x * props.map.columnCount, y * props.map.rowCount);
}

function handleKeydown(event: KeyboardEvent): void {
  const delta = ARROW_KEY_DELTAS[event.key];
  const { column, row } = getActiveCell();
  const getStride = (cellCount: number): number =>
    event.shiftKey ? 1 : Math.ceil(cellCount / KEY_PRESSES_PER_AXIS);
  if (delta)
    cursor.value = clampToCell(
      column + delta[0] * getStride(props.map.columnCount),
      row + delta[1] * getStride(props.map.rowCount),
    );
  else if (event.key === 'Enter' || event.key === ' ') emit('pick', { column, row });
  else return;
  event.preventDefault();
}
</script>

<template>
  <div class="heat-map">
    <ChartCanvas :config="config" :redraw-key="String(redrawCount)" :label="label" />
    <div
      class="cells"
      :style="overlayStyle"
      role="application"
      tabindex="0"
      aria-label="Points of the map. Arrow keys move, and Enter tries the point."
      @pointermove="cursor = getCellAtPointer($event)"
      @pointerleave="cursor = undefined"
      @click="emit('pick', getCellAtPointer($event))"
      @focus="cursor = getActiveCell()"
      @blur="cursor = undefined"
      @keydown="handleKeydown"
    >
      <span v-for="{ text, style } in visibleLabels" :key="text" class="name small truncate" :style="style">{{
        text
      }}</span>
      <span
        v-if="marker"
        class="marker"
        :class="{ line: map.yInput === undefined }"
        :style="toPositionStyle(marker.x, marker.y)"
      />
      <span
        v-if="cursor"
        class="cursor"
        :style="toPositionStyle((cursor.column + 0.5) / map.columnCount, (cursor.row + 0.5) / map.rowCount)"
      />
    </div>
  </div>
</template>

<style scoped>
.heat-map {
  position: relative;
  flex: 1;
  min-height: 220px;
}
.cells {
  position: absolute;
  cursor: crosshair;
}
.cells > * {
  position: absolute;
  translate: -50% 50%;
  pointer-events: none;
}
.name {
  padding: 1px 7px;
  border-radius: var(--radius);
  background: var(--surface);
  font-weight: 500;
}
.marker {
  width: 12px;
  height: 12px;
  border: 2px solid #fff;
  border-radius: 50%;
  background: #10142b;
  box-shadow: 0 0 0 1px #10142b;
}
.marker.line {
  width: 4px;
  height: 100%;
  border-width: 0 1px;
  border-radius: 0;
  box-shadow: none;
}
.cursor {
  width: 14px;
  height: 14px;
  border: 2px solid #fff;
  box-shadow:
    0 0 0 1px #10142b,
    inset 0 0 0 1px #10142b;
}
</style>
