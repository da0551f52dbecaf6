import type { Model } from '../inference/model';
import { addRule, deleteRule, setPriority } from '../language/edits/rules';
import type { TextEdit } from '../problem';
import { suggestRule } from './suggest-rule';
import type { AuditQuickFix } from './finding';
import { createAuditContexts } from './audit-context';
import { addDirection } from '../language/edits/directions';
import { setSetting } from '../language/edits/settings';

/** Returns the edits to `text` that apply `quickFix`. `model` must be compiled from `text`. */
export function getQuickFixEdits(text: string, model: Model, quickFix: AuditQuickFix): TextEdit[] {
  if (quickFix.kind === 'priority') return setPriority(text, quickFix.rule, quickFix.priority);
  if (quickFix.kind === 'remove-rule') return deleteRule(text, quickFix.rule);
  if (quickFix.kind === 'declare-direction') return addDirection(text, quickFix.direction);
  if (quickFix.kind === 'use-continuous') return setSetting(text, 'interpolation', 'continuous');
  const contexts = createAuditContexts(model).filter(({ output }) => quickFix.outputs.includes(output));
  const { rule, newTerms } = suggestRule(contexts, quickFix.region);
  return addRule(text, { ...rule, name: 'draft' }, newTerms);
}
