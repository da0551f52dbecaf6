<!--
  Displays one problem with its quick fixes as buttons, for users who do not discover the hover tooltip.
-->
<script setup lang="ts">
import { ChevronRight, CircleX, Info, TriangleAlert } from '@lucide/vue';
import { computed, shallowRef, watch } from 'vue';
import type { Fix, Problem } from '../../shared/problem';
import AppButton from '../components/AppButton.vue';
import { runCommand } from '../shell/commands';
import { useDocumentStore } from '../state/document';

const { problems, line } = defineProps<{
  /** `undefined` while the text is being checked. */
  problems: Problem[] | undefined;
  /** Line number of the cursor. */
  line: number;
}>();

const SEVERITY_STYLES = {
  error: { icon: CircleX, tone: 'tone-bad' },
  warning: { icon: TriangleAlert, tone: 'tone-warn' },
  info: { icon: Info, tone: 'tone-info' },
};

const document = useDocumentStore();
const latestProblems = shallowRef<Problem[]>([]);
watch(
  () => problems,
  (newProblems) => newProblems && (latestProblems.value = newProblems),
  { immediate: true },
);

const errors = computed(() => latestProblems.value.filter(({ severity }) => severity === 'error'));
const displayedProblem = computed(() => {
  const isOnCursorLine = (problem: Problem): boolean => problem.line === line;
  return errors.value.find(isOnCursorLine) ?? latestProblems.value.find(isOnCursorLine) ?? errors.value.at(0);
});
const nextError = computed(
  () =>
    errors.value.find((error) => error.line > (displayedProblem.value?.line ?? 0)) ??
    errors.value.find((error) => error.line !== displayedProblem.value?.line),
);

function revealProblem(problem: Problem): void {
  document.revealSource(problem);
  void runCommand('view.editor');
}

function applyFix({ edits }: Fix): void {
  if (problems) document.applyEdits(edits);
  void runCommand('view.editor');
}
</script>

<template>
  <div
    v-if="displayedProblem"
    class="problem-bar"
    :class="SEVERITY_STYLES[displayedProblem.severity].tone"
    role="group"
    aria-label="Problem"
  >
    <component
      :is="SEVERITY_STYLES[displayedProblem.severity].icon"
      class="icon"
      :size="15"
      role="img"
      :aria-label="displayedProblem.severity"
    />
    <div class="problem-text">
      <p>
        <button type="button" class="bare-button location" @click="revealProblem(displayedProblem)">
          Line {{ displayedProblem.line }}
        </button>
        {{ displayedProblem.message }}
      </p>
      <div v-if="displayedProblem.fixes" class="fixes">
        <AppButton v-for="fix in displayedProblem.fixes" :key="fix.title" small @click="applyFix(fix)">
          <span class="truncate">{{ fix.title }}</span>
        </AppButton>
      </div>
    </div>
    <AppButton
      v-if="nextError"
      variant="quiet"
      small
      :icon="ChevronRight"
      label="Next error"
      @click="revealProblem(nextError)"
    />
  </div>
</template>

<style scoped>
.problem-bar {
  display: flex;
  align-items: flex-start;
  gap: var(--space-2);
  padding: var(--space-2) var(--space-3);
  border-top: 1px solid var(--border);
  background: var(--tone-soft);
}
.icon {
  flex: none;
  margin-top: 2px;
  color: var(--tone);
}
.problem-text {
  flex: 1;
  min-width: 0;
  overflow-wrap: anywhere;
}
.problem-text p {
  margin: 0;
}
.location {
  margin-right: var(--space-1);
  color: var(--tone);
  font-weight: 600;
  text-decoration: underline;
}
.fixes {
  display: flex;
  flex-wrap: wrap;
  gap: var(--space-2);
  margin-top: var(--space-2);
}
.fixes > * {
  max-width: 100%;
}
</style>
