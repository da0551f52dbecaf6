// The columns that a batch adds to a table: for each output its value, status, rules, notes, interval and cautions.
import type { DataColumn } from '../data-files/data-table';
import type { CellValue } from '../data-files/write-csv';
import { CAUTION_TEXTS } from '../explain/cautions';
import {
  getRuleName,
  getOutputSettings,
  getVariableIndicesByRole,
  type RuleBase,
  type Variable,
} from '../rule-base';
import type { CautionedConclusion, RowOutcome } from './cautioned-conclusions';
import { normalizeColumnName } from './column-matching';
import { formatRowFault, type RowFault } from './observations';

export type ResultField =
  | 'value'
  | 'status'
  | 'rules'
  | 'notes'
  | 'outlier'
  | 'outlier score'
  | 'low'
  | 'high'
  | 'alternatives'
  | 'cautions';

export interface ResultColumn {
  name: string;
  output: number;
  field: ResultField;
  getCell(outcome: RowOutcome): CellValue;
}

function hasOutlierDetection(ruleBase: RuleBase, output: number): boolean {
  return (
    getOutputSettings(ruleBase, output).outlier > -Infinity ||
    ruleBase.rules.some(
      (rule) => rule.confidence && rule.consequents.some((consequent) => consequent.output === output),
    )
  );
}

/**
 * Numbers are rounded to about nine significant digits of the range, so that 27.4 is not written as
 * 27.400000000000002.
 */
function createValueFormatter({ scale, min, max, terms }: Variable): (value: number) => CellValue {
  if (scale !== 'numeric') return (labelIndex) => terms[labelIndex].name;
  const roundingFactor = 10 ** Math.max(7, Math.min(22, 9 - Math.ceil(Math.log10(max - min))));
  return (value) =>
    Math.abs(value * roundingFactor) < 2 ** 52 ? Math.round(value * roundingFactor) / roundingFactor : value;
}

type RuleListFormatter = (ruleIndices: readonly number[]) => string;

/** Returns a function that joins rule names with "; ". It runs for each row, and is faster than `join`. */
function createRuleListFormatter(ruleBase: RuleBase): RuleListFormatter {
  const names = ruleBase.rules.map((_, ruleIndex) => getRuleName(ruleBase, ruleIndex));
  const namesWithSeparator = names.map((name) => `; ${name}`);
  return (ruleIndices) => {
    let text = ruleIndices.length > 0 ? names[ruleIndices[0]] : '';
    for (let index = 1; index < ruleIndices.length; index++) text += namesWithSeparator[ruleIndices[index]];
    return text;
  };
}

type CellFormatters = Partial<Record<ResultField, (conclusion: CautionedConclusion) => CellValue>>;

function createConclusionFormatters(
  ruleBase: RuleBase,
  output: number,
  formatRuleList: RuleListFormatter,
): CellFormatters {
  const formatValue = createValueFormatter(ruleBase.variables[output]);
  const formatters: CellFormatters = {
    value: ({ value }) => (value === null ? null : formatValue(value)),
    status: ({ status }) => status,
    rules: ({ rules }) => formatRuleList(rules),
    notes: ({ notes }) => notes.reduce((text, note) => (text ? `${text} ${note.text}` : note.text), ''),
  };
  if (!hasOutlierDetection(ruleBase, output)) return formatters;
  return {
    ...formatters,
    outlier: ({ novelty }) => (novelty ? (novelty.flagged ? 'yes' : 'no') : null),
    'outlier score': ({ novelty }) =>
      novelty && Number.isFinite(novelty.score) ? Math.round(novelty.score * 1e6) / 1e6 : null,
  };
}

function createReliabilityFormatters(output: Variable): CellFormatters {
  const formatValue = createValueFormatter(output);
  const intervalFormatters: CellFormatters =
    output.scale === 'nominal'
      ? { alternatives: ({ alternatives }) => alternatives?.map(formatValue).join('; ') ?? null }
      : {
          low: ({ interval }) => (interval ? formatValue(interval[0]) : null),
          high: ({ interval }) => (interval ? formatValue(interval[1]) : null),
        };
  return {
    ...intervalFormatters,
    cautions: ({ cautions }) => cautions?.map((caution) => CAUTION_TEXTS[caution]).join('; ') ?? null,
  };
}

function getFaultCell(field: ResultField, fault: RowFault): CellValue {
  return field === 'status' ? 'undecided' : field === 'notes' ? formatRowFault(fault) : null;
}

/**
 * Returns the result columns of every output. A name that is already in use gets the suffix "(concluded)", so
 * that each is unique.
 */
export function createResultColumns(ruleBase: RuleBase, columns: readonly DataColumn[]): ResultColumn[] {
  const usedNames = new Set(columns.map((column) => normalizeColumnName(column.name)));
  const reserveUniqueName = (preferredName: string): string => {
    let name = preferredName;
    for (let attempt = 1; usedNames.has(normalizeColumnName(name)); attempt++)
      name = `${preferredName} (concluded${attempt > 1 ? ` ${attempt}` : ''})`;
    usedNames.add(normalizeColumnName(name));
    return name;
  };
  const formatRuleList = createRuleListFormatter(ruleBase);
  const createColumns = (getFormatters: (output: number) => CellFormatters): ResultColumn[] =>
    getVariableIndicesByRole(ruleBase, 'output').flatMap((output, outputIndex) =>
      Object.entries(getFormatters(output)).map(([key, formatCell]): ResultColumn => {
        const field = key as ResultField;
        const { name } = ruleBase.variables[output];
        return {
          name: reserveUniqueName(field === 'value' ? name : `${name} ${field}`),
          output,
          field,
          getCell: (outcome) =>
            Array.isArray(outcome) ? formatCell(outcome[outputIndex]) : getFaultCell(field, outcome),
        };
      }),
    );
  // Scripts read the first group by position and by name, so no other column may precede any output's part of it.
  return [
    ...createColumns((output) => createConclusionFormatters(ruleBase, output, formatRuleList)),
    ...createColumns((output) => createReliabilityFormatters(ruleBase.variables[output])),
  ];
}
