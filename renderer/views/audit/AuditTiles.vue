<script setup lang="ts">
import { computed } from 'vue';
import { formatCoverage, findLowestCoverage } from '../../../shared/audit/coverage';
import { formatCount, groupDigits } from '../../../shared/text/words';
import { TONE_ICONS, type Tone } from '../../components/tones';
import type { AuditSnapshot } from './audit.worker';

export type AuditSection = 'findings' | 'gaps' | 'cases' | 'recovery';

interface Tile {
  section: AuditSection;
  title: string;
  value: string;
  note: string;
  tone?: Tone;
}

const props = defineProps<{ audit: AuditSnapshot }>();
defineEmits<{ show: [section: AuditSection] }>();

const formatRatio = (count: number, total: number): string =>
  total > 0 ? `${groupDigits(count)} of ${groupDigits(total)}` : '–';

const tiles = computed((): Tile[] => {
  const { findings, gaps, cut, coverage, cases, recovery } = props.audit;
  const seriousCount = findings.filter(({ severity }) => severity !== 'info').length;
  const lowestCoverage = findLowestCoverage(coverage);
  const passedCount = cases.filter((result) => result.passed).length;
  const sumRecoveryField = (key: 'recovered' | 'interpolated'): number =>
    recovery.reduce((sum, outputRecovery) => sum + outputRecovery[key], 0);
  return [
    {
      section: 'findings',
      title: 'To look at',
      value: groupDigits(seriousCount) + (cut.includes('conflict') || cut.includes('redundant') ? '+' : ''),
      note:
        findings.length > seriousCount
          ? `and ${formatCount(findings.length - seriousCount, 'note')}`
          : 'no notes',
      tone: seriousCount > 0 ? 'warn' : 'good',
    },
    {
      section: 'gaps',
      title: 'Rules cover',
      value: lowestCoverage ? formatCoverage(lowestCoverage) : '–',
      note: lowestCoverage?.otherwise
        ? '“otherwise” the rest'
        : `${formatCount(gaps.length, 'gap')}${cut.includes('gap') ? ' listed' : ''}`,
    },
    {
      section: 'cases',
      title: 'Cases',
      value: formatRatio(passedCount, cases.length),
      note: cases.length > 0 ? 'pass' : 'none written',
      ...(cases.length > 0 && { tone: passedCount < cases.length ? 'bad' : 'good' }),
    },
    {
      section: 'recovery',
      title: 'Leave one out',
      value: formatRatio(sumRecoveryField('recovered'), sumRecoveryField('interpolated')),
      note:
        sumRecoveryField('interpolated') === 0
          ? 'none interpolated'
          : `${recovery.some(({ sampled }) => sampled) ? 'sampled' : 'rules'} recovered`,
    },
  ];
});
</script>

<template>
  <nav class="tiles" aria-label="Audit summary">
    <button
      v-for="{ section, title, value, note, tone } in tiles"
      :key="section"
      type="button"
      class="bare-button tile"
      @click="$emit('show', section)"
    >
      <span class="small muted">{{ title }}</span>
      <span class="row tile-value numeric">
        <component :is="TONE_ICONS[tone]" v-if="tone" :class="`tone-${tone}`" :size="16" />
        <span class="truncate">{{ value }}</span>
      </span>
      <span class="small muted truncate">{{ note }}</span>
    </button>
  </nav>
</template>

<style scoped>
.tiles {
  display: grid;
  flex: none;
  grid-template-columns: repeat(4, minmax(0, 1fr));
  border-bottom: 1px solid var(--border);
  background: var(--surface);
}
.tile {
  display: flex;
  flex-direction: column;
  padding: var(--space-2) var(--space-4);
  outline-offset: -2px;
}
.tile + .tile {
  border-left: 1px solid var(--border);
}
.tile:hover {
  background: var(--surface-hover);
}
.tile-value {
  gap: 6px;
  font-size: 18px;
  font-weight: 600;
  line-height: 1.3;
}
.tile-value svg {
  color: var(--tone);
}
</style>
