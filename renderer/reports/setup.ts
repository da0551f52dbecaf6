import { defineAsyncComponent, type Component } from 'vue';
import { host } from '../host/host';
import { registerCommand } from '../shell/commands';
import { dialogs, openDialog } from '../shell/dialogs';
import { showNotice } from '../shell/notices';
import { addToShellSlot } from '../shell/slots';
import { useAnalysisStore } from '../state/analysis';
import { useDocumentStore } from '../state/document';
import ReportButton from './ReportButton.vue';

const ReportDialog = defineAsyncComponent(() => import('./ReportDialog.vue'));
const VerifyDialog = defineAsyncComponent(() => import('./VerifyDialog.vue'));
const CompareDialog = defineAsyncComponent(() => import('./CompareDialog.vue'));

/** Opens `component` as a dialog unless it is already open. */
function openDialogOnce(component: Component, props: object): void {
  if (!dialogs.value.some((dialog) => dialog.component === component)) void openDialog(component, props);
}

/**
 * Returns false and shows a warning if the text has errors, so that reports and diffs never use a stale
 * analysis.
 */
function checkTextIsValid(): boolean {
  const { text, outOfDate } = useAnalysisStore();
  if (text === undefined || outOfDate) showNotice('The text has errors. Mend them first.', { tone: 'warn' });
  return text !== undefined && !outOfDate;
}

export default function setUpReports(): void {
  addToShellSlot('try-actions', ReportButton);
  registerCommand(
    'report.html',
    () => checkTextIsValid() && openDialogOnce(ReportDialog, { format: 'html' }),
  );
  registerCommand('report.pdf', () => checkTextIsValid() && openDialogOnce(ReportDialog, { format: 'pdf' }));
  registerCommand('report.verify', async () => {
    const file = await host.pickFile([{ name: 'Reports', extensions: ['html', 'htm'] }]);
    if (file) openDialogOnce(VerifyDialog, { file });
  });
  registerCommand('compare.saved', () => {
    const { savedText } = useDocumentStore();
    if (!savedText)
      showNotice('This rule base hasn’t been saved yet, so there is nothing to compare it with.');
    else if (checkTextIsValid())
      openDialogOnce(CompareDialog, { baseline: { name: 'the saved version', content: savedText } });
  });
  registerCommand('compare.file', async () => {
    const { RULE_BASE_EXTENSIONS } = await import('../../shared/formats/open');
    const file =
      checkTextIsValid() && (await host.pickFile([{ name: 'Rule bases', extensions: RULE_BASE_EXTENSIONS }]));
    if (file) openDialogOnce(CompareDialog, { baseline: { name: file.name, content: file.bytes } });
  });
}
