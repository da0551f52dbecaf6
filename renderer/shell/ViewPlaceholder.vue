<script setup lang="ts">
import { CircleAlert, FilePlus2, FolderOpen, Hourglass, PencilLine } from '@lucide/vue';
import AppButton from '../components/AppButton.vue';
import EmptyState from '../components/EmptyState.vue';
import { useAnalysisStore } from '../state/analysis';
import { useDocumentStore } from '../state/document';
import { runCommand } from './commands';

const analysis = useAnalysisStore();
const document = useDocumentStore();
</script>

<template>
  <EmptyState v-if="analysis.workerError" :icon="CircleAlert" title="The text could not be checked">
    {{ analysis.workerError }}
  </EmptyState>
  <EmptyState
    v-else-if="analysis.errors.length > 0 && document.text.trim()"
    :icon="CircleAlert"
    title="Mend the text to see what it means"
  >
    Line {{ analysis.errors[0].line }}: {{ analysis.errors[0].message }}
    <template #actions>
      <AppButton variant="primary" @click="document.revealSource(analysis.errors[0])"
        >Go to the error</AppButton
      >
    </template>
  </EmptyState>
  <EmptyState
    v-else-if="analysis.checkedText !== undefined"
    :icon="PencilLine"
    title="Start with an input and an output"
  >
    An input is something that you observe, and an output is something that you decide. Lacuna can ask for
    them and write the text for you.
    <template #actions>
      <AppButton variant="primary" :icon="FilePlus2" @click="runCommand('file.new')"
        >New rule base…</AppButton
      >
      <AppButton :icon="FolderOpen" @click="runCommand('file.open')">Open…</AppButton>
    </template>
  </EmptyState>
  <EmptyState v-else class="late" :icon="Hourglass" title="Reading the rules…" />
</template>
