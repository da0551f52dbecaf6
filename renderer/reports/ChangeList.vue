<script setup lang="ts">
import { ref } from 'vue';
import type { Change } from '../../shared/diff/changes';
import { formatChangeTitle } from '../../shared/diff/messages';
import type { Source } from '../../shared/rule-base';
import LineLink from '../components/LineLink.vue';
import ShowMore from '../components/ShowMore.vue';

defineProps<{ changes: Change[] }>();
defineEmits<{ reveal: [source: Source] }>();
/** Starts small, so that the sections on changed conclusions are visible without scrolling. */
const visibleCount = ref(4);
</script>

<template>
  <ul>
    <li v-for="(change, changeIndex) in changes.slice(0, visibleCount)" :key="changeIndex">
      <div class="row heading">
        <strong class="truncate">{{ formatChangeTitle(change) }}</strong>
        <span class="truncate muted">{{
          change.change === 'renamed' ? `renamed from ${change.before}` : change.change
        }}</span>
        <LineLink
          v-if="change.source"
          class="line"
          :line="change.source.line"
          @click="$emit('reveal', change.source)"
        />
      </div>
      <template v-if="change.change !== 'renamed'">
        <del v-if="change.before" class="tone-bad"
          ><code>{{ change.before }}</code></del
        >
        <ins v-if="change.after" class="tone-good"
          ><code>{{ change.after }}</code></ins
        >
      </template>
    </li>
    <li v-if="changes.length > visibleCount">
      <ShowMore v-model="visibleCount" :total="changes.length" noun="changes" />
    </li>
  </ul>
</template>

<style scoped>
ul {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: var(--space-2);
  margin: 0;
  padding: 0;
  list-style: none;
}
.heading {
  min-height: 24px;
}
.line {
  margin-left: auto;
}
del,
ins {
  display: flex;
  gap: var(--space-2);
  padding: 3px var(--space-2);
  background: var(--tone-soft);
  line-height: 18px;
  text-decoration: none;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
del::before,
ins::before {
  flex: none;
  width: 10px;
  color: var(--tone);
  font-weight: 600;
  content: '−';
}
ins::before {
  content: '+';
}
</style>
