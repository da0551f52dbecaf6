import type { Variable } from '../../../shared/rule-base';
import { groupDigits } from '../../../shared/text/words';
import type { GridColumn } from '../../components/grid-columns';
import { computeColumnWidth } from './column-width';
import type { DecisionPage } from './rows.worker';

export interface DecisionGridColumn extends GridColumn {
  /** What the column displays. A numeric value is an index into the row's `terms`. */
  field: 'number' | 'rule' | 'conclusion' | 'remarks' | number;
}

/** Formats `rowNumber` with digit grouping, eliding the middle if it has more than 12 digits. */
export function formatRowNumber(rowNumber: bigint): string {
  const groups = groupDigits(rowNumber).split(',');
  return groups.length > 4 ? `${groups[0]},${groups[1]}…${groups.at(-1)}` : groups.join(',');
}

function computeVariableColumnWidth(title: string, { terms }: Variable, cellTexts: string[]): number {
  return computeColumnWidth([title, ...terms.map(({ name }) => name), ...cellTexts]);
}

export function createDecisionColumns({
  inputs,
  output,
  rows,
  totalRowCount,
}: DecisionPage): DecisionGridColumn[] {
  const conditionColumns = inputs.map((variable, inputIndex): DecisionGridColumn => {
    const title = inputIndex === 0 ? `if ${variable.name}` : variable.name;
    return {
      field: inputIndex,
      title,
      width: computeVariableColumnWidth(
        title,
        variable,
        rows.map(({ terms }) => terms[inputIndex]),
      ),
      divided: inputIndex === 0,
    };
  });
  const title = `then ${output.name}`;
  const resultColumns: DecisionGridColumn[] = [
    {
      field: 'conclusion',
      title,
      width: computeVariableColumnWidth(
        title,
        output,
        rows.map((row) => row.conclusion),
      ),
      divided: true,
      pinned: true,
    },
    { field: 'remarks', title: 'Remarks', width: 130, pinned: true },
  ];
  return [
    {
      field: 'number',
      title: 'Row',
      width: Math.max(52, 26 + 6.8 * Math.min(15, groupDigits(totalRowCount).length)),
      align: 'right',
    },
    { field: 'rule', title: 'From rule', width: 100 },
    ...conditionColumns,
    ...resultColumns,
  ];
}
