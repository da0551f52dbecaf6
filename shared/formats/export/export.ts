import type { Problem } from '../../problem';
import type { RuleBase } from '../../rule-base';
import { formatCsvLine } from '../../data-files/write-csv';
import { createXlsxBytes } from '../../data-files/write-xlsx';
import { createRuleSheet } from '../sheet/export-sheet';
import { writeFcl } from './fcl';
import { writeFis } from './fis';
import { writeFll } from './fll';
import { lowerRuleBase, type LoweringOptions } from './lower';
import { isToolTarget, type ExportTarget } from './targets';

export type ExportOptions = LoweringOptions;

export interface ExportResult {
  content: string | Uint8Array;
  /** How the target tool's behaviour will differ. Line numbers refer to the rule base. */
  notes: Problem[];
}

const WRITERS = { fis: writeFis, fll: writeFll, 'fcl-fuzzylite': writeFcl, 'fcl-jfuzzylogic': writeFcl };

/**
 * Exports `ruleBase` in the format `target`. Throws a located `InputError` if the exported file would give
 * different conclusions. Spreadsheet targets ignore `options`.
 */
export async function exportRuleBase(
  ruleBase: RuleBase,
  target: ExportTarget,
  options: ExportOptions = {},
): Promise<ExportResult> {
  if (isToolTarget(target)) {
    const portable = lowerRuleBase(ruleBase, target, options);
    return { content: WRITERS[target](portable), notes: portable.notes.toSortedArray() };
  }
  const { header, rows } = createRuleSheet(ruleBase);
  if (target === 'xlsx') return { content: await createXlsxBytes('Rules', header, rows), notes: [] };
  // Excel reads a CSV file as UTF-8 only if it begins with a byte order mark.
  return { content: `\uFEFF${[header, ...rows].map((cells) => formatCsvLine(cells)).join('')}`, notes: [] };
}
