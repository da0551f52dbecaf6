<script setup lang="ts">
import { Spline } from '@lucide/vue';
import { computed, ref } from 'vue';
import EmptyState from '../../components/EmptyState.vue';
import ShowMore from '../../components/ShowMore.vue';
import { useAnalysisStore } from '../../state/analysis';
import TermChart from './TermChart.vue';

const analysis = useAnalysisStore();
const visibleChartCount = ref(12);
const variablesWithShapes = computed(() =>
  analysis.variables.flatMap((variable, index) =>
    variable.scale === 'numeric' && variable.terms.length > 0 ? [{ variable, index }] : [],
  ),
);
</script>

<template>
  <EmptyState v-if="variablesWithShapes.length === 0" :icon="Spline" title="There are no terms to shape">
    Give a numeric input or output some terms, such as “terms Low, Medium, High”, and drag them here.
  </EmptyState>
  <div v-else class="view-body stack">
    <p class="small muted">
      Drag a term’s name to move it, or its corners to reshape it. The arrow keys work too.
    </p>
    <div class="chart-grid terms">
      <TermChart
        v-for="{ variable, index } in variablesWithShapes.slice(0, visibleChartCount)"
        :key="variable.name"
        :variable="variable"
        :index="index"
      />
    </div>
    <ShowMore v-model="visibleChartCount" :total="variablesWithShapes.length" noun="inputs and outputs" />
  </div>
</template>

<style scoped>
.terms {
  --chart-width: 420px;
  --chart-height: 176px;
}
</style>
