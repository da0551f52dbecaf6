<script setup lang="ts">
import { Crown, PenLine, Plus, Spline, Trash2 } from '@lucide/vue';
import { computed } from 'vue';
import type { Finding } from '../../../shared/audit/finding';
import AppButton from '../../components/AppButton.vue';
import RuleChip from '../../components/RuleChip.vue';
import { useAnalysisStore } from '../../state/analysis';
import { useAuditStore } from './audit-store';
import TryButton from './TryButton.vue';

const ICONS = {
  priority: Crown,
  'remove-rule': Trash2,
  'draft-rule': PenLine,
  'declare-direction': Plus,
  'use-continuous': Spline,
};
const MAX_RULE_CHIPS = 4;

const props = defineProps<{ finding: Finding }>();
const analysis = useAnalysisStore();
const auditStore = useAuditStore();
const rules = computed(() =>
  props.finding.rules.filter((rule) => rule < analysis.ruleCount).slice(0, MAX_RULE_CHIPS),
);
</script>

<template>
  <div
    v-if="finding.rules.length + finding.observations.length + finding.remedies.length > 0"
    class="actions"
  >
    <span class="row"><RuleChip v-for="rule in rules" :key="rule" :rule="rule" /></span>
    <span class="row buttons">
      <TryButton
        v-for="(observation, observationIndex) in finding.observations"
        :key="observationIndex"
        :observation="observation"
      >
        Try{{ finding.observations.length > 1 ? [' the first', ' the second'][observationIndex] : '' }}
      </TryButton>
      <AppButton
        v-for="quickFix in finding.remedies"
        :key="quickFix.title"
        small
        :icon="ICONS[quickFix.kind]"
        :disabled="!auditStore.isEditable"
        @click="auditStore.applyQuickFix(quickFix)"
      >
        <span class="truncate">{{ quickFix.title }}</span>
      </AppButton>
    </span>
  </div>
</template>

<style scoped>
.actions {
  display: flex;
  flex-wrap: wrap;
  gap: var(--space-1) var(--space-2);
}
.row {
  flex-wrap: wrap;
  gap: var(--space-1);
  min-width: 0;
}
.row > * {
  max-width: 220px;
}
.buttons {
  margin-left: auto;
}
</style>
