<script setup lang="ts">
import { computed, ref } from 'vue';
import type { Variable } from '../../../shared/rule-base';
import { formatNumber, formatPercent, formatValue } from '../../../shared/text/numbers';
import AppPanel from '../../components/AppPanel.vue';
import RuleChip from '../../components/RuleChip.vue';
import FractionBar from '../../components/FractionBar.vue';
import ShowMore from '../../components/ShowMore.vue';
import ToneBadge from '../../components/ToneBadge.vue';
import type { OutputEvaluation } from '../../engine/evaluate-observation';
import { getRuleColourClass } from '../../styles/rule-colour';
import { computeContribution, formatLogDegree } from './contributions';

const props = defineProps<{ variable: Variable; selectedOutput: OutputEvaluation }>();
const visibleRuleCount = ref(8);

const firedRules = computed(() => props.selectedOutput.conclusion.trace?.firing ?? []);
const hasDynamicWeights = computed(() => props.selectedOutput.conclusion.trace?.predictions !== undefined);
const novelty = computed(() => props.selectedOutput.conclusion.novelty);
const totalContribution = computed(() =>
  firedRules.value.reduce(
    (sum, firedRule) => sum + computeContribution(firedRule, props.selectedOutput.defuzzifier),
    0,
  ),
);
const rows = computed(() => {
  const chipPropsByRule = new Map(
    props.selectedOutput.rules.map(({ rule, name, source }) => [rule, { name, source }]),
  );
  return firedRules.value
    .toSorted((a, b) => b.share - a.share)
    .slice(0, visibleRuleCount.value)
    .map((firedRule) => ({
      firedRule,
      chipProps: { rule: firedRule.rule, ...chipPropsByRule.get(firedRule.rule) },
    }));
});
</script>

<template>
  <AppPanel title="What each rule adds">
    <template v-if="novelty" #actions>
      <span class="small muted numeric">
        Outlier score {{ formatNumber(novelty.score, 3) }}
        <template v-if="hasDynamicWeights"
          >· isolation level {{ formatNumber(novelty.isolation, 3) }}</template
        >
      </span>
      <ToneBadge :tone="novelty.flagged ? 'bad' : 'good'">{{
        novelty.flagged ? 'Flagged' : 'Not flagged'
      }}</ToneBadge>
    </template>
    <table class="data-table">
      <thead>
        <tr>
          <th>Rule</th>
          <th class="numeric">Match</th>
          <th v-if="hasDynamicWeights" class="numeric">Dynamic weight</th>
          <th>Share</th>
          <th class="numeric">Concludes</th>
          <th class="numeric">Contribution</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ chipProps, firedRule } in rows" :key="chipProps.rule">
          <th scope="row"><RuleChip v-bind="chipProps" /></th>
          <td class="numeric">{{ formatLogDegree(firedRule.logStrength) }}</td>
          <td v-if="hasDynamicWeights" class="numeric">
            {{ formatLogDegree(firedRule.logConfidence ?? 0) }}
          </td>
          <td>
            <span class="row" :class="getRuleColourClass(chipProps.rule)">
              <FractionBar :value="firedRule.share" /><span class="percentage numeric">{{
                formatPercent(firedRule.share)
              }}</span>
            </span>
          </td>
          <td class="numeric">{{ formatValue(variable, firedRule.place) }}</td>
          <td class="numeric">
            {{ formatValue(variable, computeContribution(firedRule, selectedOutput.defuzzifier)) }}
          </td>
        </tr>
        <tr>
          <th scope="row" :colspan="hasDynamicWeights ? 5 : 4"><strong>All rules</strong></th>
          <td class="numeric">
            <strong>{{ formatValue(variable, totalContribution) }}</strong>
          </td>
        </tr>
      </tbody>
    </table>
    <ShowMore v-model="visibleRuleCount" :total="selectedOutput.rules.length" noun="rules" />
  </AppPanel>
</template>

<style scoped>
.percentage {
  width: 38px;
}
</style>
