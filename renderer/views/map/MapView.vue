<script setup lang="ts">
import { ArrowLeftRight } from '@lucide/vue';
import { computed, ref, shallowRef, watch } from 'vue';
import { getCellValue } from '../../../shared/audit/conclusion-map';
import { describeConclusionInterval } from '../../../shared/explain/interval';
import { describeInputValues } from '../../../shared/regions/describe-region';
import type { Observation, Status } from '../../../shared/rule-base';
import { formatValue } from '../../../shared/text/numbers';
import AppButton from '../../components/AppButton.vue';
import AppSelect from '../../components/AppSelect.vue';
import FloatingProgress from '../../components/FloatingProgress.vue';
import StatusBadge from '../../components/StatusBadge.vue';
import { watchWhileActive } from '../../components/watch-while-active';
import { createJob } from '../../engine/job';
import { JobWorker } from '../../engine/job-worker';
import { useAnalysisStore } from '../../state/analysis';
import { useObservationStore } from '../../state/observation';
import { createColourLayer, type ColourQuantity } from './colour-layer';
import HeatMap, { type MapCell } from './HeatMap.vue';
import type { ComputedMap, MapApi, MapSelection } from './map.worker';
import MapLegend from './MapLegend.vue';

interface Readout {
  inputsText: string;
  valueText: string;
  intervalText: string | undefined;
  status: Status;
}

const COLOUR_OPTIONS: { value: ColourQuantity; label: string }[] = [
  { value: 'value', label: 'Colour by value' },
  { value: 'width', label: 'Colour by uncertainty' },
];

const analysis = useAnalysisStore();
const observation = useObservationStore();
const worker = new JobWorker<MapApi>(
  () => new Worker(new URL('./map.worker.ts', import.meta.url), { type: 'module' }),
);
const job = createJob<MapApi, ComputedMap>(worker, { staleTimeoutMs: 1000 });
const map = computed(() => job.result);
const selection = shallowRef<MapSelection>({});
const cursor = ref<MapCell>();
const colourQuantity = ref<ColourQuantity>('value');
const layer = computed(
  () => map.value && createColourLayer(map.value, map.value.hasIntervals ? colourQuantity.value : 'value'),
);
/** Concludes again at the cursor, since the map holds no alternatives, and may share intervals among cells. */
const readoutJob = createJob<MapApi, Readout>(worker, {
  staleTimeoutMs: Infinity,
  publishStaleResults: true,
});

async function refreshMap(): Promise<void> {
  const [text, requestedSelection, fixedInputs] = [analysis.text, selection.value, observation.values];
  if (text === undefined) return job.clear();
  const result = await job.run((api) => api.computeMap(text, requestedSelection, fixedInputs, true));
  if (result?.isPreview) await job.run((api) => api.computeMap(text, requestedSelection, fixedInputs, false));
}

watchWhileActive(
  () => [analysis.text, selection.value, observation.values],
  () => void refreshMap(),
);
watch(map, (newMap, previousMap) => {
  const refinesPreview =
    previousMap?.isPreview &&
    !newMap?.isPreview &&
    previousMap.text === newMap?.text &&
    previousMap.xInput === newMap.xInput &&
    previousMap.yInput === newMap.yInput;
  if (!refinesPreview) cursor.value = undefined;
});

const getVariableName = (variable: number | undefined): string | null =>
  variable === undefined ? null : (map.value?.variables[variable].name ?? null);
const displayedNames = computed(() => ({
  output: getVariableName(map.value?.output) ?? '',
  xInput: getVariableName(map.value?.xInput) ?? '',
  yInput: getVariableName(map.value?.yInput),
}));
const toSelectOptions = (variables: readonly number[]): { value: string; label: string }[] =>
  variables
    .map((variable) => analysis.variables[variable].name)
    .map((name) => ({ value: name, label: name }));
const yInputOptions = computed(() => [
  ...toSelectOptions(analysis.inputs).filter(({ value }) => value !== displayedNames.value.xInput),
  { value: null, label: 'nothing' },
]);

/**
 * Merges `axes` into the selection and pins the displayed axes, so that selecting one axis never changes the
 * other.
 */
function selectAxes(axes: MapSelection): void {
  selection.value = { ...displayedNames.value, ...selection.value, ...axes };
}

/** Selects the x-axis input, swapping the axes if `xInput` is currently on the y axis. */
function selectXInput(xInput: string): void {
  const { yInput, xInput: previousXInput } = displayedNames.value;
  selectAxes(xInput === yInput ? { xInput, yInput: previousXInput } : { xInput });
}

const title = computed(() => {
  const { output, xInput, yInput } = displayedNames.value;
  return `${output} by ${xInput}${yInput === null ? '' : ` and ${yInput}`}`;
});
const fixedInputsText = computed(() => {
  if (!map.value) return '';
  const { variables, inputs, xInput, yInput } = map.value;
  return describeInputValues(
    variables,
    map.value.fixedInputs,
    inputs.filter((input) => input !== xInput && input !== yInput),
  );
});

function getCellObservation(
  { variables, xInput, yInput, fixedInputs }: ComputedMap,
  { column, row }: MapCell,
): Observation {
  const values = [...fixedInputs];
  values[xInput] = getCellValue(variables[xInput], column);
  if (yInput !== undefined) values[yInput] = getCellValue(variables[yInput], row);
  return values;
}

const cursorReadout = computed(() => cursor.value && readoutJob.result);
watch(cursor, (cell, previousCell) => {
  if (!map.value || !cell) return;
  if (!previousCell) readoutJob.result = undefined;
  const { text, variables, xInput, yInput, output } = map.value;
  const cellObservation = getCellObservation(map.value, cell);
  void readoutJob.run(async (api) => {
    const conclusion = await api.concludeOutput(text, output, cellObservation);
    return {
      inputsText: describeInputValues(
        variables,
        cellObservation,
        yInput === undefined ? [xInput] : [xInput, yInput],
      ),
      valueText: conclusion.value === null ? '' : formatValue(variables[output], conclusion.value),
      intervalText: describeConclusionInterval(variables[output], conclusion),
      status: conclusion.status,
    };
  });
});
</script>

<template>
  <div class="map-view">
    <div v-if="map" class="toolbar">
      <span class="muted">Show</span>
      <AppSelect
        :model-value="displayedNames.output"
        :options="toSelectOptions(analysis.outputs)"
        label="Output"
        @update:model-value="selection = { ...selection, output: $event }"
      />
      <span class="muted">by</span>
      <AppSelect
        :model-value="displayedNames.xInput"
        :options="toSelectOptions(analysis.inputs)"
        label="Input across"
        @update:model-value="selectXInput"
      />
      <template v-if="analysis.inputs.length > 1">
        <span class="muted">and</span>
        <AppSelect
          :model-value="displayedNames.yInput"
          :options="yInputOptions"
          label="Input up"
          @update:model-value="selectAxes({ yInput: $event })"
        />
        <AppButton
          variant="quiet"
          :icon="ArrowLeftRight"
          label="Swap the axes"
          :disabled="displayedNames.yInput === null"
          @click="displayedNames.yInput !== null && selectXInput(displayedNames.yInput)"
        />
      </template>
    </div>
    <div class="view-body stack" :aria-busy="job.running">
      <template v-if="map && layer">
        <header class="row">
          <div class="titles">
            <h2 class="truncate">{{ title }}</h2>
            <p v-if="fixedInputsText" class="muted small truncate" :title="fixedInputsText">
              Held as in Try: {{ fixedInputsText }}
            </p>
          </div>
          <AppSelect
            v-if="map.hasIntervals"
            v-model="colourQuantity"
            class="colour-select"
            :options="COLOUR_OPTIONS"
            label="Colour"
          />
        </header>
        <HeatMap
          v-model:cursor="cursor"
          :map="map"
          :layer="layer"
          :observation="observation.values"
          :label="`Map of ${title}`"
          @pick="observation.tryObservation(getCellObservation(map, $event))"
        />
        <p class="cursor-readout row" role="status">
          <template v-if="cursorReadout">
            <span class="numeric truncate">{{ cursorReadout.inputsText }}</span>
            <strong class="numeric value">{{ cursorReadout.valueText }}</strong>
            <span v-if="cursorReadout.intervalText" class="numeric muted truncate interval">{{
              cursorReadout.intervalText
            }}</span>
            <StatusBadge :status="cursorReadout.status" />
          </template>
          <span v-else class="muted">Point at the map to read it, and click to try that point.</span>
        </p>
        <MapLegend :map="map" :layer="layer" />
      </template>
    </div>
    <FloatingProgress :job="job" label="Drawing the map" />
  </div>
</template>

<style scoped>
.map-view {
  position: relative;
  display: flex;
  flex-direction: column;
  height: 100%;
}
.toolbar > :deep(.select) {
  max-width: 170px;
}
.view-body {
  gap: var(--space-2);
}
.cursor-readout {
  flex: none;
  height: 24px;
}
.titles {
  flex: 1;
  min-width: 0;
}
.colour-select {
  flex: none;
  align-self: flex-start;
}
.interval {
  flex: none;
  max-width: 45%;
}
.value {
  flex: none;
  margin-left: auto;
}
</style>
