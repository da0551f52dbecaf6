<script setup lang="ts">
import { computed } from 'vue';
import type { Source } from '../../shared/rule-base';
import { formatPercent } from '../../shared/text/numbers';
import { useAnalysisStore } from '../state/analysis';
import { useDocumentStore } from '../state/document';
import { getRuleColourClass } from '../styles/rule-colour';

/**
 * `rule` is a rule index. `name` and `source` default to those in the last valid text. `share` is the rule's
 * normalized weight, from 0 to 1, or its formatted percentage.
 */
const props = defineProps<{ rule: number; name?: string; source?: Source; share?: number | string }>();
const analysis = useAnalysisStore();
const document = useDocumentStore();
const name = computed(() => props.name ?? analysis.getRuleHeading(props.rule).name);
const source = computed(() => props.source ?? analysis.getRuleHeading(props.rule).source);
</script>

<template>
  <button
    type="button"
    class="bare-button chip"
    :class="getRuleColourClass(rule)"
    :title="source && `Show line ${source.line}`"
    @click.stop="source && document.revealSource(source)"
  >
    <span class="truncate">{{ name }}</span>
    <span v-if="share !== undefined" class="numeric share">{{
      typeof share === 'string' ? share : formatPercent(share)
    }}</span>
  </button>
</template>

<style scoped>
.chip {
  display: inline-flex;
  align-items: center;
  gap: 5px;
  min-width: 0;
  max-width: min(100%, 240px);
  height: 20px;
  padding: 0 6px;
  border-radius: 5px;
  background: color-mix(in srgb, var(--rule) 13%, var(--surface));
  color: var(--text);
  font-size: var(--text-small);
  font-weight: 500;
  vertical-align: middle;
}
.chip::before {
  flex: none;
  width: 7px;
  height: 7px;
  border-radius: 2px;
  background: var(--rule);
  content: '';
}
.chip:hover {
  background: color-mix(in srgb, var(--rule) 24%, var(--surface));
}
.share {
  font-weight: 400;
}
</style>
