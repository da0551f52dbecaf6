// Computes the visible rows of the rule grid and decision table. It needs no weights, so it is never blocked
// by sampling.
import { expose } from 'comlink';
import type { RuleBase, Variable } from '../../../shared/rule-base';
import type { TableRow } from '../../../shared/decision-table/table-rows';
import { getCachedModel } from '../../engine/model-cache';
import { getRuleColumns, createRuleRow, type RuleColumn, type RuleGridRow } from './rule-cells';

export interface RulePage {
  text: string;
  variables: Variable[];
  columns: RuleColumn[];
  totalRowCount: number;
  firstRowIndex: number;
  rows: RuleGridRow[];
}

export interface DecisionPage {
  inputs: Variable[];
  output: Variable;
  totalRowCount: bigint;
  firstRowIndex: bigint;
  rows: TableRow[];
}

const columnCache = new WeakMap<RuleBase, RuleColumn[]>();

const rowsApi = {
  getRulePage(text: string, firstRowIndex: number, pageSize: number): RulePage {
    const ruleBase = getCachedModel(text).base;
    const columns = columnCache.getOrInsertComputed(ruleBase, getRuleColumns);
    const pageRows = ruleBase.rules
      .slice(firstRowIndex, firstRowIndex + pageSize)
      .map((rule) => createRuleRow(ruleBase, rule, columns));
    return {
      text,
      variables: ruleBase.variables,
      columns,
      totalRowCount: ruleBase.rules.length,
      firstRowIndex,
      rows: pageRows,
    };
  },

  getDecisionPage(text: string, output: number, firstRowIndex: bigint, pageSize: number): DecisionPage {
    const model = getCachedModel(text);
    const table = model.output(output).getTableRows();
    const length = Math.min(pageSize, Number(table.rowCount - firstRowIndex));
    return {
      inputs: table.variables.map((variable) => model.base.variables[variable]),
      output: model.base.variables[output],
      totalRowCount: table.rowCount,
      firstRowIndex,
      rows: Array.from({ length }, (_, offset) => table.getRow(firstRowIndex + BigInt(offset))),
    };
  },

  findFirstRowIndex: (text: string, output: number, ruleIndex: number) =>
    getCachedModel(text).output(output).getTableRows().findFirstRowIndex(ruleIndex),
};

export type RowsApi = typeof rowsApi;

expose(rowsApi);
