<script setup lang="ts">
import { proxy } from 'comlink';
import { computed, onBeforeUnmount, shallowRef, watch } from 'vue';
import ChartCanvas from '../../charts/ChartCanvas.vue';
import AppButton from '../../components/AppButton.vue';
import AppPanel from '../../components/AppPanel.vue';
import JobProgress from '../../components/JobProgress.vue';
import { createJob } from '../../engine/job';
import { createSizeChart } from './size-chart';
import type { LearnResult, SizeSweepPoint } from './learn-api';
import type { LearnSession } from './learn-session';
import { useLearnStore } from './learn-store';
import { sizeSweepWorker } from './workers';

const RULE_LIMITS = [2, 3, 4, 6, 8, 12, 16, 24, 32, 48];
/**
 * The sweep stops once the learned rule count is below this fraction of the limit, because larger limits
 * change nothing.
 */
const SATURATION_RATIO = 0.7;

const { result } = defineProps<{ result: LearnResult }>();
const store = useLearnStore();
const job = createJob<LearnSession, boolean>(sizeSweepWorker);
const points = shallowRef<SizeSweepPoint[]>([]);
const isClassification = computed(() => result.evaluation.score.kind === 'labels');
const title = computed(() => `${isClassification.value ? 'Accuracy' : 'Error'} against the number of rules`);
const chartConfig = computed(() => createSizeChart(points.value, result.evaluation, relearnWithRuleLimit));

/** Serialises everything that the curve depends on: the whole request except the rule limit. */
const sweepKey = computed(() =>
  JSON.stringify({ ...result.request, parameters: { ...result.request.parameters, rules: undefined } }),
);

/** Evaluates each remaining entry of RULE_LIMITS, appending to `points` as results arrive. */
function sweepRuleLimits(): void {
  const [{ request }, requestedKey] = [result, sweepKey.value];
  void job.run(async (session, reportProgress) => {
    for (const ruleLimit of RULE_LIMITS.slice(points.value.length)) {
      const point = await session.evaluateRuleLimit(
        request,
        ruleLimit,
        proxy((fraction) => reportProgress(fraction, `Trying ${ruleLimit} rules`)),
      );
      if (sweepKey.value !== requestedKey) break;
      points.value = [...points.value, point];
      if (ruleLimit >= 8 && point.meanRuleCount < SATURATION_RATIO * ruleLimit) break;
    }
    return true;
  });
}

function relearnWithRuleLimit(ruleLimit: number | undefined): void {
  store.parameters.rules = ruleLimit;
  void store.learnRules();
}

watch(
  sweepKey,
  () => {
    job.clear();
    points.value = [];
    // TSK methods (those with `result.training`) take seconds per fit, so their sweep starts only on request.
    if (!result.training) sweepRuleLimits();
  },
  { immediate: true },
);
onBeforeUnmount(job.cancel);
</script>

<template>
  <AppPanel :title>
    <template #actions>
      <AppButton v-if="!job.running && !job.result" small @click="sweepRuleLimits">Try other sizes</AppButton>
    </template>
    <template v-if="points.length > 0">
      <figure class="plot"><ChartCanvas :config="chartConfig" :label="title" /></figure>
      <div class="row sizes" role="group" aria-label="Pick a size">
        <span class="small muted">At most</span>
        <AppButton
          v-for="{ ruleLimit, formattedScore } in [{ ruleLimit: undefined, formattedScore: '' }, ...points]"
          :key="ruleLimit ?? 0"
          small
          :variant="ruleLimit === result.request.parameters.rules ? 'primary' : 'plain'"
          :aria-pressed="ruleLimit === result.request.parameters.rules"
          :label="ruleLimit ? `At most ${ruleLimit} rules: ${formattedScore}` : 'Automatic size'"
          @click="relearnWithRuleLimit(ruleLimit)"
        >
          {{ ruleLimit ?? 'Automatic' }}
        </AppButton>
      </div>
    </template>
    <JobProgress :job label="Trying other sizes" />
  </AppPanel>
</template>

<style scoped>
.plot {
  height: 200px;
}
.sizes {
  flex-wrap: wrap;
  gap: var(--space-1);
}
</style>
