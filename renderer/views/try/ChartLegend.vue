<script setup lang="ts">
import { computed } from 'vue';
import RuleChip from '../../components/RuleChip.vue';
import type { ConclusionDetails } from '../../engine/evaluate-observation';
import LegendKey from './LegendKey.vue';

const props = defineProps<{ details: ConclusionDetails }>();
const interpolation = computed(() => props.details.conclusion.trace?.interpolation);
const interval = computed(() => props.details.conclusion.interval);
</script>

<template>
  <div class="row legend small muted">
    <RuleChip
      v-for="{ rule, name, source, interpolationPercentage } in details.topRules"
      :key="rule"
      v-bind="{ rule, name, source }"
      :share="interpolationPercentage"
    />
    <span class="row keys">
      <LegendKey kind="observed">Observation</LegendKey>
      <LegendKey v-if="interpolation" kind="intermediate">Intermediate rule</LegendKey>
      <LegendKey v-if="interpolation?.mixture" kind="fired">{{
        interpolation.mixture.kind === 'border' ? 'At the border' : 'Fired'
      }}</LegendKey>
      <LegendKey v-if="interpolation?.votes" kind="votes">Share of the votes</LegendKey>
      <LegendKey kind="concluded">Conclusion</LegendKey>
      <LegendKey v-if="interval && interval[0] < interval[1]" kind="band">Likely range</LegendKey>
    </span>
  </div>
</template>

<style scoped>
.legend {
  flex-wrap: wrap;
  gap: var(--space-1) 6px;
}
.keys {
  flex-wrap: wrap;
  gap: var(--space-1) var(--space-3);
  margin-left: 6px;
}
</style>
