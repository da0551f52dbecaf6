<script setup lang="ts">
import { Download, PencilLine } from '@lucide/vue';
import { computed, defineAsyncComponent, ref, watch } from 'vue';
import { findMethodByName } from '../../../shared/learning/methods';
import { describeEvaluationProtocol } from '../../../shared/learning/format-metrics';
import { formatCount } from '../../../shared/text/words';
import AppButton from '../../components/AppButton.vue';
import AppCallout from '../../components/AppCallout.vue';
import AppPanel from '../../components/AppPanel.vue';
import { enqueueFileOperation } from '../../files/file-queue';
import { replaceDocument } from '../../files/open-file';
import { toRuleBaseFileName, RULE_BASE_FILTER } from '../../files/save-file';
import { host } from '../../host/host';
import { showNotice, showErrorNotice } from '../../shell/notices';
import type { LearnResult } from './learn-api';
import NoteList from './NoteList.vue';
import ScorePanel from './ScorePanel.vue';
import RuleTable from './RuleTable.vue';
import SizePanel from './SizePanel.vue';

const TskPanels = defineAsyncComponent(() => import('./tsk/TskPanels.vue'));

const { result } = defineProps<{ result: LearnResult }>();
/** The learned rule base text, including any later change to the outlier threshold. */
const text = ref('');
watch(
  () => result,
  () => (text.value = result.text),
  { immediate: true },
);

const fileName = computed(() => toRuleBaseFileName(result.request.source.name));
const hasRuleCountParameter = computed(() =>
  findMethodByName(result.request.method)?.parameters.some(({ name }) => name === 'rules'),
);

const learnOptions = computed(() => ({ seed: result.request.seed, parameters: result.request.parameters }));

async function openInEditor(): Promise<void> {
  const wasOpened = await enqueueFileOperation(() =>
    replaceDocument({ name: fileName.value, text: text.value }),
  ).catch(showErrorNotice);
  if (wasOpened)
    showNotice('The rules are in the editor. “Test my rules” scores your changes as you type.', {
      tone: 'good',
    });
}

async function saveCopy(): Promise<void> {
  const savedFileName = await host
    .exportFile(fileName.value, text.value, [RULE_BASE_FILTER])
    .catch(showErrorNotice);
  if (savedFileName) showNotice(`Saved ${savedFileName}.`, { tone: 'good' });
}
</script>

<template>
  <div class="stack">
    <div class="row result-header">
      <h2 class="truncate">{{ formatCount(result.rules.length, 'rule') }} for {{ result.target }}</h2>
      <AppButton :icon="Download" @click="saveCopy">Save a copy…</AppButton>
      <AppButton variant="primary" :icon="PencilLine" @click="openInEditor">Open in the editor</AppButton>
    </div>
    <NoteList :notes="result.notes" />
    <AppCallout v-if="result.caution" tone="warn">{{ result.caution }}</AppCallout>
    <ScorePanel
      title="On held-out rows"
      :caption="describeEvaluationProtocol(result.evaluation)"
      :metrics="result.evaluation"
      :target="result.target"
    />
    <TskPanels
      v-if="result.training"
      v-model:text="text"
      v-bind="result.training"
      :method="result.request.method"
      :options="learnOptions"
    />
    <SizePanel v-if="hasRuleCountParameter" :result />
    <AppPanel v-if="result.rules.length > 0" title="The rules">
      <template #actions><span class="small muted">on the rows they were learned from</span></template>
      <RuleTable :rules="result.rules" :is-numeric="result.evaluation.score.kind === 'numbers'" />
    </AppPanel>
  </div>
</template>

<style scoped>
.result-header {
  padding-top: var(--space-3);
  border-top: 1px solid var(--border);
}
.result-header h2 {
  margin-right: auto;
  font-size: 15px;
}
</style>
