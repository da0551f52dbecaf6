<script setup lang="ts">
import { Hourglass, Scale } from '@lucide/vue';
import { computed, ref } from 'vue';
import { computeSum } from '../../../shared/collections/arrays';
import { describeTableSize } from '../../../shared/explain/table-size';
import AppCallout from '../../components/AppCallout.vue';
import AppPanel from '../../components/AppPanel.vue';
import EmptyState from '../../components/EmptyState.vue';
import FractionBar from '../../components/FractionBar.vue';
import ToneBadge from '../../components/ToneBadge.vue';
import { useAnalysisStore } from '../../state/analysis';
import CutBreakdown from './CutBreakdown.vue';
import EntropyBreakdown from './EntropyBreakdown.vue';
import { useTableSummary } from './use-table-summary';
import WeightFormula from './WeightFormula.vue';

const props = defineProps<{ output: number }>();
const analysis = useAnalysisStore();
const { summary, isPending, error } = useTableSummary(() => props.output);
const selectedName = ref<string>();

const gains = computed(
  () => summary.value?.cutGains?.meanGains ?? summary.value?.columns.map(({ gain }) => gain) ?? [],
);
const totalGain = computed(() => computeSum(gains.value));
const rows = computed(() => {
  const effectiveWeights =
    analysis.weightResults?.outputs.find(({ output }) => output === props.output)?.weights ?? [];
  const { columns = [], names = [] } = summary.value ?? {};
  return columns
    .map((column, columnIndex) => ({
      column,
      columnIndex,
      name: names[columnIndex],
      gain: gains.value[columnIndex],
      weight: totalGain.value > 0 ? gains.value[columnIndex] / totalGain.value : 1 / columns.length,
      effectiveWeight: effectiveWeights.find(({ variable }) => variable === column.variable)?.weight,
    }))
    .sort((a, b) => b.weight - a.weight);
});
const selectedRow = computed(
  () => rows.value.find(({ name }) => name === selectedName.value) ?? rows.value.at(0),
);
const hasWeightOverrides = computed(
  () => analysis.settings.weights === 'equal' || Object.keys(analysis.settings.weight).length > 0,
);
</script>

<template>
  <div class="view-body stack">
    <AppCallout v-if="error" tone="bad">{{ error }}</AppCallout>
    <EmptyState v-else-if="!summary" class="late" :icon="Hourglass" title="Weights pending">
      The decision table is being counted, or sampled if it is too large for that.
    </EmptyState>
    <EmptyState v-else-if="summary.rows === 0" :icon="Scale" title="There is nothing to weigh yet">
      Add rules. Inputs that tell their conclusions apart then get the most weight.
    </EmptyState>
    <template v-else>
      <AppPanel title="How much each input tells">
        <template #actions>
          <ToneBadge v-if="isPending" class="late" :icon="Hourglass">Pending</ToneBadge>
          <ToneBadge :tone="summary.exact ? 'good' : 'warn'">{{
            summary.exact ? 'Exact' : 'Sampled'
          }}</ToneBadge>
        </template>
        <p class="small muted">
          An input’s gain is how much knowing it narrows down the conclusion in the decision table.
          <template v-if="summary.cutGains"
            >It is averaged over the cuts between neighbouring conclusions, so that a large difference counts
            for more than a small one.</template
          >
          {{ describeTableSize(summary) }}
        </p>
        <AppCallout v-if="hasWeightOverrides"
          >The text sets the weights, so those in use are not the table’s own.</AppCallout
        >
        <div class="bars">
          <table class="data-table">
            <thead>
              <tr>
                <th>Input</th>
                <th class="bar">
                  {{
                    summary.cutGains ? 'Mean gain, in bits' : `Gain, of ${summary.entropy.toFixed(3)} bits`
                  }}
                </th>
                <th class="bar">Weight</th>
                <th
                  class="numeric"
                  title="Only inputs that a rule tests are used, and none has less than 0.001."
                >
                  In use
                </th>
              </tr>
            </thead>
            <tbody>
              <tr
                v-for="{ name, gain, weight, effectiveWeight } in rows"
                :key="name"
                :class="{ selected: name === selectedRow?.name }"
                @click="selectedName = name"
              >
                <th scope="row">
                  <button
                    type="button"
                    class="bare-button name truncate"
                    :aria-pressed="name === selectedRow?.name"
                  >
                    {{ name }}
                  </button>
                </th>
                <td>
                  <span class="row gain"
                    ><FractionBar :value="gain / (rows[0].gain || 1)" />{{ gain.toFixed(4) }}</span
                  >
                </td>
                <td>
                  <span class="row"
                    ><FractionBar :value="weight / rows[0].weight" /><strong>{{
                      weight.toFixed(4)
                    }}</strong></span
                  >
                </td>
                <td class="numeric muted">{{ effectiveWeight?.toFixed(4) ?? 'untested' }}</td>
              </tr>
            </tbody>
          </table>
        </div>
      </AppPanel>
      <template v-if="selectedRow">
        <CutBreakdown
          v-if="summary.cutGains"
          :name="selectedRow.name"
          :column-index="selectedRow.columnIndex"
          :cuts="summary.cutGains.cuts"
        >
          Mean gain =
          <WeightFormula :gain="selectedRow.gain" :weight="selectedRow.weight" :total-gain="totalGain" />
        </CutBreakdown>
        <EntropyBreakdown
          :name="selectedRow.name"
          :column="selectedRow.column"
          :summary="summary"
          :counts-only="!!summary.cutGains"
        >
          <WeightFormula :gain="selectedRow.gain" :weight="selectedRow.weight" :total-gain="totalGain" />
        </EntropyBreakdown>
      </template>
    </template>
  </div>
</template>

<style scoped>
.bars {
  max-height: 44cqh;
  margin-inline: calc(-1 * var(--space-2));
  overflow-y: auto;
}
thead th {
  position: sticky;
  top: 0;
  background: var(--surface);
  white-space: nowrap;
}
tbody tr {
  cursor: pointer;
}
tbody tr:hover {
  background: var(--surface-sunken);
}
tbody tr.selected {
  background: var(--accent-soft);
}
.bar {
  width: 34%;
}
.gain {
  --rule: var(--text-muted);
}
.name {
  display: block;
  max-width: 180px;
  font-weight: 500;
}
</style>
