import { watchDebounced } from '@vueuse/core';
import { computed, shallowRef, watch, type ComputedRef } from 'vue';
import type { Problem, Severity } from '../../shared/problem';
import { useAnalysisStore } from '../state/analysis';
import { useDocumentStore } from '../state/document';
import { queryLanguageWorker } from './language-client';
import { LANGUAGE_ID } from './language';
import { editor, languages, MarkerSeverity, Range } from './monaco';
import { toMonacoRange, toWorkspaceEdit } from './ranges';

const MARKER_SEVERITIES: Record<Severity, MarkerSeverity> = {
  error: MarkerSeverity.Error,
  warning: MarkerSeverity.Warning,
  info: MarkerSeverity.Info,
};

/** Linting is debounced, so that it never delays errors and conclusions. */
const LINT_DELAY_MS = 300;

function registerQuickFixes(problems: ComputedRef<Problem[] | undefined>): void {
  languages.registerCodeActionProvider(LANGUAGE_ID, {
    provideCodeActions(model, { startLineNumber, endLineNumber }) {
      const lineRange = new Range(startLineNumber, 1, endLineNumber, model.getLineMaxColumn(endLineNumber));
      const actions = (problems.value ?? [])
        .filter((problem) => Range.areIntersectingOrTouching(lineRange, toMonacoRange(model, problem)))
        .flatMap(({ fixes = [] }) => fixes)
        .map(({ title, edits }) => ({ title, kind: 'quickfix', edit: toWorkspaceEdit(model, edits) }));
      return { actions, dispose: () => undefined };
    },
  });
}

/**
 * Underlines the problems and registers their quick fixes. The result is `undefined` until the current text
 * has been checked.
 */
export function useProblems(codeEditor: editor.IStandaloneCodeEditor): ComputedRef<Problem[] | undefined> {
  const document = useDocumentStore();
  const analysis = useAnalysisStore();
  const lintResult = shallowRef<{ text: string; problems: Problem[] }>();
  const problems = computed(() => {
    if (analysis.checkedText !== document.text) return undefined;
    return lintResult.value?.text === document.text
      ? [...analysis.problems, ...lintResult.value.problems]
      : analysis.problems;
  });

  async function updateLintResult(): Promise<void> {
    const model = codeEditor.getModel();
    if (!model || !analysis.isCurrent) return;
    lintResult.value = await queryLanguageWorker(model, async (services, text) => ({
      text,
      problems: await services.lintDocument(text),
    }));
  }

  function updateMarkers(): void {
    const model = codeEditor.getModel();
    if (!model || !problems.value) return;
    const markers = problems.value.map((problem) => ({
      ...toMonacoRange(model, problem),
      severity: MARKER_SEVERITIES[problem.severity],
      message: problem.message,
    }));
    editor.setModelMarkers(model, LANGUAGE_ID, markers);
  }

  watch(problems, updateMarkers, { immediate: true });
  watchDebounced(() => analysis.checkedText, updateLintResult, { debounce: LINT_DELAY_MS, immediate: true });
  registerQuickFixes(problems);
  return problems;
}
