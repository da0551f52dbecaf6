<script setup lang="ts">
import { FileText } from '@lucide/vue';
import AppButton from '../components/AppButton.vue';
import { runCommand } from '../shell/commands';
import { useAnalysisStore } from '../state/analysis';

const analysis = useAnalysisStore();
</script>

<template>
  <AppButton small :icon="FileText" :disabled="analysis.outOfDate" @click="runCommand('report.html')"
    >Report…</AppButton
  >
</template>
