import { computed, shallowRef, watch, type ComputedRef } from 'vue';
import { areShapesEqual, SHAPES, type Shape } from '../../../shared/fuzzy/shapes';
import { validateTerm } from '../../../shared/fuzzy/term-geometry';
import { setTermShape } from '../../../shared/language/edits/terms';
import type { Variable } from '../../../shared/rule-base';
import { useAnalysisStore } from '../../state/analysis';
import { useDocumentStore } from '../../state/document';
import { applyViewEdit } from '../../shell/edit-text';

export interface TermDraft {
  /** The shape of every term, including the drag in progress. */
  shapes: ComputedRef<Shape[]>;
  /** Sets the dragged shape of term `termIndex`. Ignored if `shape` is invalid or the text has errors. */
  previewShape(termIndex: number, shape: Shape): void;
  /** Writes the drag to the text, as one undo step. */
  commitDrag(): void;
  cancelDrag(): void;
}

/** Tracks a term drag: it is previewed immediately, and written to the text only on commit. */
export function useTermDraft(getVariable: () => Variable, getVariableIndex: () => number): TermDraft {
  const analysis = useAnalysisStore();
  const document = useDocumentStore();
  const activeDrag = shallowRef<{ term: number; shape: Shape }>();
  /** A committed edit that is not parsed yet. The next key press starts from it. */
  const pendingEdit = shallowRef<{ text: string; shapes: Shape[] }>();
  watch(
    () => [analysis.isCurrent, document.text],
    () =>
      (analysis.isCurrent || document.text !== pendingEdit.value?.text) && (pendingEdit.value = undefined),
  );

  const committedShapes = computed(
    () => pendingEdit.value?.shapes ?? getVariable().terms.map(({ shape }) => shape),
  );
  const shapes = computed(() =>
    committedShapes.value.map((shape, term) =>
      term === activeDrag.value?.term ? activeDrag.value.shape : shape,
    ),
  );

  function previewShape(term: number, shape: Shape): void {
    const { min, max } = getVariable();
    const validationError =
      SHAPES[shape.kind].validateParameters(shape.parameters) ??
      validateTerm(shape, min, max, analysis.settings.cutoff);
    if (!validationError && !analysis.outOfDate) activeDrag.value = { term, shape };
  }

  function commitDrag(): void {
    if (!activeDrag.value) return;
    const { term, shape } = activeDrag.value;
    const expectedText = pendingEdit.value?.text ?? analysis.text;
    if (
      !areShapesEqual(shape, committedShapes.value[term]) &&
      applyViewEdit(expectedText, (text) => setTermShape(text, getVariableIndex(), term, shape))
    ) {
      pendingEdit.value = { text: document.text, shapes: shapes.value };
    }
    activeDrag.value = undefined;
  }

  return { shapes, previewShape, commitDrag, cancelDrag: () => (activeDrag.value = undefined) };
}
