import { watchEffect } from 'vue';
import { formatPercent } from '../../shared/text/numbers';
import { useAnalysisStore } from '../state/analysis';
import { useDocumentStore } from '../state/document';
import { useObservationStore } from '../state/observation';
import { getRuleColourClass } from '../styles/rule-colour';
import { escapeMarkdown } from './hover';
import { createCaseMarks, createRuleMarks, createWeightMarks, type LineMark, type RuleMark } from './marks';
import { editor, Range } from './monaco';
import { toMonacoRange } from './ranges';

const NEVER_GROWS = editor.TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges;

/**
 * Monaco's margin accepts only class names, so each percentage has a class whose CSS `content` displays it.
 */
function getPercentClass(text: string): string {
  return `percent-${text.replace('<', 'under-').replace('>', 'over-').replace('%', '')}`;
}

function addPercentClasses(): void {
  const fractions = [0.001, 0.999, ...Array.from({ length: 101 }, (_, percent) => percent / 100)];
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(
    fractions
      .map(formatPercent)
      .map((text) => `.${getPercentClass(text)}::before { content: '${text}' }`)
      .join(''),
  );
  document.adoptedStyleSheets.push(sheet);
}

function createMarginDecorations(model: editor.ITextModel, mark: RuleMark): editor.IModelDeltaDecoration[] {
  const range = toMonacoRange(model, mark);
  const classes = `${mark.kind} ${getRuleColourClass(mark.rule)}`;
  const marginOptions = {
    firstLineDecorationClassName: `rule-mark ${classes} ${getPercentClass(mark.text)}`,
    linesDecorationsTooltip: mark.detail,
  };
  return [
    { range: Range.collapseToStart(range), options: { ...marginOptions, stickiness: NEVER_GROWS } },
    { range, options: { isWholeLine: true, className: `rule-tint ${classes}`, stickiness: NEVER_GROWS } },
  ];
}

function createLineEndDecoration(
  model: editor.ITextModel,
  { line, text, tone, detail }: LineMark,
): editor.IModelDeltaDecoration {
  const after = {
    content: ` ${text.replace(/[\r\n]+/g, ' ')}`,
    inlineClassName: `line-mark ${tone}`,
    inlineClassNameAffectsLetterSpacing: true,
    cursorStops: editor.InjectedTextCursorStops.Left,
  };
  const range = Range.fromPositions({ lineNumber: line, column: model.getLineMaxColumn(line) });
  return {
    range,
    options: { after, showIfCollapsed: true, hoverMessage: { value: escapeMarkdown(detail) } },
  };
}

/**
 * Displays the engine's results as editor decorations. Stale decorations track edits until new results
 * arrive.
 */
export function useMarks(codeEditor: editor.IStandaloneCodeEditor): void {
  const document = useDocumentStore();
  const analysis = useAnalysisStore();
  const observation = useObservationStore();

  /**
   * Maintains one decoration collection, which is updated whenever `getResult` returns a result for the
   * current text.
   */
  function bindDecorations<Result extends { text: string }>(
    getResult: () => Result | undefined,
    createDecorations: (model: editor.ITextModel, result: Result) => editor.IModelDeltaDecoration[],
  ): void {
    const collection = codeEditor.createDecorationsCollection();
    let decorations: editor.IModelDeltaDecoration[] = [];
    // Pressing Enter at the end of a line would move its mark to the next line.
    codeEditor.onDidChangeModelContent(({ changes }) => {
      if (!decorations[0]?.options.after || !changes.some(({ text }) => text.includes('\n'))) return;
      const ranges = collection
        .getRanges()
        .map((range) => (range.endLineNumber > range.startLineNumber ? range.collapseToStart() : range));
      collection.set(ranges.map((range, index) => ({ ...decorations[index], range })));
    });
    watchEffect(() => {
      const result = getResult();
      const model = codeEditor.getModel();
      if (!result || !model) collection.clear();
      else if (result.text === document.text && analysis.isCurrent)
        collection.set((decorations = createDecorations(model, result)));
    });
  }

  addPercentClasses();
  bindDecorations(
    () => observation.evaluation,
    (model, evaluation) =>
      createRuleMarks(evaluation).flatMap((mark) => createMarginDecorations(model, mark)),
  );
  bindDecorations(
    () => (analysis.weightsPending ? undefined : analysis.weightResults),
    (model, { outputs }) =>
      createWeightMarks(analysis.variables, outputs).map((mark) => createLineEndDecoration(model, mark)),
  );
  bindDecorations(
    () => analysis.caseRun,
    (model, { results }) =>
      createCaseMarks(analysis.cases, results).map((mark) => createLineEndDecoration(model, mark)),
  );
}
