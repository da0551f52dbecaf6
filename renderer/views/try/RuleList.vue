<script setup lang="ts">
import { formatCount } from '../../../shared/text/words';
import AppPanel from '../../components/AppPanel.vue';
import RuleChip from '../../components/RuleChip.vue';
import type { RuleGroup } from './rule-groups';

defineProps<{ group: RuleGroup }>();
</script>

<template>
  <AppPanel :title="group.title">
    <template v-if="group.note" #actions>
      <span class="small muted">{{ group.note }}</span>
    </template>
    <div class="rules">
      <template v-for="{ rule, name, source, share, remark, ruleText, because } in group.rules" :key="rule">
        <RuleChip v-bind="{ rule, name, source, share }" />
        <p>
          {{ ruleText }}
          <span v-if="remark" class="muted numeric">· {{ remark }}</span>
          <span v-if="because" class="because small muted">{{ because }}</span>
        </p>
      </template>
    </div>
    <p v-if="group.omittedCount > 0" class="small muted">
      Working lists {{ formatCount(group.omittedCount, 'more rule') }}.
    </p>
  </AppPanel>
</template>

<style scoped>
.rules {
  display: grid;
  grid-template-columns: fit-content(35%) minmax(0, 1fr);
  place-items: start;
  gap: var(--space-2) var(--space-3);
  overflow-wrap: anywhere;
}
.because {
  display: block;
}
</style>
