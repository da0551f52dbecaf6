<script setup lang="ts">
import { computed } from 'vue';
import { getSuggestedLine, type Finding, type FindingCode } from '../../../shared/audit/finding';
import { describeDeclarationEffect } from '../../../shared/audit/summary';
import type { Severity } from '../../../shared/problem';
import { formatCount, groupDigits, formatList } from '../../../shared/text/words';
import AppCallout from '../../components/AppCallout.vue';
import AppPanel from '../../components/AppPanel.vue';
import LineLink from '../../components/LineLink.vue';
import { TONE_ICONS, type Tone } from '../../components/tones';
import { useDocumentStore } from '../../state/document';
import type { AuditSnapshot } from './audit.worker';
import FindingActions from './FindingActions.vue';
import ExpandableList from './ExpandableList.vue';

const GROUPS: { code: FindingCode; title: string; emptyLabel?: string }[] = [
  { code: 'case-failed', title: 'Failed cases' },
  { code: 'direction', title: 'Against an expected direction', emptyLabel: 'wrong directions' },
  { code: 'conflict', title: 'Conflicts', emptyLabel: 'conflicts' },
  { code: 'never-fires', title: 'Rules that never count', emptyLabel: 'idle rules' },
  { code: 'redundant', title: 'Redundant rules', emptyLabel: 'redundant rules' },
  { code: 'jump', title: 'Jumps', emptyLabel: 'jumps' },
  { code: 'suggested-direction', title: 'Directions to declare' },
  { code: 'odd-rule', title: 'Odd one out' },
  { code: 'unused', title: 'Unused', emptyLabel: 'unused terms' },
];
const SEVERITY_STYLES: Record<Severity, { tone: Tone; label: string }> = {
  error: { tone: 'bad', label: 'Error' },
  warning: { tone: 'warn', label: 'Warning' },
  info: { tone: 'info', label: 'Note' },
};

const props = defineProps<{ audit: AuditSnapshot }>();
const document = useDocumentStore();
const groups = computed(() =>
  GROUPS.filter(({ code }) => code !== 'direction' || props.audit.expectsDirections).map((group) => ({
    ...group,
    findings: props.audit.findings.filter(({ code }) => code === group.code),
    truncated: props.audit.cut.includes(group.code),
  })),
);
const visibleGroups = computed(() =>
  groups.value.filter(({ findings, truncated }) => findings.length > 0 || truncated),
);
const emptyLabels = computed(() =>
  groups.value.flatMap(
    ({ findings, truncated, emptyLabel }) => (findings.length === 0 && !truncated && emptyLabel) || [],
  ),
);

/**
 * Formats the count of `findings`, with `info` findings counted separately, as in the tiles and the status
 * bar.
 */
function formatFindingCount(findings: readonly Finding[]): string {
  const noteCount = findings.filter(({ severity }) => severity === 'info').length;
  const seriousCountText = groupDigits(findings.length - noteCount);
  if (noteCount === 0) return seriousCountText;
  return `${noteCount < findings.length ? `${seriousCountText} and ` : ''}${formatCount(noteCount, 'note')}`;
}
</script>

<template>
  <AppPanel title="Findings">
    <AppCallout v-if="emptyLabels.length > 0" tone="good"
      >Found {{ formatList(emptyLabels.map((kind) => `no ${kind}`)) }}.</AppCallout
    >
    <section v-for="{ code, title, findings, truncated } in visibleGroups" :key="code" :aria-label="title">
      <h3 class="row small">
        {{ title }} <span class="count-badge numeric">{{ formatFindingCount(findings) }}</span>
        <span v-if="truncated" class="truncation-note muted">There may be more than are listed.</span>
      </h3>
      <p v-if="code === 'suggested-direction' && findings.length > 0" class="small muted note">
        {{ describeDeclarationEffect(audit.interpolation) }}
      </p>
      <ExpandableList
        v-slot="{ visibleItems }"
        :items="findings"
        :initial-count="code === 'jump' ? 2 : 4"
        noun="findings"
      >
        <ul class="audit-list">
          <li v-for="(finding, findingIndex) in visibleItems" :key="findingIndex">
            <component
              :is="TONE_ICONS[SEVERITY_STYLES[finding.severity].tone]"
              class="list-marker"
              :class="`tone-${SEVERITY_STYLES[finding.severity].tone}`"
              :size="15"
              role="img"
              :aria-hidden="false"
              :aria-label="SEVERITY_STYLES[finding.severity].label"
            />
            <div class="body">
              <div class="headline">
                <p>{{ finding.message }}</p>
                <LineLink
                  v-if="finding.source"
                  :line="finding.source.line"
                  @click="document.revealSource(finding.source)"
                />
              </div>
              <code v-if="getSuggestedLine(finding)" class="suggested-line">{{
                getSuggestedLine(finding)
              }}</code>
              <FindingActions :finding="finding" />
            </div>
          </li>
        </ul>
      </ExpandableList>
    </section>
  </AppPanel>
</template>

<style scoped>
h3 {
  padding: var(--space-1) 0;
}
.note {
  padding-bottom: var(--space-2);
}
.suggested-line {
  align-self: flex-start;
  justify-self: start;
  padding: 2px 6px;
  border-radius: var(--radius);
  background: var(--surface-sunken);
  overflow-wrap: anywhere;
}
.count-badge {
  padding: 0 6px;
  border-radius: 9px;
  background: var(--surface-hover);
  font-weight: 500;
}
.truncation-note {
  margin-left: auto;
  font-weight: 400;
}
</style>
