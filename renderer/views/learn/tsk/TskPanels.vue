<script setup lang="ts">
import { toRaw, watch } from 'vue';
import { applyEdits } from '../../../../shared/language/edits/text-edits';
import { setSetting } from '../../../../shared/language/edits/settings';
import type { Dataset, LearnOptions } from '../../../../shared/learning/learner';
import type { DecisionGraph } from '../../../../shared/learning/tsk/decision-graph';
import JobProgress from '../../../components/JobProgress.vue';
import NetworksPanel from './NetworksPanel.vue';
import OutliersPanel from './OutliersPanel.vue';
import { useTskJob } from './tsk-job';

/** `lines` holds each row's line number in the data file. */
const props = defineProps<{ dataset: Dataset; method: string; options: LearnOptions; lines?: number[] }>();
const text = defineModel<string>('text', { required: true });

const FORM_BY_METHOD: Record<string, 'default' | 'published' | undefined> = {
  drw: 'default',
  'drw-published': 'published',
};

const graphJob = useTskJob<DecisionGraph>();
let lastEmittedText: string | undefined;

watch(
  [text, () => props.dataset],
  ([learnedText, dataset]) => {
    // A threshold edit made by this component changes no score, so skip recomputing the graph.
    if (learnedText === lastEmittedText) return;
    lastEmittedText = undefined;
    graphJob.clear();
    if (props.method !== 'network')
      void graphJob.run((api) => api.computeDecisionGraph(learnedText, toRaw(dataset)));
  },
  { immediate: true },
);

function setThreshold(outputIndex: number, threshold: number): void {
  text.value = lastEmittedText = applyEdits(
    text.value,
    setSetting(text.value, 'outlier', threshold, outputIndex),
  );
}
</script>

<template>
  <div class="stack">
    <JobProgress :job="graphJob" label="Scoring the rows" />
    <template v-if="graphJob.result">
      <NetworksPanel
        v-if="FORM_BY_METHOD[method]"
        :dataset
        :form="FORM_BY_METHOD[method]!"
        :network-count="graphJob.result.networkCount"
        :options
      />
      <OutliersPanel
        :graph="graphJob.result"
        :dataset
        :lines
        @commit="setThreshold(graphJob.result.output, $event)"
      />
    </template>
  </div>
</template>
