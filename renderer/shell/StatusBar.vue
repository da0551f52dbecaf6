<script setup lang="ts">
import { Dices, Hourglass } from '@lucide/vue';
import { computed } from 'vue';
import type { Source } from '../../shared/rule-base';
import { formatCount, groupDigits } from '../../shared/text/words';
import StatusItem from '../components/StatusItem.vue';
import { useAnalysisStore } from '../state/analysis';
import { useDocumentStore } from '../state/document';
import { useLayoutStore } from '../state/layout';
import { shellSlots } from './slots';

const analysis = useAnalysisStore();
const document = useDocumentStore();
const layout = useLayoutStore();

const warnings = computed(() => analysis.problems.filter(({ severity }) => severity === 'warning'));
const caseResults = computed(() => analysis.caseRun?.results ?? []);
const failedCases = computed(() => caseResults.value.filter(({ passed }) => !passed));
const isSampled = computed(() => analysis.weightResults?.outputs.some(({ isExact }) => !isExact));
let clickCount = 0;

/** Cycles through `sources` on successive clicks. */
function revealNextSource(sources: readonly (Source | undefined)[]): void {
  const source = sources[clickCount++ % sources.length];
  if (source) document.revealSource(source);
}

function revealNextCase(): void {
  const candidates = failedCases.value.length > 0 ? failedCases.value : caseResults.value;
  revealNextSource(candidates.map((result) => analysis.cases[result.case]?.source));
}
</script>

<template>
  <footer class="status-bar small muted" aria-label="Status">
    <StatusItem
      :tone="analysis.errors.length > 0 ? 'bad' : 'good'"
      @click="revealNextSource(analysis.errors)"
    >
      {{ formatCount(analysis.errors.length, 'error') }}
    </StatusItem>
    <StatusItem v-if="warnings.length > 0" tone="warn" @click="revealNextSource(warnings)">
      {{ formatCount(warnings.length, 'warning') }}
    </StatusItem>
    <component :is="item" v-for="(item, index) in shellSlots.status" :key="index" />
    <StatusItem
      v-if="caseResults.length > 0"
      :tone="failedCases.length > 0 ? 'bad' : 'good'"
      @click="revealNextCase"
    >
      {{ groupDigits(caseResults.length - failedCases.length) }} of
      {{ formatCount(caseResults.length, 'case passes', 'cases pass') }}
    </StatusItem>
    <StatusItem v-if="analysis.weightsPending" :icon="Hourglass" @click="layout.showView('table')"
      >Weights pending</StatusItem
    >
    <StatusItem v-else-if="isSampled" :icon="Dices" @click="layout.showView('table')"
      >Weights sampled</StatusItem
    >
    <span v-if="analysis.text !== undefined" class="size numeric truncate">
      {{ formatCount(analysis.ruleCount, 'rule') }} · {{ formatCount(analysis.inputs.length, 'input') }} ·
      {{ formatCount(analysis.outputs.length, 'output') }}
    </span>
  </footer>
</template>

<style scoped>
.status-bar {
  display: flex;
  align-items: center;
  height: 27px;
  padding: 0 var(--space-3) 0 var(--space-1);
  border-top: 1px solid var(--border);
  background: var(--surface-sunken);
}
.size {
  margin-left: auto;
}
</style>
