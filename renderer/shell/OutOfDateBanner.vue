<script setup lang="ts">
import { History } from '@lucide/vue';
import AppButton from '../components/AppButton.vue';
import { useAnalysisStore } from '../state/analysis';
import { useDocumentStore } from '../state/document';

const analysis = useAnalysisStore();
const document = useDocumentStore();
</script>

<template>
  <div class="banner row" role="status">
    <History :size="15" />
    <p class="truncate">
      <strong>Out of date.</strong>
      {{ analysis.errors[0] ? 'This is from before the error in the text.' : analysis.workerError }}
    </p>
    <AppButton v-if="analysis.errors[0]" small @click="document.revealSource(analysis.errors[0])">
      Go to line {{ analysis.errors[0].line }}
    </AppButton>
  </div>
</template>

<style scoped>
/* Positioned absolutely, because it toggles frequently during typing and must not shift the layout. */
.banner {
  position: absolute;
  z-index: 4;
  bottom: var(--space-3);
  left: 50%;
  translate: -50%;
  width: max-content;
  max-width: calc(100% - var(--space-6));
  padding: 6px 6px 6px var(--space-3);
  border: 1px solid var(--warn);
  border-radius: var(--radius-large);
  background: var(--warn-soft);
  box-shadow: var(--shadow);
  color: var(--warn);
}
</style>
