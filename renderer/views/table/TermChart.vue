<script setup lang="ts">
import type { ChartArea, Plugin } from 'chart.js';
import { computed, ref, shallowRef, type CSSProperties } from 'vue';
import { clamp } from '../../../shared/math';
import type { Shape } from '../../../shared/fuzzy/shapes';
import { printShape } from '../../../shared/language/print';
import type { Variable } from '../../../shared/rule-base';
import { roundForSpan } from '../../../shared/text/numbers';
import { formatList } from '../../../shared/text/words';
import ChartCanvas from '../../charts/ChartCanvas.vue';
import {
  formatAxisTitle,
  createMembershipChart,
  createSeries,
  getShapePoints,
  getPeakX,
  type ScatterConfig,
} from '../../charts/membership';
import AppPanel from '../../components/AppPanel.vue';
import { snapToStep, getSliderStep } from '../../components/value-steps';
import { useAnalysisStore } from '../../state/analysis';
import DragHandle from './DragHandle.vue';
import { moveHandle, translateShape, getShapeHandles, type ShapeHandle } from './term-handles';
import { useTermDraft } from './use-term-draft';

const LABEL_OFFSET_PX = 19;

const props = defineProps<{ variable: Variable; index: number }>();
const analysis = useAnalysisStore();
const { shapes, previewShape, commitDrag, cancelDrag } = useTermDraft(
  () => props.variable,
  () => props.index,
);

const requestedTermIndex = ref(0);
const selectedTermIndex = computed(() => Math.min(requestedTermIndex.value, shapes.value.length - 1));
const plotArea = shallowRef<ChartArea>();
let dragStartShape: Shape;

const plotAreaPlugin: Plugin<'scatter'> = {
  id: 'area',
  afterLayout: ({ chartArea }) => void (plotArea.value = { ...chartArea }),
};
const curves = computed(() =>
  shapes.value.map((shape) => getShapePoints(shape, props.variable, analysis.settings.cutoff)),
);
const config = computed((): ScatterConfig => {
  const datasets = curves.value.map((points, termIndex) => {
    const { name } = props.variable.terms[termIndex];
    return termIndex === selectedTermIndex.value
      ? createSeries(name, points, '--accent', 0.16, { order: -1 })
      : createSeries(name, points, '--text-muted', 0.06, { borderWidth: 1.25 });
  });
  const chart = createMembershipChart(props.variable, datasets);
  const layout = { autoPadding: false, padding: { top: 32, right: 22, left: 6 } };
  return { ...chart, plugins: [plotAreaPlugin], options: { ...chart.options, layout, events: [] } };
});
const unitsPerPixel = computed(
  () => (props.variable.max - props.variable.min) / (plotArea.value?.width ?? 1),
);

/** Returns the CSS position of the chart point (`x`, `y`), raised by `offsetPx`. */
function getPositionStyle(x: number, y: number, offsetPx = 0): CSSProperties {
  const { min, max } = props.variable;
  const { left = 0, bottom = 0, height = 0 } = plotArea.value ?? {};
  return {
    left: `${left + (clamp(x, min, max) - min) / unitsPerPixel.value}px`,
    top: `${bottom - y * height - offsetPx}px`,
  };
}

function startDrag(termIndex: number): void {
  requestedTermIndex.value = termIndex;
  dragStartShape = shapes.value[termIndex];
}

function moveTerm(distance: number): void {
  const { min, max } = props.variable;
  const step = getSliderStep(props.variable);
  previewShape(
    selectedTermIndex.value,
    translateShape(dragStartShape, Math.round(distance / step) * step, min, max),
  );
}

function moveVertex({ parameterIndex }: ShapeHandle, distance: number): void {
  const { min, max } = props.variable;
  const startX =
    getShapeHandles(dragStartShape).find((handle) => handle.parameterIndex === parameterIndex)?.x ?? NaN;
  previewShape(
    selectedTermIndex.value,
    moveHandle(
      dragStartShape,
      parameterIndex,
      snapToStep(props.variable, clamp(startX, min, max) + distance),
    ),
  );
}

/**
 * Formats `shape` with rounded parameters, because evenly spaced terms have vertices such as
 * -1.666666666666666.
 */
function formatRoundedShape(shape: Shape): string {
  const parameters = shape.parameters.map((x) => roundForSpan(x, getSliderStep(props.variable)));
  return printShape({ ...shape, parameters });
}
</script>

<template>
  <AppPanel :title="formatAxisTitle(variable)" class="term-chart">
    <template #actions>
      <code class="muted truncate shape"
        >{{ variable.terms[selectedTermIndex].name }} =
        {{ formatRoundedShape(shapes[selectedTermIndex]) }}</code
      >
    </template>
    <div class="plot">
      <ChartCanvas
        :config="config"
        :label="`Chart of the terms of ${variable.name}: ${formatList(
          variable.terms.map(({ name }) => name),
          'and',
          12,
        )}.`"
      />
      <template v-for="({ name }, term) in plotArea ? variable.terms : []" :key="term">
        <DragHandle
          class="name small truncate"
          :class="{ selected: term === selectedTermIndex }"
          :style="getPositionStyle(getPeakX(curves[term]), 1, LABEL_OFFSET_PX)"
          v-bind="{
            variable,
            unitsPerPixel,
            label: `${variable.name} ${name}`,
            value: getPeakX(curves[term]),
          }"
          @focus="requestedTermIndex = term"
          @begin="startDrag(term)"
          @move="moveTerm"
          @commit="commitDrag"
          @cancel="cancelDrag"
        >
          {{ name }}
        </DragHandle>
        <DragHandle
          v-for="handle in term === selectedTermIndex ? getShapeHandles(shapes[term]) : []"
          :key="handle.parameterIndex"
          class="vertex"
          :style="getPositionStyle(handle.x, handle.y)"
          v-bind="{
            variable,
            unitsPerPixel,
            label: `${variable.name} ${name}, ${handle.name}`,
            value: handle.x,
          }"
          @begin="startDrag(term)"
          @move="moveVertex(handle, $event)"
          @commit="commitDrag"
          @cancel="cancelDrag"
        />
      </template>
    </div>
  </AppPanel>
</template>

<style scoped>
.term-chart {
  gap: 0;
  padding-bottom: var(--space-1);
}
.shape {
  max-width: 70%;
}
.plot {
  position: relative;
  flex: 1;
  min-height: 0;
}
.name {
  max-width: 110px;
  padding: 0 6px;
  border: 1px solid var(--border-strong);
  border-radius: 5px;
  background: var(--surface-raised);
  font-weight: 500;
}
.name:hover,
.selected {
  z-index: 1;
  border-color: var(--accent);
}
.selected {
  background: var(--accent-soft);
  color: var(--accent);
}
.vertex {
  z-index: 2;
  width: 12px;
  height: 12px;
  border: 2px solid var(--accent);
  border-radius: 50%;
  background: var(--surface);
}
.vertex::after {
  position: absolute;
  inset: -7px;
  content: '';
}
.vertex:hover {
  background: var(--accent);
}
</style>
