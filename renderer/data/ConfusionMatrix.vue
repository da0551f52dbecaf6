<script setup lang="ts">
import { computed } from 'vue';
import type { LabelScore } from '../../shared/batch/scores';
import { formatCount, groupDigits } from '../../shared/text/words';
import { formatRate } from '../../shared/batch/format-rate';

/** If there is a `pick` listener, each non-zero count is rendered as a button. */
const { score, onPick } = defineProps<{
  score: LabelScore;
  onPick?: (actual: number, predicted: number | null) => void;
}>();

const headings = computed(() => (score.undecided > 0 ? [...score.labels, 'Undecided'] : score.labels));

function getCellBackground(actual: number, predicted: number): string {
  const fraction = score.confusion[actual][predicted] / score.byLabel[actual].rows;
  if (!(fraction > 0)) return 'none';
  return `color-mix(in srgb, var(${actual === predicted ? '--good' : '--bad'}) ${6 + 26 * fraction}%, transparent)`;
}
</script>

<template>
  <div class="scroller" tabindex="0" role="group" aria-label="Confusion matrix">
    <table class="data-table">
      <thead>
        <tr>
          <th rowspan="2" scope="col">True outcome</th>
          <th :colspan="headings.length" scope="colgroup" class="count">Concluded</th>
          <th rowspan="2" scope="col" class="numeric">Found<br />(sensitivity)</th>
          <th rowspan="2" scope="col" class="numeric">Missed (false-<br />negative rate)</th>
        </tr>
        <tr>
          <th v-for="(heading, index) in headings" :key="index" scope="col" class="count">{{ heading }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(label, actual) in score.labels" :key="actual">
          <th scope="row">{{ label }}</th>
          <td
            v-for="(count, index) in score.confusion[actual].slice(0, headings.length)"
            :key="index"
            class="count"
            :class="{ muted: count === 0, correct: index === actual }"
            :style="{ background: getCellBackground(actual, index) }"
          >
            <button
              v-if="onPick && count > 0"
              type="button"
              class="bare-button pick"
              :title="`Show ${formatCount(count, 'row')}: truly ${label}, concluded ${headings[index]}`"
              @click="onPick(actual, index < score.labels.length ? index : null)"
            >
              {{ groupDigits(count) }}
            </button>
            <template v-else>{{ groupDigits(count) }}</template>
          </td>
          <td class="numeric">{{ formatRate(score.byLabel[actual].sensitivity) }}</td>
          <td class="numeric">{{ formatRate(score.byLabel[actual].falseNegativeRate) }}</td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.scroller {
  flex: none;
  overflow-x: auto;
}
.data-table .count {
  min-width: 56px;
  text-align: center;
}
.data-table thead .numeric {
  white-space: nowrap;
}
.data-table .correct {
  font-weight: 600;
}
.pick {
  width: 100%;
}
.pick:hover {
  text-decoration: underline;
}
</style>
