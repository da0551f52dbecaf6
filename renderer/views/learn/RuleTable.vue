<script setup lang="ts">
import { ref } from 'vue';
import { getEvidenceHeadings } from '../../../shared/learning/rule-evidence';
import RuleChip from '../../components/RuleChip.vue';
import ShowMore from '../../components/ShowMore.vue';
import type { RuleEvidenceRow } from './learn-api';

/** If `linked` is true, `rules` belong to the open document and each links to its source line. */
defineProps<{ rules: RuleEvidenceRow[]; isNumeric: boolean; linked?: boolean }>();
const visibleRuleCount = ref(50);
</script>

<template>
  <table class="data-table">
    <thead>
      <tr>
        <th scope="col">Rule</th>
        <th v-for="heading in getEvidenceHeadings(isNumeric)" :key="heading" scope="col" class="numeric">
          {{ heading }}
        </th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="{ ruleIndex, ruleText, cells } in rules.slice(0, visibleRuleCount)" :key="ruleIndex">
        <th scope="row" class="rule-text"><RuleChip v-if="linked" :rule="ruleIndex" /> {{ ruleText }}</th>
        <td v-for="(cell, index) in cells" :key="index" class="numeric">{{ cell }}</td>
      </tr>
    </tbody>
  </table>
  <ShowMore v-model="visibleRuleCount" noun="rules" :total="rules.length" />
</template>

<style scoped>
.rule-text {
  width: 100%;
  overflow-wrap: anywhere;
}
td {
  vertical-align: top;
  white-space: nowrap;
}
</style>
