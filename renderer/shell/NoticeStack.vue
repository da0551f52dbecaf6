<script setup lang="ts">
import { X } from '@lucide/vue';
import AppButton from '../components/AppButton.vue';
import { TONE_ICONS } from '../components/tones';
import { dismissNotice, notices, type Notice } from './notices';

function runNoticeAction(notice: Notice): void {
  dismissNotice(notice);
  notice.action?.run();
}
</script>

<template>
  <section class="notices" aria-label="Notices" aria-live="polite">
    <div
      v-for="notice in notices"
      :key="notice.text"
      class="notice"
      :class="`tone-${notice.tone}`"
      :role="notice.tone === 'bad' ? 'alert' : 'status'"
    >
      <component :is="TONE_ICONS[notice.tone]" class="icon" :size="16" />
      <p>{{ notice.text }}</p>
      <AppButton v-if="notice.action" small @click="runNoticeAction(notice)">{{
        notice.action.label
      }}</AppButton>
      <AppButton variant="quiet" small :icon="X" label="Dismiss" @click="dismissNotice(notice)" />
    </div>
  </section>
</template>

<style scoped>
.notices {
  position: fixed;
  z-index: 30;
  bottom: 40px;
  left: var(--space-4);
  display: grid;
  gap: var(--space-2);
  width: 400px;
}
.notice {
  display: flex;
  align-items: flex-start;
  gap: var(--space-2);
  padding: var(--space-2) var(--space-2) var(--space-2) var(--space-3);
  border: 1px solid var(--border);
  border-radius: var(--radius-large);
  background: var(--surface-raised);
  box-shadow: var(--shadow);
}
.icon {
  margin-top: 4px;
  color: var(--tone);
}
p {
  flex: 1;
  padding-top: 2px;
  overflow-wrap: anywhere;
  white-space: pre-line;
}
</style>
