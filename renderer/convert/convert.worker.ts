import { expose } from 'comlink';
import {
  createTermsToLabelsEdits,
  createRemoveDefaultsEdits,
  findCategoricalCandidates,
} from '../../shared/formats/import-adjustments';
import { exportRuleBase, type ExportResult, type ExportOptions } from '../../shared/formats/export/export';
import type { ExportTarget } from '../../shared/formats/export/targets';
import { openRuleBase, type OpenedRuleBase } from '../../shared/formats/open';
import { printConsequent } from '../../shared/language/print';
import { InputError } from '../../shared/problem';
import { getCachedModel } from '../engine/model-cache';

/**
 * An `InputError` is returned as data, because a thrown error loses its `line` when it is sent from the
 * worker.
 */
export type ConversionResult<Result> = Result | { inputError: { message: string; line?: number } };

async function catchInputError<Result>(operation: () => Promise<Result>): Promise<ConversionResult<Result>> {
  try {
    return await operation();
  } catch (error) {
    if (error instanceof InputError) return { inputError: { message: error.message, line: error.line } };
    throw error;
  }
}

/** The optional adaptations that apply to an imported rule base. */
export interface ImportAdaptations {
  /** Each `otherwise` consequent, formatted as in "Tip = 0". */
  defaults: string[];
  /** The variables whose terms can be converted to labels. */
  labelCandidates: { name: string; terms: string[] }[];
}

const api = {
  openRuleBase(bytes: Uint8Array, fileName: string): Promise<ConversionResult<OpenedRuleBase>> {
    return catchInputError(async () => {
      // The parsed rule base is omitted, because cloning it would block the main thread.
      const { text, imported, notes } = await openRuleBase(bytes, fileName);
      return { text, imported, notes };
    });
  },

  exportRuleBase(
    text: string,
    target: ExportTarget,
    options: ExportOptions,
  ): Promise<ConversionResult<ExportResult>> {
    return catchInputError(() => exportRuleBase(getCachedModel(text).base, target, options));
  },

  findAdaptations(text: string): ImportAdaptations {
    const ruleBase = getCachedModel(text).base;
    const labelCandidates = findCategoricalCandidates(ruleBase).map(
      (variableIndex) => ruleBase.variables[variableIndex],
    );
    return {
      defaults: ruleBase.otherwise.map((consequent) => printConsequent(ruleBase, consequent)),
      labelCandidates: labelCandidates.map(({ name, terms }) => ({
        name,
        terms: terms.map((term) => term.name),
      })),
    };
  },

  createRemoveDefaultsEdits,
  createTermsToLabelsEdits,
};

export type ConvertApi = typeof api;
expose(api);
