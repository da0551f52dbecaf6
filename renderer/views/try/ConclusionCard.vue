<script setup lang="ts">
import { computed, ref, useTemplateRef, watch } from 'vue';
import { CAUTION_TEXTS } from '../../../shared/explain/cautions';
import { describeConclusionValue } from '../../../shared/explain/explain';
import { describeConclusionInterval } from '../../../shared/explain/interval';
import StatusBadge from '../../components/StatusBadge.vue';
import ToneBadge from '../../components/ToneBadge.vue';
import type { ObservationEvaluation, OutputEvaluation } from '../../engine/evaluate-observation';
import { getRuleColourClass } from '../../styles/rule-colour';
import { splitAtRuleNames } from './rule-name-segments';

const MAX_HIGHLIGHTED_RULES = 12;

const props = defineProps<{ evaluation: ObservationEvaluation; selectedOutput: OutputEvaluation }>();

const conclusion = computed(() => props.selectedOutput.conclusion);
const output = computed(() => props.evaluation.variables[conclusion.value.output]);
const intervalText = computed(() => describeConclusionInterval(output.value, conclusion.value));
const segments = computed(() =>
  splitAtRuleNames(
    props.selectedOutput.sentences.join(' '),
    props.selectedOutput.rules.slice(0, MAX_HIGHLIGHTED_RULES),
  ),
);

// The explanation's length varies while a slider moves. It keeps its largest height, so that the charts stay still.
const reason = useTemplateRef('reason');
const reservedHeightPx = ref(0);
watch(segments, () => (reservedHeightPx.value = reason.value?.offsetHeight ?? 0));
watch([() => props.evaluation.text, () => conclusion.value.output], () => (reservedHeightPx.value = 0));
</script>

<template>
  <section class="card" aria-label="Conclusion">
    <header class="row">
      <h2 class="row headline" aria-live="polite" aria-atomic="true">
        <span class="truncate muted">{{ output.name }}</span>
        <output class="truncate numeric">{{
          conclusion.value === null ? 'No answer' : describeConclusionValue(evaluation, conclusion)
        }}</output>
        <span v-if="intervalText" class="interval truncate numeric muted">{{ intervalText }}</span>
        <StatusBadge :status="conclusion.status" />
        <ToneBadge
          v-for="caution in selectedOutput.cautions"
          :key="caution"
          tone="warn"
          title="See Firmness for the reason."
          >{{ CAUTION_TEXTS[caution] }}</ToneBadge
        >
        <ToneBadge
          v-if="conclusion.novelty?.flagged"
          tone="bad"
          title="It is unlike the rows that the model learned from."
          >Outlier</ToneBadge
        >
      </h2>
      <dl v-if="selectedOutput.unweighted" class="pair small">
        <div>
          <dt class="muted">Weighted</dt>
          <dd class="numeric truncate">{{ describeConclusionValue(evaluation, conclusion) }}</dd>
        </div>
        <div>
          <dt class="muted">Unweighted</dt>
          <dd class="numeric truncate">
            {{ describeConclusionValue(evaluation, selectedOutput.unweighted.conclusion) }}
          </dd>
        </div>
      </dl>
    </header>
    <p ref="reason" class="reason" :style="{ minHeight: `max(2lh, ${reservedHeightPx}px)` }">
      <span
        v-for="({ text, rule }, index) in segments"
        :key="index"
        :class="rule && ['rule', getRuleColourClass(rule.rule)]"
        >{{ text }}</span
      >
    </p>
  </section>
</template>

<style scoped>
.card {
  padding: var(--space-2) var(--space-3) 10px;
  border: 1px solid var(--border);
  border-radius: var(--radius-large);
  background: var(--surface);
}
header {
  justify-content: space-between;
  min-height: 32px;
  margin-bottom: var(--space-1);
}
.headline {
  flex-wrap: wrap;
  row-gap: 0;
  min-width: 0;
  font-weight: 500;
}
.interval {
  font-weight: 400;
}
.interval::before {
  content: '· ' / '';
}
output {
  font-size: 22px;
  font-weight: 620;
  letter-spacing: -0.015em;
}
.pair {
  display: flex;
  flex: none;
  gap: var(--space-3);
  margin: 0;
  line-height: 1.25;
  text-align: right;
}
.pair > div {
  max-width: 110px;
}
.pair > div + div {
  padding-left: var(--space-3);
  border-left: 1px solid var(--border);
}
dd {
  margin: 0;
  font-weight: 600;
}
@container view (width < 680px) {
  .pair {
    display: none;
  }
}
.reason {
  max-width: 100ch;
  text-wrap: pretty;
  overflow-wrap: anywhere;
}
.rule {
  font-weight: 600;
  text-decoration: underline 2px var(--rule);
  text-underline-offset: 3px;
  text-decoration-skip-ink: none;
}
</style>
