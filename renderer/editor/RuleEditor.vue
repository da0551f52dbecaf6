<script setup lang="ts">
import { onMounted, ref, shallowRef, useTemplateRef, watchEffect } from 'vue';
import type { Problem } from '../../shared/problem';
import { useAnalysisStore } from '../state/analysis';
import { useThemeStore } from '../state/theme';
import { registerEditorCommands } from './commands';
import { registerCompletion } from './completion';
import { createEditor } from './create-editor';
import './editor.css';
import { registerFormatting } from './formatting';
import { registerHover } from './hover';
import { registerLanguage } from './language';
import { registerNavigation } from './navigation';
import ProblemBar from './ProblemBar.vue';
import { applyEditorTheme } from './theme';
import { useMarks } from './use-marks';
import { useProblems } from './use-problems';
import { useDocumentSync } from './use-document-sync';

const analysis = useAnalysisStore();
const theme = useThemeStore();
const container = useTemplateRef('container');
const problems = shallowRef<Problem[]>();
const cursorLine = ref(1);

onMounted(() => {
  if (!container.value) return;
  registerLanguage();
  watchEffect(() => applyEditorTheme(theme.dark));
  const codeEditor = createEditor(container.value);
  useDocumentSync(codeEditor);
  useMarks(codeEditor);
  const currentProblems = useProblems(codeEditor);
  watchEffect(() => (problems.value = currentProblems.value));
  codeEditor.onDidChangeCursorPosition(({ position }) => (cursorLine.value = position.lineNumber));
  registerEditorCommands(codeEditor);
  registerCompletion();
  registerHover();
  registerNavigation();
  registerFormatting();
});
</script>

<template>
  <div class="rule-editor" :class="{ 'out-of-date': analysis.outOfDate }">
    <div ref="container" />
    <ProblemBar :problems="problems" :line="cursorLine" />
  </div>
</template>

<style scoped>
.rule-editor {
  position: absolute;
  inset: 0;
  display: grid;
  grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
}
</style>
