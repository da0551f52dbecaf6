import { expose } from 'comlink';
import { audit, computeAuditOverview, type Audit, type AuditOverview } from '../../../shared/audit/audit';
import { getCaseName } from '../../../shared/audit/failed-cases';
import type { AuditQuickFix } from '../../../shared/audit/finding';
import { getQuickFixEdits } from '../../../shared/audit/quick-fixes';
import type { TextEdit } from '../../../shared/problem';
import type { Case, InterpolationMethodName, Variable } from '../../../shared/rule-base';
import { getCachedModel } from '../../engine/model-cache';
import type { ProgressCallback } from '../../engine/progress';

/**
 * An audit with the text, variables and cases that its indices refer to, since the editor's text may have
 * changed since.
 */
export interface AuditSnapshot extends Audit {
  text: string;
  variables: Variable[];
  expectsDirections: boolean;
  interpolation: InterpolationMethodName;
  declaredCases: (Pick<Case, 'given' | 'source'> & { name: string })[];
}

const api = {
  computeOverview(text: string): AuditOverview & { variables: Variable[] } {
    const model = getCachedModel(text);
    return { ...computeAuditOverview(model), variables: model.base.variables };
  },

  runAudit(text: string, reportProgress: ProgressCallback): AuditSnapshot {
    const model = getCachedModel(text);
    const { variables, cases, directions, settings } = model.base;
    const declaredCases = cases.map(({ given, source }, caseIndex) => ({
      given,
      source,
      name: getCaseName(model.base, caseIndex),
    }));
    return {
      ...audit(model, reportProgress),
      text,
      variables,
      expectsDirections: directions.length > 0,
      interpolation: settings.interpolation,
      declaredCases,
    };
  },

  getQuickFixEdits: (text: string, quickFix: AuditQuickFix): TextEdit[] =>
    getQuickFixEdits(text, getCachedModel(text), quickFix),
};

export type AuditApi = typeof api;

expose(api);
