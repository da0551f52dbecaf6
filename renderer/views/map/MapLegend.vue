<script setup lang="ts">
import { computed } from 'vue';
import { STATUSES, type Status } from '../../../shared/rule-base';
import { formatNumber, formatPercent } from '../../../shared/text/numbers';
import type { ColourLayer } from './colour-layer';
import { toCssColour } from './colours';
import type { ComputedMap } from './map.worker';
import PatternSwatch from './PatternSwatch.vue';

const STATUS_LABELS: Record<Status, string> = {
  matched: 'Matched',
  otherwise: 'Otherwise',
  interpolated: 'Interpolated',
  extrapolated: 'Extrapolated',
  incomplete: 'Incomplete',
  undecided: 'Undecided',
};

const props = defineProps<{ map: ComputedMap; layer: ColourLayer }>();
const ramp = computed(() => {
  const { legend } = props.layer;
  if (!('ramp' in legend)) return undefined;
  return {
    background: `linear-gradient(to right, ${legend.ramp.map(toCssColour).join()})`,
    ticks: [0, 0.5, 1].map((fraction) => formatNumber(legend.min + fraction * (legend.max - legend.min))),
  };
});
const labels = computed(() => {
  const { legend, getColour } = props.layer;
  return Array.from('names' in legend ? legend.names : [], ([value, name]) => ({
    name,
    background: toCssColour(getColour(value)),
  }));
});
const statuses = computed(() => {
  const counts = STATUSES.map(() => 0);
  for (const status of props.map.statuses) counts[status]++;
  return STATUSES.map((status, statusIndex) => ({
    status,
    fraction: counts[statusIndex] / props.map.statuses.length,
  })).filter(({ fraction }) => fraction > 0);
});
</script>

<template>
  <div class="legend small" role="group" aria-label="Legend">
    <span class="heading muted truncate">{{ layer.title }}</span>
    <div v-if="ramp" class="ramp">
      <div class="bar" :style="{ background: ramp.background }" />
      <div class="ticks numeric muted">
        <span v-for="(tick, tickIndex) in ramp.ticks" :key="tickIndex">{{ tick }}</span>
      </div>
    </div>
    <ul v-else>
      <li v-for="{ name, background } in labels" :key="name" class="row">
        <span class="swatch" :style="{ background }" /><span class="truncate">{{ name }}</span>
      </li>
    </ul>
    <span class="heading muted">Of this map</span>
    <ul>
      <li v-for="{ status, fraction } in statuses" :key="status" class="row">
        <PatternSwatch class="swatch" :status="status" />
        {{ STATUS_LABELS[status] }} <span class="numeric muted">{{ formatPercent(fraction) }}</span>
      </li>
      <li class="row"><span class="observation-marker" />Try’s point</li>
    </ul>
  </div>
</template>

<style scoped>
.legend {
  display: grid;
  grid-template-columns: fit-content(35%) minmax(0, 1fr);
  gap: var(--space-2) var(--space-4);
}
.heading {
  line-height: 18px;
}
ul {
  display: flex;
  flex-wrap: wrap;
  gap: var(--space-1) var(--space-4);
  margin: 0;
  padding: 0;
  list-style: none;
}
li {
  gap: 6px;
  max-width: 100%;
}
.swatch {
  flex: none;
  width: 18px;
  height: 18px;
  border: 1px solid var(--border-strong);
  border-radius: 3px;
}
.observation-marker {
  width: 12px;
  height: 12px;
  border: 2px solid #fff;
  border-radius: 50%;
  background: #10142b;
  box-shadow: 0 0 0 1px #10142b;
}
.ramp {
  max-width: 320px;
  padding-top: 3px;
}
.bar {
  height: 12px;
  border-radius: 3px;
}
.ticks {
  display: flex;
  justify-content: space-between;
}
</style>
