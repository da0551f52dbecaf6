<script setup lang="ts">
import { ChartPie } from '@lucide/vue';
import { computed, watch } from 'vue';
import { formatCoverage, findLowestCoverage } from '../../../shared/audit/coverage';
import { describeCoverage } from '../../../shared/audit/summary';
import { formatCount } from '../../../shared/text/words';
import StatusItem from '../../components/StatusItem.vue';
import { createJob } from '../../engine/job';
import { useAnalysisStore } from '../../state/analysis';
import { useLayoutStore } from '../../state/layout';
import type { AuditApi } from './audit.worker';
import { createAuditWorker } from './create-audit-worker';

/**
 * The debounce delay grows with the rule count, so that typing, weight computation and inference get the CPU
 * first.
 */
const BASE_DEBOUNCE_MS = 200;
const DEBOUNCE_PER_RULE_MS = 0.15;
const MAX_DEBOUNCE_MS = 3000;

const analysis = useAnalysisStore();
const layout = useLayoutStore();
const job = createJob<AuditApi, ReturnType<AuditApi['computeOverview']>>(createAuditWorker(), {
  staleTimeoutMs: 1000,
});

watch(
  () => analysis.text,
  (text, _, onCleanup) => {
    if (text === undefined) return job.clear();
    const debounceMs = Math.min(
      MAX_DEBOUNCE_MS,
      BASE_DEBOUNCE_MS + DEBOUNCE_PER_RULE_MS * analysis.ruleCount,
    );
    const timer = setTimeout(() => job.run((api) => api.computeOverview(text)), debounceMs);
    onCleanup(() => {
      clearTimeout(timer);
      // A short audit is not cancelled, because cancelling terminates the worker and its replacement starts
      // cold.
      if (debounceMs > 2 * BASE_DEBOUNCE_MS) job.cancel();
    });
  },
  { immediate: true },
);

const lowestCoverage = computed(() => job.result && findLowestCoverage(job.result.coverage));
const coverageTooltip = computed(() => {
  const { variables = [], coverage = [] } = job.result ?? {};
  return coverage.map((outputCoverage) => describeCoverage(variables, outputCoverage)).join('\n');
});
</script>

<template>
  <template v-if="job.result">
    <StatusItem :tone="job.result.conflictCount > 0 ? 'warn' : 'good'" @click="layout.showView('audit')">
      {{ formatCount(job.result.conflictCount, 'conflict')
      }}{{ job.result.conflictsTruncated ? ', maybe more' : '' }}
    </StatusItem>
    <StatusItem
      v-if="lowestCoverage"
      :icon="ChartPie"
      :title="coverageTooltip"
      @click="layout.showView('audit')"
    >
      rules cover {{ formatCoverage(lowestCoverage)
      }}{{ lowestCoverage.otherwise && lowestCoverage.share < 1 ? ', “otherwise” the rest' : '' }}
    </StatusItem>
  </template>
</template>
