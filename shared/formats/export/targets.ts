// The export formats. `gapBehaviour` describes what the tool returns where no rule fires.

export const EXPORT_TARGETS = {
  fis: { extension: 'fis', title: 'MATLAB', tool: 'MATLAB', gapBehaviour: 'the middle of the range' },
  fll: { extension: 'fll', title: 'fuzzylite', tool: 'fuzzylite', gapBehaviour: 'no number (NaN)' },
  'fcl-fuzzylite': {
    extension: 'fcl',
    title: 'FCL for fuzzylite',
    tool: 'fuzzylite',
    gapBehaviour: 'no number (NaN)',
  },
  'fcl-jfuzzylogic': {
    extension: 'fcl',
    title: 'FCL for jFuzzyLogic',
    tool: 'jFuzzyLogic',
    gapBehaviour: 'no number (NaN)',
  },
  xlsx: { extension: 'xlsx', title: 'Excel workbook' },
  csv: { extension: 'csv', title: 'CSV spreadsheet' },
} as const;

export type ExportTarget = keyof typeof EXPORT_TARGETS;
export type ToolTarget = Exclude<ExportTarget, 'xlsx' | 'csv'>;

/** Returns true if `target` is a fuzzy inference tool, false if it is a spreadsheet format. */
export function isToolTarget(target: ExportTarget): target is ToolTarget {
  return 'tool' in EXPORT_TARGETS[target];
}
