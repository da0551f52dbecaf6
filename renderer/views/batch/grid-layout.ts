// The grid's columns, in order: the conclusion and its interval (visible without scrolling), the data columns,
// then cautions, rules and notes.
import type { ResultField } from '../../../shared/batch/result-columns';
import { getColumnTitle } from '../../../shared/data-files/data-table';
import { looksLikeNumber } from '../../../shared/data-files/numbers';
import { clamp } from '../../../shared/math';
import type { Variable } from '../../../shared/rule-base';
import { roundForSpan } from '../../../shared/text/numbers';
import type { GridColumn } from '../../components/grid-columns';
import type { BatchSummary, ColumnKey } from './batch-api';

/** The `low` column shows the whole interval. */
type GridField = Exclude<ResultField, 'high'>;

export interface BatchColumn extends GridColumn {
  key: ColumnKey;
  kind: 'line' | 'data' | GridField;
  /** Index into the table's columns if `kind` is 'data', or else into the result columns. */
  index: number;
  /** The index of a second result column that the cell shows: `high` with `low`, or `cautions` with `status`. */
  pairedIndex?: number;
  isActualOutcome?: boolean;
}

const ICON_WIDTH = 18;

const HEADINGS: Record<Exclude<GridField, 'value' | 'low' | 'alternatives'>, GridColumn> = {
  status: { title: 'Status', width: 128 },
  outlier: { title: 'Outlier', width: 84 },
  'outlier score': { title: 'Outlier score', width: 124, align: 'right' },
  cautions: { title: 'Cautions', width: 210 },
  rules: { title: 'Rules', width: 190 },
  notes: { title: 'Notes', width: 520 },
};

/** Formats `value` with the same number of decimals throughout a range of width `span`, so that columns align. */
export function formatAlignedNumber(value: number, span: number): string {
  return value.toFixed(String(roundForSpan(1 / 9, span)).slice(2).length);
}

/** Returns the width in pixels, including the padding and the sort arrow. */
function computeColumnWidth(title: string, cells: readonly string[]): number {
  const maxCellLength = cells.reduce((maxLength, cell) => Math.max(maxLength, cell.length), 0);
  return clamp(Math.max(title.length * 6.6 + 38, maxCellLength * 8.4 + 22), 60, 240);
}

function createIntervalHeading({ scale, terms, min, max }: Variable): GridColumn {
  const labels = terms.map(({ name }) => name).sort((a, b) => b.length - a.length);
  const [title, widestCell] = {
    numeric: ['Likely range', [min, max].map((end) => formatAlignedNumber(end, max - min)).join(' to ')],
    ordered: ['Plausible', labels.slice(0, 2).join(' to ')],
    nominal: ['Also plausible', labels.slice(0, 2).join('; ')],
  }[scale];
  return {
    title,
    width: computeColumnWidth(title, [widestCell]),
    align: scale === 'numeric' ? 'right' : 'left',
  };
}

export function computeGridLayout(summary: BatchSummary, output: number): BatchColumn[] {
  const { name, unit, scale, terms } = summary.variables[output];
  const actualColumn = summary.matches[output].column;
  const dataColumns = summary.sampleCells.map((sampleCells, index): BatchColumn => {
    const isActualOutcome = index === actualColumn;
    const title = isActualOutcome ? `True ${name}` : getColumnTitle(summary.columns, index);
    const align = sampleCells.filter(looksLikeNumber).length * 2 > sampleCells.length ? 'right' : 'left';
    return {
      key: `data ${index}`,
      kind: 'data',
      index,
      title,
      width:
        computeColumnWidth(title, sampleCells) +
        (summary.results?.errors.first?.column === index + 1 ? ICON_WIDTH : 0),
      align,
      isActualOutcome,
    };
  });
  const title = unit ? `${name} (${unit})` : name;
  const valueColumn: GridColumn =
    scale === 'numeric'
      ? { title, width: computeColumnWidth(title, ['0000.00']), align: 'right' }
      : {
          title,
          width:
            computeColumnWidth(
              title,
              terms.map((term) => term.name),
            ) + (typeof actualColumn === 'number' ? ICON_WIDTH : 0),
        };
  const outputSummary = summary.results?.outputs.find((candidate) => candidate.output === output);
  const hasCautions = Object.values(outputSummary?.cautionCounts ?? {}).some((count) => count > 0);
  const intervalHeading = createIntervalHeading(summary.variables[output]);
  const findResultIndex = (field: ResultField): number =>
    summary.results?.columns.findIndex((column) => column.output === output && column.field === field) ?? -1;
  const headings: Record<GridField, GridColumn & Pick<BatchColumn, 'pairedIndex'>> = {
    ...HEADINGS,
    value: valueColumn,
    low: { ...intervalHeading, pairedIndex: findResultIndex('high') },
    alternatives: intervalHeading,
    status: {
      ...HEADINGS.status,
      width: HEADINGS.status.width + (hasCautions ? ICON_WIDTH : 0),
      pairedIndex: findResultIndex('cautions'),
    },
  };
  const selectResultColumns = (...fields: GridField[]): BatchColumn[] =>
    fields.flatMap((field) => {
      const index = findResultIndex(field);
      return index < 0 ? [] : [{ ...headings[field], key: `result ${index}`, kind: field, index }];
    });
  const markGroupStart = (columns: BatchColumn[]): BatchColumn[] =>
    columns.map((column, index) => ({ ...column, divided: index === 0 }));
  const lineTitle = summary.sheet === undefined ? 'Line' : 'Row';
  return [
    {
      key: 'line',
      kind: 'line',
      index: 0,
      title: lineTitle,
      width: computeColumnWidth('Line', [`${summary.rowCount}0`]) + 8,
      align: 'right',
    },
    ...selectResultColumns('value'),
    ...(outputSummary?.hasIntervals ? selectResultColumns('low', 'alternatives') : []),
    ...dataColumns.filter((column) => column.isActualOutcome),
    ...selectResultColumns('status', 'outlier', 'outlier score'),
    ...markGroupStart(dataColumns.filter((column) => !column.isActualOutcome)),
    ...markGroupStart([
      ...(hasCautions ? selectResultColumns('cautions') : []),
      ...selectResultColumns('rules', 'notes'),
    ]),
  ];
}
