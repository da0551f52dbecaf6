<script setup lang="ts">
import type { TrialOutcome } from '../../../shared/audit/leave-one-out';
import { describeRecovery } from '../../../shared/audit/summary';
import AppPanel from '../../components/AppPanel.vue';
import RuleChip from '../../components/RuleChip.vue';
import ToneBadge from '../../components/ToneBadge.vue';
import type { Tone } from '../../components/tones';
import { useAnalysisStore } from '../../state/analysis';
import type { AuditSnapshot } from './audit.worker';
import ExpandableList from './ExpandableList.vue';
import TryButton from './TryButton.vue';

const OUTCOME_STYLES: Record<TrialOutcome, { label: string; tone: Tone; description: string }> = {
  recovered: {
    label: 'Recovered',
    tone: 'good',
    description: 'The other rules lead to the same conclusion.',
  },
  missed: { label: 'Missed', tone: 'warn', description: 'It says what the other rules don’t suggest.' },
  beyond: {
    label: 'Beyond',
    tone: 'info',
    description: 'It lies outside the other rules, where interpolation can’t reach.',
  },
  undecided: { label: 'Undecided', tone: 'info', description: 'Without it there is no answer.' },
  overlapped: {
    label: 'Overlapped',
    tone: 'info',
    description: 'Other rules fire there, so nothing is interpolated.',
  },
};

defineProps<{ audit: AuditSnapshot }>();
const analysis = useAnalysisStore();
</script>

<template>
  <AppPanel title="Leave one rule out">
    <p v-if="audit.recovery.length === 0" class="muted">
      This measures how well interpolation works. It needs an output with three rules or more, and no
      “otherwise”.
    </p>
    <template v-for="recovery in audit.recovery" :key="recovery.output">
      <p>{{ describeRecovery(audit.variables, recovery) }}</p>
      <ExpandableList v-slot="{ visibleItems }" :items="recovery.trials" :initial-count="8" noun="rules">
        <table
          class="data-table"
          :aria-label="`Leaving out each rule for ${audit.variables[recovery.output].name}`"
        >
          <thead>
            <tr>
              <th>Rule</th>
              <th>It says</th>
              <th>The others say</th>
              <th>Result</th>
              <th><span class="visually-hidden">Actions</span></th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="{ rule, expected, concluded, outcome, observation } in visibleItems" :key="rule">
              <th scope="row" class="rule"><RuleChip v-if="rule < analysis.ruleCount" :rule="rule" /></th>
              <td class="consequent">{{ expected }}</td>
              <td class="consequent">{{ concluded }}</td>
              <td>
                <ToneBadge
                  :tone="OUTCOME_STYLES[outcome].tone"
                  :title="OUTCOME_STYLES[outcome].description"
                  >{{ OUTCOME_STYLES[outcome].label }}</ToneBadge
                >
              </td>
              <td class="fit-content"><TryButton :observation="observation" /></td>
            </tr>
          </tbody>
        </table>
      </ExpandableList>
    </template>
  </AppPanel>
</template>

<style scoped>
.rule {
  width: 24%;
  max-width: 0;
}
.consequent {
  width: 22%;
}
</style>
