import { defineStore } from 'pinia';
import { computed, watch } from 'vue';
import type { AuditQuickFix } from '../../../shared/audit/finding';
import { createJob } from '../../engine/job';
import { showErrorNotice } from '../../shell/notices';
import { useAnalysisStore } from '../../state/analysis';
import { useDocumentStore } from '../../state/document';
import { applyViewEdit } from '../../shell/edit-text';
import { useLayoutStore } from '../../state/layout';
import type { AuditApi, AuditSnapshot } from './audit.worker';
import { createAuditWorker } from './create-audit-worker';

/** Holds the full audit, and reruns it on text changes while the Audit view is visible. */
export const useAuditStore = defineStore('audit', () => {
  const analysis = useAnalysisStore();
  const document = useDocumentStore();
  const layout = useLayoutStore();
  const worker = createAuditWorker();
  const job = createJob<AuditApi, AuditSnapshot>(worker, { staleTimeoutMs: 800 });

  function refreshAudit(): void {
    const { text } = analysis;
    if (text === undefined) job.clear();
    else if (text === job.result?.text) job.cancel();
    else if (layout.view === 'audit')
      void job.run((api, reportProgress) => api.runAudit(text, reportProgress));
  }

  async function applyQuickFix(quickFix: AuditQuickFix): Promise<void> {
    const { text = '' } = job.result ?? {};
    const edits = await worker.call((api) => api.getQuickFixEdits(text, quickFix)).catch(showErrorNotice);
    if (edits) applyViewEdit(text, () => edits);
  }

  watch([() => analysis.text, () => layout.view], refreshAudit, { immediate: true });

  return {
    job,
    /**
     * True if the audit is of the last valid text, so its rule and input indices match the rest of the
     * window.
     */
    isCurrent: computed(() => job.result?.text === analysis.text),
    /** True if the audit is of the editor's exact text, so quick fixes can be applied. */
    isEditable: computed(() => job.result?.text === document.text),
    refreshAudit,
    applyQuickFix,
  };
});
