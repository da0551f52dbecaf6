import { shallowRef, watch, type Ref } from 'vue';
import { setConsequent, setCondition } from '../../../shared/language/edits/rule-operands';
import { addRule, deleteRule } from '../../../shared/language/edits/rules';
import { useAnalysisStore } from '../../state/analysis';
import { useDocumentStore } from '../../state/document';
import { applyViewEdit } from '../../shell/edit-text';
import { createRuleFromChoices, type CellChoice } from './cell-choices';
import type { CellAction } from './CellMenu.vue';
import type { RulePage } from './rows.worker';

export interface RuleEditing {
  /**
   * The selections in the new-rule row, by column. They are added as a rule once they include a condition and
   * a consequent.
   */
  draft: Ref<(CellChoice | undefined)[]>;
  setCell(ruleIndex: number, columnIndex: number, choice: CellChoice | undefined): void;
  /**
   * Returns a cell's menu actions. `isRuleLevelCell` is true for the name and notes cells, which have no
   * variable.
   */
  getCellActions(ruleIndex: number, isRuleLevelCell: boolean): CellAction[];
}

export function useRuleEditing(getPage: () => RulePage | undefined): RuleEditing {
  const analysis = useAnalysisStore();
  const document = useDocumentStore();
  const draft = shallowRef<(CellChoice | undefined)[]>([]);

  // Choices hold variable and term indices, which become invalid when the columns or terms change.
  const getSchemaKey = (): string =>
    JSON.stringify([
      getPage()?.columns,
      getPage()?.variables.map(({ name, terms }) => [name, terms.map((term) => term.name)]),
    ]);
  watch(getSchemaKey, () => (draft.value = []));

  function setDraftCell(columnIndex: number, choice: CellChoice | undefined): void {
    draft.value = Object.assign([...draft.value], { [columnIndex]: choice });
    const rule = createRuleFromChoices(draft.value);
    // An unnamed rule is identified by its line number, which changes with edits, so generate a name.
    const name = `r${analysis.ruleCount + 1}`;
    if (rule && applyViewEdit(getPage()?.text, (text) => addRule(text, { ...rule, name }))) draft.value = [];
  }

  function setCell(ruleIndex: number, columnIndex: number, choice: CellChoice | undefined): void {
    const page = getPage();
    if (!page) return;
    if (ruleIndex === page.totalRowCount) return setDraftCell(columnIndex, choice);
    const { side, variable } = page.columns[columnIndex];
    applyViewEdit(page.text, (text) =>
      side === 'if'
        ? setCondition(text, ruleIndex, variable, choice?.condition ?? null)
        : setConsequent(text, ruleIndex, variable, choice?.consequent ?? null),
    );
  }

  function getCellActions(ruleIndex: number, isRuleLevelCell: boolean): CellAction[] {
    if (ruleIndex === getPage()?.totalRowCount)
      return isRuleLevelCell ? [{ title: 'Clear this row', run: () => (draft.value = []) }] : [];
    const { source } = analysis.getRuleHeading(ruleIndex);
    const revealAction = { title: 'Edit in the text', run: () => source && document.revealSource(source) };
    const deleteAction = {
      title: 'Delete this rule',
      run: () => applyViewEdit(getPage()?.text, (text) => deleteRule(text, ruleIndex)),
    };
    return isRuleLevelCell ? [revealAction, deleteAction] : [revealAction];
  }

  return { draft, setCell, getCellActions };
}
