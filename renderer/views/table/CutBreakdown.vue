<script setup lang="ts">
import AppPanel from '../../components/AppPanel.vue';
import type { CutGain } from '../../engine/cut-gains';

defineProps<{ name: string; columnIndex: number; cuts: CutGain[] }>();
</script>

<template>
  <AppPanel :title="`The sums for ${name}`">
    <div v-if="cuts.length > 0" class="scroller" tabindex="0" role="group" aria-label="Gain at each cut">
      <table class="data-table small">
        <thead>
          <tr>
            <th>Cut between</th>
            <th class="numeric">Entropy</th>
            <th class="numeric">Once known</th>
            <th class="numeric">Gain</th>
            <th class="numeric">Length</th>
            <th class="numeric">Length × gain</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="({ below, above, entropy, gains, length }, cutIndex) in cuts" :key="cutIndex">
            <th scope="row">{{ below }} and {{ above }}</th>
            <td class="numeric">{{ entropy.toFixed(4) }}</td>
            <td class="numeric">{{ Math.max(0, entropy - gains[columnIndex]).toFixed(4) }}</td>
            <td class="numeric">{{ gains[columnIndex].toFixed(4) }}</td>
            <td class="numeric">{{ length.toFixed(4) }}</td>
            <td class="numeric">{{ (length * gains[columnIndex]).toFixed(4) }}</td>
          </tr>
        </tbody>
      </table>
    </div>
    <p class="numeric"><slot /></p>
    <p class="small muted">
      A cut asks on which side of it a row’s conclusion lies. Its gain is how far the entropy of the answer,
      −Σ p log₂ p, falls once {{ name }} is known. Its length is its part of the way from the lowest
      conclusion to the highest.
    </p>
  </AppPanel>
</template>

<style scoped>
.scroller {
  margin-inline: calc(-1 * var(--space-2));
  overflow-x: auto;
  white-space: nowrap;
}
</style>
