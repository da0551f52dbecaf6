<script setup lang="ts">
import { computed, useTemplateRef } from 'vue';
import AppButton from '../../components/AppButton.vue';
import AppCallout from '../../components/AppCallout.vue';
import FloatingProgress from '../../components/FloatingProgress.vue';
import { useAuditStore } from './audit-store';
import AuditTiles, { type AuditSection } from './AuditTiles.vue';
import CasesPanel from './CasesPanel.vue';
import FindingsPanel from './FindingsPanel.vue';
import GapsPanel from './GapsPanel.vue';
import RecoveryPanel from './RecoveryPanel.vue';

const PANELS = { findings: FindingsPanel, gaps: GapsPanel, cases: CasesPanel, recovery: RecoveryPanel };

const store = useAuditStore();
const audit = computed(() => store.job.result);
const body = useTemplateRef('body');

function scrollToSection(section: AuditSection): void {
  const panel = body.value?.querySelector<HTMLElement>(`[data-section=${section}]`);
  panel?.focus({ preventScroll: true });
  panel?.scrollIntoView({ block: 'start' });
}
</script>

<template>
  <div class="audit-view">
    <AuditTiles v-if="audit" :audit="audit" @show="scrollToSection" />
    <div ref="body" class="view-body stack" :aria-busy="store.job.running">
      <AppCallout v-if="!store.isCurrent && !store.job.running" tone="warn">
        <span class="row">
          The audit of the latest text didn’t finish.
          <AppButton small @click="store.refreshAudit">Audit again</AppButton>
        </span>
      </AppCallout>
      <template v-if="audit">
        <component
          :is="panel"
          v-for="(panel, section) in PANELS"
          :key="section"
          class="audit-section"
          :class="{ stale: !store.isCurrent }"
          :data-section="section"
          tabindex="-1"
          :audit="audit"
        />
      </template>
    </div>
    <FloatingProgress :job="store.job" label="Auditing" />
  </div>
</template>

<style scoped>
.audit-view {
  position: relative;
  display: flex;
  flex-direction: column;
  height: 100%;
}
.audit-section {
  flex: none;
  outline: none;
  overflow-wrap: anywhere;
  scroll-margin-top: var(--space-3);
}
.stale {
  opacity: 0.6;
  transition: opacity 0s 0.5s;
}
:deep(.audit-list) {
  margin: 0;
  padding: 0;
  list-style: none;
}
:deep(.audit-list > li) {
  display: flex;
  gap: var(--space-2);
  padding: var(--space-2) 0;
  border-top: 1px solid var(--border);
}
:deep(.list-marker) {
  flex: none;
  width: 18px;
  margin-top: 2px;
}
:deep(svg.list-marker) {
  color: var(--tone);
}
:deep(.body) {
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: var(--space-1);
  min-width: 0;
}
:deep(.headline) {
  display: flex;
  align-items: baseline;
  justify-content: space-between;
  gap: var(--space-3);
}
:deep(.fit-content) {
  width: 1%;
  white-space: nowrap;
}
:deep(.fit-content > .row) {
  justify-content: end;
}
</style>
